#include <elf.h>

#include "drivers/support/text.hpp"
#include "drivers/tests/program.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

using Usage = Program;

TEST_F(Usage, EveryCommandHasHelpWithAnExample) {
  for (const std::string command :
       {"", "bench", "validate", "solve", "machine", "list", "comd", "cholesky", "gaussian"}) {
    const Ran ran = hotloop(command + " --help");
    EXPECT_EQ(ran.status, 0);
    EXPECT_NE(ran.out.find("hotloop " + command, ran.out.find("Example:")), std::string::npos)
        << ran.out;
  }
}

TEST_F(Usage, BadInputGetsOneLineAndStatus2) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "a command is needed"},
      {"benchmark", "unknown command 'benchmark'"},
      {"--frobnicate", "--frobnicate"},
      {"machine --frobnicate", "--frobnicate"},
      {"bench --frobnicate", "unknown flag '--frobnicate'"},
      {"bench --benchmark_frobnicate=1", "unknown flag '--benchmark_frobnicate'"},
      {"bench --benchmark_filter=nothing", "no benchmark matches"},
      {"bench --benchmark_filter='('", "not a regular expression"},
      {"bench --benchmark_repetitions=x", "--benchmark_repetitions"},
      {"bench --benchmark_time_unit=days", "days"},
      {"bench --kernel qr", "unknown --kernel 'qr'"},
      {"bench --kernel 'a\nb'", "a\\x0ab"},
      {"bench --variant sse9", "unknown variant 'sse9'"},
      {"bench --variant mkl", "not installed"},
      {"bench --variant eigen --kernel gaussian", "it has no gaussian"},
      {"bench --size -5", "--size takes a whole number"},
      {"bench --size 10,,20", "--size takes a whole number"},
      {"bench --size 12x", "'12x'"},
      {"bench --size 8,2000000000", "of memory"},
      {"bench --threads 0", "--threads"},
      {"validate --threads 1,many", "'many'"},
      {"cholesky --threads sweep", "'sweep'"},
      {"bench --matrix missing.mtx", "cannot read missing.mtx"},
      {"bench --out missing/run.json", "cannot write missing/run.json"},
      {"bench --out .", "Is a directory"},
      {"bench --peer nameless.so", "NAME=LIBRARY"},
      {"bench --peer avx2=libm.so.6", "taken"},
      {"bench --peer x=missing.so", "cannot load missing.so"},
      {"bench --peer x=libm.so.6", "not a LAPACK"},
      {"bench --json --out /dev/stdout", "already holds the JSON"},
      {"bench --benchmark_context=abc", "KEY=VALUE"},
      {"solve", "FILE"},
      {"solve .", "Is a directory"},
      {"solve a.mtx --method qr", "unknown --method 'qr'"},
      {"validate --case nothing", "no case 'nothing'"},
      {"cholesky --dataset HUGE", "HUGE"},
      {"gaussian -q", "either -f FILE or -s N"},
      {"gaussian -s 2000000000", "of memory"},
      {"gaussian -f missing.txt", "cannot read missing.txt"},
      {"comd -x 3", "too small"},
      {"comd -x 90000 -y 90000 -z 90000", "of memory"},
      {"comd -e", "pots/Cu_u6.eam: there is no such file"},
      {"comd -i 2", "one process"},
      {"comd -D nan", "--dt takes a number"},
      {"comd -l 0", "lattice constant"}};
  for (const auto& [arguments, cause] : mistakes) expect_refused(hotloop(arguments), cause);
  expect_refused(shell("OMP_NUM_THREADS=100000 \"$H\" cholesky"), "OMP_NUM_THREADS");
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Usage, ALibraryForAnotherArchitectureIsNotCalledMissing) {
  std::string library = read_file(HOTLOOP_LAPACK);
  library[offsetof(Elf64_Ehdr, e_machine)] = EM_PPC64;
  const std::string path = write("other.so", library);
  expect_refused(hotloop("bench --peer x=" + shell_quoted(path)), "built for another architecture");
}

