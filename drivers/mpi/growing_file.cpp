#include "drivers/mpi/growing_file.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

// Those of --out and --benchmark_out.
std::array<std::atomic<const char*>, 4> hidden_files{};

void remove_hidden_files(int signal) {
  for (const auto& slot : hidden_files) {
    if (const char* name = slot) unlink(name);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_hidden_file(const char* old, const char* name) {
  for (auto& slot : hidden_files) {
    if (const char* expected = old; slot.compare_exchange_strong(expected, name)) return;
  }
}

}  // namespace

GrowingFile::GrowingFile(std::string name, OutputFile file)
    : name_(std::move(name)), file_(std::move(file)) {}

GrowingFile::~GrowingFile() {
  for (const fs::path* hidden : {&spare_, &handle_}) {
    unlink(hidden->c_str());
    replace_hidden_file(hidden->c_str(), nullptr);
  }
}

void GrowingFile::extend(const std::string& more, const std::string& ending) {
  constexpr std::size_t kLarge = 1 << 20;
  try {
    if (body_size_ < kLarge) {
      file_.write(small_body_ + more + ending);
      small_body_ += more;
    } else {
      if (target_.empty()) start_taking_turns();
      take_turn(more, ending);
    }
  } catch (const std::system_error& error) {
    unlink(spare_.c_str());  // it may be half a copy
    throw Refusal("cannot write {}: {}", name_, error.code().message());
  }
  body_size_ += more.size();
  file_size_ = body_size_ + ending.size();
}

void GrowingFile::start_taking_turns() {
  static int files = 0;
  std::string().swap(small_body_);
  target_ = fs::canonical(name_);
  spare_ = file_.temporary_name(fmt::format("-{}", ++files));
  handle_ = fs::path(spare_).replace_extension(".old.tmp");
  for (const fs::path* hidden : {&spare_, &handle_}) replace_hidden_file(nullptr, hidden->c_str());
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, remove_hidden_files) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void GrowingFile::take_turn(const std::string& more, const std::string& ending) {
  if (fs::file_size(target_) != file_size_) {
    throw Refusal("cannot write {}: something else has changed it", name_);
  }
  // The first time, and every time on a file system that has no hard links.
  if (!fs::exists(spare_)) {
    fs::copy_file(target_, spare_);
    spare_lacks_.clear();
  }
  fs::resize_file(spare_, body_size_ - spare_lacks_.size());
  std::ofstream spare(spare_, std::ios::binary | std::ios::app);
  spare << spare_lacks_ << more << ending;
  spare.close();
  if (!spare) throw std::system_error(errno, std::generic_category());

  const bool is_held = link(target_.c_str(), handle_.c_str()) == 0;
  fs::rename(spare_, target_);
  if (is_held) fs::rename(handle_, spare_);
  spare_lacks_ = more;
}

}  // namespace hotloop
