#include "drivers/tests/program.hpp"

#include <sys/wait.h>

#include <fstream>
#include <sstream>

#include "drivers/support/text.hpp"

namespace hotloop {

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void Program::SetUp() {
  std::string name = testing::TempDir() + "hotloop-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder = std::filesystem::path(name) / "work";
  std::filesystem::create_directory(folder);
}

void Program::TearDown() { std::filesystem::remove_all(folder.parent_path()); }

Ran Program::shell(const std::string& script) const {
  // HOTLOOP_PEERS hides whatever LAPACK is installed.
  const std::string command =
      "cd " + shell_quoted(folder) + " && H=" + shell_quoted(HOTLOOP_PROGRAM) +
      " && export HOTLOOP_PEERS=none && { " + script + "\n} >../out 2>../err </dev/null";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "../out"),
          read_file(folder / "../err")};
}

std::string Program::write(const std::string& name, const std::string& contents) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << contents;
  return folder / name;
}

void Program::expect_refused(const Ran& ran, const std::string& cause) {
  EXPECT_EQ(ran.status, 2) << cause;
  EXPECT_EQ(ran.out, "") << cause;
  EXPECT_EQ(std::count(ran.err.begin(), ran.err.end(), '\n'), 1) << ran.err;
  EXPECT_NE(ran.err.find(cause), std::string::npos) << "'" << cause << "' is not in: " << ran.err;
}

}  // namespace hotloop
