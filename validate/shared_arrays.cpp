#include "validate/shared_arrays.hpp"

#include <sys/mman.h>
#include <sys/shm.h>

#include <cerrno>
#include <memory>
#include <system_error>

namespace hotloop {
namespace {

// MADV_POPULATE_READ and MADV_COLLAPSE, which older headers lack.
constexpr int kPopulateRead = 22;
constexpr int kCollapse = 25;
constexpr std::size_t kHugePage = 2 << 20;

// Where a huge page can be mapped, if the array is that large.
void* attach(int id, std::size_t bytes, int flags) {
  if (bytes < kHugePage) return shmat(id, nullptr, flags);
  std::size_t room = bytes + kHugePage;
  void* const reserved = mmap(nullptr, room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserved == MAP_FAILED) return reserved;
  munmap(reserved, room);
  void* place = reserved;
  void* data = shmat(id, std::align(kHugePage, bytes, place, room), flags);
  return data != MAP_FAILED ? data : shmat(id, nullptr, flags);  // another thread took the place
}

void require(bool succeeded, int cause) {
  if (succeeded) return;
  if (cause == ENOMEM) throw std::bad_alloc();
  throw std::system_error(cause, std::generic_category(), "cannot share memory (see ipcs -l)");
}

}  // namespace

SharedArrays::~SharedArrays() {
  for (const std::span<char> array : attached_) {
    if (ids_ == kUnshared) {
      munmap(array.data(), array.size());
    } else {
      shmdt(array.data());
    }
  }
}

void SharedArrays::move_to_huge_pages() const {
  for (const std::span<char> array : attached_) madvise(array.data(), array.size(), kCollapse);
}

// System V's memory, since neither `ulimit -f` nor the size of /dev/shm limits it.
void* SharedArrays::next(std::size_t bytes, bool is_writable) {
  if (bytes == 0) return nullptr;
  if (ids_ == kUnshared) {
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) throw std::bad_alloc();
    return attached_.emplace_back(static_cast<char*>(data), bytes).data();
  }
  if (are_new_) ids_.push_back(shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600));
  const int id = ids_.at(attached_.size());
  require(id >= 0, errno);
  void* data = attach(id, bytes, is_writable ? 0 : SHM_RDONLY);
  const int cause = errno;
  // Linux lets others attach even after this, and frees it however the last of them ends.
  if (are_new_) shmctl(id, IPC_RMID, nullptr);
  require(data != MAP_FAILED, cause);
  attached_.emplace_back(static_cast<char*>(data), bytes);
  // Reading maps pages many at a time, and writing would map them one by one.
  if (!are_new_ && is_writable) madvise(data, bytes, kPopulateRead);
  return data;
}

}  // namespace hotloop
