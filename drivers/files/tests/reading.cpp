#include "drivers/files/tests/reading.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

// Stands in for the machine's limit, which the program's tests cover.
void require_memory(double bytes, const std::string& what) {
  if (bytes > 1 << 30) throw Refusal("{} needs too much memory", what);
}

namespace {

Input opened(const char* name, const std::string& bytes) {
  const int memory = memfd_create(name, 0);
  EXPECT_EQ(write(memory, bytes.data(), bytes.size()), std::ssize(bytes));
  const auto file = std::make_shared<Input>(open_input(fmt::format("/proc/self/fd/{}", memory)));
  close(memory);
  return {name, [file](char* to, std::size_t size) {
            const std::size_t count = file->peek(1).copy(to, size);
            file->skip(count);
            return count;
          }};
}

MatrixFile in_memory(const char* name, const std::string& bytes, const FileLayout& layout) {
  return {[=] { return opened(name, bytes); }, layout};
}

}  // namespace

MatrixFile matrix_file(const std::string& bytes, const std::string& words) {
  return in_memory("a", bytes, parse_layout("--layout", split(words, ',')));
}

MatrixFile rhs_file(const std::string& bytes, const std::string& words) {
  return in_memory("b", bytes, parse_layout("--rhs-layout", split(words, ',')));
}

MatrixFile plain_matrix(Index n) {
  return matrix_file(fmt::format("%%MatrixMarket matrix coordinate real general\n{0} {0} 0\n", n));
}

testing::AssertionResult is_refused(const std::string& cause, const MatrixFile& matrix,
                                    const std::optional<MatrixFile>& rhs) {
  try {
    read_system<double>(matrix, 1, rhs);
  } catch (const Refusal& refusal) {
    if (std::string(refusal.what()).find(cause) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << cause << "' is not in: " << refusal.what();
  }
  return testing::AssertionFailure() << "it is read, and not refused with: " << cause;
}

}  // namespace hotloop
