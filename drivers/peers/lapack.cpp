#include <dlfcn.h>
#include <omp.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

#include "drivers/peers/lapack_routines.hpp"
#include "drivers/peers/peer.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/installation.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

void describe_mkl(const SharedLibrary& library, Peer& peer) {
  struct Version {
    int major, minor, patch, update;
    const char *status, *build, *processor, *platform;
  };
  std::array<char, 256> text{};
  library.find<void(char*, int)>("MKL_Get_Version_String")(text.data(), text.size() - 1);
  peer.version = text.data();
  peer.version.erase(peer.version.find_last_not_of(' ') + 1);
  if (auto* get_version = library.find<void(Version*)>("MKL_Get_Version")) {
    Version version{};
    get_version(&version);
    if (version.processor != nullptr) peer.code_path = version.processor;
  }
  peer.is_locked_mkl = peer.code_path == "Intel(R) Architecture processors";
  peer.has_compact_routines = library.find<void()>("mkl_dpotrf_compact") != nullptr;
  // It loads its runtime only at the first call.
  peer.has_own_threads = lowercase(std::getenv("MKL_THREADING_LAYER")) == "tbb";
  for (const char* variable : {"MKL_ENABLE_INSTRUCTIONS", "MKL_CBWR"}) {
    if (std::getenv(variable) == nullptr) continue;
    peer.warnings.push_back(fmt::format("{} is set, and may hold MKL back", variable));
  }
}

void describe_openblas(const SharedLibrary& library, Peer& peer) {
  peer.version = library.find<const char*()>("openblas_get_config")();
  if (peer.version.find("USE64BITINT") != std::string::npos) {
    throw Refusal("{} has 64-bit integers, and a peer needs 32-bit ones", peer.library);
  }
  peer.code_path = library.find<const char*()>("openblas_get_corename")();
  if (std::getenv("OPENBLAS_CORETYPE") != nullptr) {
    peer.warnings.emplace_back("OPENBLAS_CORETYPE is set, and may hold OpenBLAS back");
  }
  const std::string widest = runnable_variant_names().back();
  const std::string core = lowercase(peer.code_path);
  const bool has_avx512 = core == "skylakex" || core == "cooperlake" || core == "sapphirerapids";
  const bool has_avx2 = has_avx512 || core == "haswell" || core == "zen" || core == "excavator";
  if ((widest == "avx512" && !has_avx512) || (widest == "avx2" && !has_avx2)) {
    peer.warnings.push_back(fmt::format("{} runs its {} code, which lacks this processor's {}",
                                        peer.contender.name, peer.code_path, widest));
  }
}

void describe_aocl(const SharedLibrary& library, Peer& peer) {
  peer.version = library.find<const char*()>("FLA_Get_AOCL_Version")();
  std::replace(peer.version.begin(), peer.version.end(), '\t', ' ');
  auto* kind = library.find<int()>("bli_arch_query_id");
  auto* name_of = library.find<const char*(int)>("bli_arch_string");
  if (kind != nullptr && name_of != nullptr) peer.code_path = name_of(kind());
}

// Empty unless it is a libhotloop_lapack with another libhotloop beside it than the loaded one.
std::string own_kernels(const SharedLibrary& library) {
  namespace fs = std::filesystem;
  const fs::path loaded = library.file_defining("hotloop_version");
  const fs::path own = fs::path(library.path()).replace_filename(HOTLOOP_SONAME);
  return loaded.empty() || !fs::exists(own) || fs::equivalent(own, loaded) ? "" : own.string();
}

// In a build folder, this is a link into the checkout.
std::filesystem::path kernel_sources() { return installation_folder() / "share/hotloop/kernels"; }

// The folders to try, and then the loader's own search.
std::vector<std::string> library_prefixes() {
  std::vector<std::string> prefixes;
  const auto add = [&](const char* variable, const char* folder) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0') prefixes.push_back(fmt::format("{}/{}/", root, folder));
  };
  add("HOTLOOP_PEERS", "lib");
  if (!prefixes.empty()) return prefixes;
  // Where scripts/fetch-peers puts them.
  prefixes.push_back(std::filesystem::weakly_canonical(kernel_sources()).parent_path() /
                     ".deps/peers/lib/");
  add("MKLROOT", "lib");
  add("MKLROOT", "lib/intel64");
  add("AOCL_ROOT", "lib");
  add("CONDA_PREFIX", "lib");
  prefixes.emplace_back();
  return prefixes;
}

}  // namespace

std::vector<std::string> Peer::preloads() const {
  std::vector<std::string> needed{kernels, runtime};
  std::erase(needed, "");
  return needed;
}

std::string not_installed() {
  const char* only_place = std::getenv("HOTLOOP_PEERS");
  return fmt::format("not installed{}; {}/scripts/fetch-peers fetches it",
                     only_place != nullptr && *only_place != '\0' ? " in HOTLOOP_PEERS" : "",
                     std::filesystem::is_symlink(kernel_sources()) ? "." : "share/hotloop");
}

