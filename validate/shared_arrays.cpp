#include "validate/shared_arrays.hpp"

#include <sys/mman.h>
#include <sys/shm.h>

#include <cerrno>
#include <system_error>

namespace hotloop {
namespace {

constexpr int kPopulateRead = 22;  // MADV_POPULATE_READ, which older headers lack

void require(bool succeeded, int cause) {
  if (succeeded) return;
  if (cause == ENOMEM) throw std::bad_alloc();
  throw std::system_error(cause, std::generic_category(), "cannot share memory (see ipcs -l)");
}

}  // namespace

SharedArrays::~SharedArrays() {
  for (void* data : attached_) shmdt(data);
}

// System V's memory, since neither `ulimit -f` nor the size of /dev/shm limits it.
void* SharedArrays::next(std::size_t bytes, bool is_writable) {
  if (bytes == 0) return nullptr;
  if (are_new_) ids_.push_back(shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600));
  const int id = ids_.at(attached_.size());
  require(id >= 0, errno);
  void* data = shmat(id, nullptr, is_writable ? 0 : SHM_RDONLY);
  const int cause = errno;
  // Linux lets others attach even after this, and frees it however the last of them ends.
  if (are_new_) shmctl(id, IPC_RMID, nullptr);
  require(data != MAP_FAILED, cause);
  attached_.push_back(data);
  // Reading maps pages many at a time, and writing would map them one by one.
  if (!are_new_ && is_writable) madvise(data, bytes, kPopulateRead);
  return data;
}

}  // namespace hotloop
