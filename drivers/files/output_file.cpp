#include "drivers/files/output_file.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

std::atomic<int> deferred_signal{0};

// Puts off the signals that ask the process to end, on whichever thread they arrive, so that no
// temporary file is left behind.
class DeferredSignals {
 public:
  DeferredSignals() {
    struct sigaction defer {};
    defer.sa_handler = [](int signal) { deferred_signal = signal; };
    defer.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &defer, &before_[i]);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &before_[i], nullptr);
    if (const int signal = deferred_signal.exchange(0)) std::raise(signal);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kSignals.size()> before_{};
};

// These return 0 or an errno.
int write_all(int descriptor, std::string_view contents) {
  int error = 0;
  while (!contents.empty() && error == 0) {
    const ssize_t written = ::write(descriptor, contents.data(), contents.size());
    if (written >= 0) {
      contents.remove_prefix(written);
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  return error;
}

// Gives a new file the owner, group and rights of the one at `model`, as far as this user may.
int copy_rights(const char* model, const struct stat& rights, int descriptor) {
  constexpr const char* kAccessList = "system.posix_acl_access";
  const bool has_group = fchown(descriptor, rights.st_uid, rights.st_gid) == 0 ||
                         fchown(descriptor, static_cast<uid_t>(-1), rights.st_gid) == 0;
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = has_group ? getxattr(model, kAccessList, list.data(), list.size()) : -1;
  if (size > 0) return fsetxattr(descriptor, kAccessList, list.data(), size, 0) == 0 ? 0 : errno;
  fremovexattr(descriptor, kAccessList);  // the folder's default
  // Another group gets what everyone had. Some file systems have no modes to set.
  const mode_t mode = rights.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
  fchmod(descriptor, has_group ? mode : (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3);
  return 0;
}

// A file that is to replace `model` is never open to more users than that is.
int write_file(const std::string& path, int flags, std::string_view contents,
               const char* model = "") {
  struct stat rights {};
  const bool has_model = stat(model, &rights) == 0;
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, has_model ? 0600 : 0666);
  if (descriptor < 0) return errno;
  int error = write_all(descriptor, contents);
  if (error == 0 && has_model) error = copy_rights(model, rights, descriptor);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

bool is_stream(const struct stat& file, int descriptor) {
  struct stat stream {};
  return fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
         stream.st_ino == file.st_ino;
}

}  // namespace

OutputFile::OutputFile(std::string name) : name_(std::move(name)), target_(name_) {
  struct stat existing {};
  if (stat(name_.c_str(), &existing) == 0) {
    if (S_ISDIR(existing.st_mode)) refuse(EISDIR);
    // A standard stream may be redirected to a plain file, which must not be replaced either.
    for (const int stream : {STDERR_FILENO, STDOUT_FILENO}) {
      if (is_stream(existing, stream)) stream_ = stream;
    }
    if (!stream_ && access(name_.c_str(), W_OK) != 0) refuse(errno);
    replaceable_ = S_ISREG(existing.st_mode) && !stream_;
    if (!replaceable_) return;
  } else if (errno != ENOENT) {
    refuse(errno);
  }
  while (fs::is_symlink(target_)) target_ = target_.parent_path() / fs::read_symlink(target_);

  const DeferredSignals deferred;
  const int error = write_file(temporary_name(), O_CREAT | O_EXCL, "\n");
  if (error != EEXIST) unlink(temporary_name().c_str());
  if (error != 0) refuse(error);
}

void OutputFile::protect(const std::string& input) const {
  std::error_code ignored;
  if (replaceable_ && fs::equivalent(input, target_, ignored)) {
    throw Refusal("cannot write {}: it is an input of this run", name_);
  }
}

void OutputFile::protect_json_output() const {
  if (stream_ == STDOUT_FILENO && name_ != "/dev/null")
    throw Refusal("cannot write {}: standard output already holds the JSON", name_);
}

void OutputFile::write(std::string_view contents) const {
  if (!replaceable_) {
    std::fflush(stdout);
    // Opened again, a stream would keep its old offset, and the next to write would overwrite this.
    const int error =
        stream_ ? write_all(*stream_, contents) : write_file(name_, O_APPEND, contents);
    if (error != 0) refuse(error);
    return;
  }
  const DeferredSignals deferred;
  const std::string temporary = temporary_name();
  int error = write_file(temporary, O_CREAT | O_EXCL, contents, target_.c_str());
  if (error == EEXIST) refuse(error);
  if (error == 0 && rename(temporary.c_str(), target_.c_str()) != 0) error = errno;
  if (error != 0) {
    unlink(temporary.c_str());
    refuse(error);
  }
}

void OutputFile::refuse(int error) const {
  throw Refusal("cannot write {}: {}", name_, std::strerror(error));
}

// The host's name is in it, since nodes share file systems but not process numbers.
std::string OutputFile::temporary_name(std::string_view tag) const {
  std::array<char, 65> host{};
  gethostname(host.data(), host.size() - 1);
  return target_.parent_path() / fmt::format(".hotloop-{}-{}{}.tmp", host.data(), getpid(), tag);
}

}  // namespace hotloop