Peer load_lapack(const std::string& name, const std::string& library_name) {
  // MKL's default layer brings a second OpenMP runtime, whose idle threads would spin beside ours.
  setenv("MKL_THREADING_LAYER", "GNU", 0);
  // conda's libgomp is a link to LLVM's runtime, which aborts if the program has that already.
  // Loading the system's first makes the peer take that one.
  if (dlsym(RTLD_DEFAULT, "kmp_set_blocktime") != nullptr) {
    dlopen("libgomp.so.1", RTLD_NOW | RTLD_LOCAL);
  }
  // The loader does not look for a bare name in the working folder, where users mean it to be.
  std::error_code ignored;
  const bool is_here = library_name.find('/') == std::string::npos &&
                       std::filesystem::is_regular_file(library_name, ignored);
  const SharedLibrary library(is_here ? "./" + library_name : library_name);
  Peer peer{{name, true, {}, lapack_routines<float>(library), lapack_routines<double>(library)},
            library.path(),
            "unknown",
            "unknown",
            {}};
  const Contender& found = peer.contender;
  if (!found.f32.cholesky && !found.f32.lu && !found.f64.cholesky && !found.f64.lu) {
    const std::string source = library.file_defining("dpotrf_");
    throw Refusal("{} is not a LAPACK: it has no ?potrf_ or ?getrf_{}", library_name,
                  source.empty() ? "" : " of its own, and only links to " + source);
  }
  peer.runtime = runtime_to_preload(library);
  peer.kernels = own_kernels(library);
  peer.has_own_threads = library.find<int()>("omp_get_max_threads") == nullptr;
  for (const char* precision : {"s", "d"}) {
    for (const char* routine : {"potrf_", "potrs_", "getrf_", "getrs_", "trsv_", "trsm_"}) {
      const std::string function = std::string(precision) + routine;
      peer.files[function] = library.file_defining(function);
    }
  }

  void (*set_threads)(int) = nullptr;
  if (library.find<void()>("MKL_Get_Version_String") != nullptr) {
    describe_mkl(library, peer);
    set_threads = library.find<void(int)>("MKL_Set_Num_Threads");
  } else if (library.find<void()>("openblas_get_config") != nullptr) {
    describe_openblas(library, peer);
    set_threads = library.find<void(int)>("openblas_set_num_threads");
  } else if (library.find<void()>("FLA_Get_AOCL_Version") != nullptr) {
    describe_aocl(library, peer);
  } else if (auto* ilaver = library.find<void(int*, int*, int*)>("ilaver_")) {
    std::array<int, 3> parts{};
    ilaver(parts.data(), &parts[1], &parts[2]);
    peer.version = fmt::format("LAPACK {}.{}.{}", parts[0], parts[1], parts[2]);
  }
  auto* own_runtime = library.find<void(int)>("omp_set_num_threads");
  auto* set_dynamic = library.find<void(int)>("omp_set_dynamic");
  peer.contender.activate = [=](int threads) {
    // OpenBLAS spins for ever if it is granted fewer threads than it was told to use.
    if (set_dynamic != nullptr) set_dynamic(0);
    omp_set_num_threads(threads);
    if (own_runtime != nullptr) own_runtime(threads);
    if (set_threads != nullptr) set_threads(threads);
  };
  return peer;
}

void unlock_mkl() {
  const std::filesystem::path module = module_folder() / "mkl_unlock.so";
  if (dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr) throw Refusal("{}", dlerror());
}

void find_mkl_path(Peer& peer) {
  constexpr Index kOrder = 64;
  Matrix<double> identity =
      Matrix<double>::generate(kOrder, kOrder, [](Index i, Index j) { return i == j; });
  peer.contender.activate(1);
  peer.contender.f64.cholesky('L', kOrder, identity.entries.data(), kOrder);
  peer.code_path = "generic";
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    for (const char* path : {"avx2", "avx512"}) {
      if (line.find(fmt::format("/libmkl_{}.so", path)) != std::string::npos) peer.code_path = path;
    }
  }
  peer.is_locked_mkl = peer.code_path == "generic";
}

std::optional<Peer> find_installed_lapack(const std::string& name) {
  const std::map<std::string, std::vector<std::string>> all_files{
      {"mkl", {"libmkl_rt.so", "libmkl_rt.so.3", "libmkl_rt.so.2"}},
      {"openblas", {"libopenblas.so.0", "libopenblas.so"}},
      {"aocl", {"aocl/libflame.so", "libflame.so"}}};
  const std::vector<std::string>& files = all_files.at(name);
  for (const std::string& prefix : library_prefixes()) {
    for (const std::string& file : files) {
      try {
        return load_lapack(name, prefix + file);
      } catch (const NoSuchLibrary&) {
        continue;
      }
    }
  }
  return std::nullopt;
}

}  // namespace hotloop
