#include "drivers/files/tests/reading.hpp"

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

// Stands in for the machine's limit, which the program's tests cover.
void require_memory(double bytes, const std::string& what) {
  if (bytes > 1 << 30) throw Refusal("{} needs too much memory", what);
}

namespace {

MatrixFile in_memory(const char* name, const std::string& bytes, const FileLayout& layout) {
  const ByteSource source = [bytes, done = std::size_t{0}](char* to, std::size_t size) mutable {
    const std::size_t count = bytes.copy(to, size, done);
    done += count;
    return count;
  };
  return {[=] { return Input(name, source); }, layout};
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