TEST_F(Usage, AVariantThatCannotRunIsNeverReplaced) {
  expect_refused(shell("HOTLOOP_VARIANT=sse9 \"$H\" cholesky"), "HOTLOOP_VARIANT=sse9");
  for (const std::string& variant : variant_names()) {
    if (hotloop_variant_obstacle(variant.c_str()) == nullptr) continue;
    expect_refused(hotloop("bench --variant " + variant), "cannot run here");
  }
  write("a.txt", "4 1\n1 3\n");
  EXPECT_EQ(shell("HOTLOOP_VARIANT=scalar \"$H\" solve a.txt --json").json()["variant"], "scalar");
}

TEST_F(Usage, AllThreadsMeansTheSameInEveryCommand) {
  const std::string program = "OMP_NUM_THREADS=5 \"$H\" ";
  const Ran solver = shell("OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT=team=%N " + program +
                           "gaussian -s 8 -q --threads ALL 2>&1");
  EXPECT_NE(solver.out.find("team=5"), std::string::npos) << solver.out;

  const std::string validate = program +
                               "validate --kernel lu --variant scalar --precision f64 "
                               "--case subnormal_pivots/n:2/nrhs:1 --json --threads ";
  for (const auto& [words, counts] : {std::pair{"all,5", 1}, {"all,1", 2}, {"Sweep,2,3", 5}}) {
    EXPECT_EQ(shell(validate + words).json()["results"][0]["runs"], counts) << words;
  }
}

TEST_F(Usage, AFailedWriteIsAnErrorAndKeepsTheOldFile) {
  expect_refused(hotloop("machine >/dev/full"), "cannot write");
  std::string system = "%%MatrixMarket matrix coordinate real general\n300 300 300\n";
  for (int i = 1; i <= 300; ++i) system += std::to_string(i) + " " + std::to_string(i) + " 3\n";
  write("a.mtx", system);
  write("x.txt", "old");
  // LLVM's OpenMP runtime makes a file of its own, of 1 KiB.
  expect_refused(shell("ulimit -f 4; \"$H\" solve a.mtx --out x.txt >/dev/null"),
                 "cannot write x.txt");
  EXPECT_EQ(shell("cat x.txt; ls -A").out, "olda.mtx\nx.txt\n");
}

TEST_F(Usage, ValidateNamesAFailureAndHowToRerunIt) {
  const std::string faulty = "LD_PRELOAD=" + shell_quoted(HOTLOOP_FAULTY_KERNELS) + " ";
  const Json report =
      shell(faulty + "\"$H\" validate --kernel cholesky --variant best --case full/ --json").json();
  EXPECT_EQ(report["passed"], false);
  const std::string rerun = report["failures"][0]["rerun"];
  const Ran again = shell(rerun);
  EXPECT_EQ(again.status, 1);
  EXPECT_NE(again.out.find("0 of 1 runs passed"), std::string::npos) << again.out;
  EXPECT_EQ(shell(rerun.substr(rerun.find(faulty) + faulty.size())).status, 0);
}

TEST_F(Usage, OlderProcessorsRunTheVariantsThatTheyHave) {
  if (hotloop_build_info("avx2") == nullptr || shell("command -v qemu-x86_64").status != 0 ||
      std::string(hotloop_build_info("flags")).find("-fsanitize") != std::string::npos) {
    GTEST_SKIP() << "needs qemu-x86_64 and a build without sanitizers";
  }
  for (const auto& [processor, widest] :
       {std::pair{"Nehalem", "scalar"},
        {"Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid", "avx2"}}) {
    const Ran ran = shell(std::string("qemu-x86_64 -cpu ") + processor +
                          " \"$H\" bench --kernel cholesky,lu,gaussian,back_substitution --size "
                          "50 --threads 1 --json "
                          "--no-ceilings --benchmark_repetitions=1 --benchmark_min_time=1x");
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(ran.json()["context"]["hotloop"]["machine"]["variants"].back(), widest);
  }
}

}  // namespace
}  // namespace hotloop
