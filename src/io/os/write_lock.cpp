#include "io/os/write_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <set>

#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

using FileIdentity = std::pair<dev_t, ino_t>;

thread_local std::set<FileIdentity> locks_held;

FileIdentity identity_at(int descriptor, const char* path) {
  struct stat status {};
  fstatat(descriptor, path, &status, AT_EMPTY_PATH);
  return {status.st_dev, status.st_ino};
}

}  // namespace

WriteLock::WriteLock(const std::filesystem::path& path) : path_(path) {
  // The last holder may have renamed a new file over the one that was opened.
  do {
    const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (descriptor < 0) throw_errno("cannot open the file for writing");
    file_ = std::make_shared<File>(descriptor);
    if (!file_->try_lock(LOCK_EX)) {
      throw Error(
          "another program has the file open and locked; close it there, or wait for it to finish");
    }
    identity_ = identity_at(descriptor, "");
  } while (identity_ != identity_at(AT_FDCWD, path.c_str()));
  accept_changes();
  locks_held.insert(identity_);
}

WriteLock::~WriteLock() {
  locks_held.erase(identity_);
  flock(file_->descriptor(), LOCK_UN);
}

void WriteLock::require_unchanged() const {
  if (stamp_at(path_).value_or(stamp_) != stamp_)
    throw Error("another program changed it meanwhile; it is left as it is");
}

void WriteLock::admit_readers() const {
  flock(file_->descriptor(), LOCK_SH | LOCK_NB);
}

WriteLock::Borrowed::Borrowed(const std::filesystem::path& path)
    : identity_(identity_at(AT_FDCWD, path.c_str())) {
  locks_held.insert(identity_);
}

WriteLock::Borrowed::~Borrowed() {
  locks_held.erase(identity_);
}

bool WriteLock::is_held_here(const std::filesystem::path& path) {
  return locks_held.contains(identity_at(AT_FDCWD, path.c_str()));
}

}  // namespace ndfn::io
