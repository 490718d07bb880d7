#include "io/os/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "io/os/leftovers.hpp"
#include "io/os/undo.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

// Repeats `call(done)` until `count` bytes have moved or the file ends, and returns how many did.
template <class Call>
std::size_t transfer(std::string_view action, std::size_t count, Call call) {
  std::size_t done = 0;
  while (done < count) {
    const ssize_t moved = call(done);
    if (moved == 0) break;
    if (moved < 0 && errno != EINTR) throw_errno(action);
    if (moved > 0) done += static_cast<std::size_t>(moved);
  }
  return done;
}

std::size_t read_up_to(int descriptor, void* to, std::size_t count) {
  return transfer("cannot read", count, [=](std::size_t done) {
    return ::read(descriptor, static_cast<char*>(to) + done, count - done);
  });
}

std::size_t read_up_to(int descriptor, std::int64_t offset, void* to, std::size_t count) {
  return transfer("cannot read", count, [=](std::size_t done) {
    return ::pread(descriptor, static_cast<char*>(to) + done, count - done,
                   offset + static_cast<off_t>(done));
  });
}

void require_read(std::size_t got, std::size_t wanted) {
  if (got < wanted) throw Error("the data is cut short");
}

void require_written(std::size_t done, std::size_t wanted) {
  if (done < wanted) throw Error("cannot write: the device takes no more");
}

struct stat status_of(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) throw_errno("cannot examine the file");
  return status;
}

}  // namespace

void throw_errno(std::string_view action) {
  throw Error(fmt::format("{}: {}", action, std::generic_category().message(errno)));
}

// NFS renews what it has cached of a file when that is opened, and not for a plain stat.
std::optional<Stamp> stamp_at(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  return File(descriptor).stamp();
}

File::~File() {
  close(descriptor_);
}

FilePtr File::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_errno("cannot open");
  auto file = std::make_shared<File>(descriptor);
  if (S_ISDIR(status_of(descriptor).st_mode)) throw Error("this is a directory, not a file");
  return file;
}

FilePtr File::open_folder(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) throw_errno("cannot open the folder " + path);
  return std::make_shared<File>(descriptor);
}

FilePtr File::duplicate(int descriptor) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) throw_errno("cannot open");
  return std::make_shared<File>(copy);
}

FilePtr File::temporary() {
  const char* given = std::getenv("TMPDIR");
  return with_context(
      "TMPDIR", [&] { return temporary_in(given != nullptr && *given != '\0' ? given : "/tmp"); });
}

FilePtr File::temporary_in(const std::string& folder) {
  if (const int nameless = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
      nameless >= 0)
    return std::make_shared<File>(nameless);
  const std::string name = temporary_name_in(folder);
  Undo while_named("");
  while_named.hold_signals();
  const int descriptor = ::open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) throw_errno("cannot create a temporary file in " + folder);
  unlink(name.c_str());
  return std::make_shared<File>(descriptor);
}

bool File::is_regular() const {
  return S_ISREG(status_of(descriptor_).st_mode);
}

bool File::is_terminal() const {
  return isatty(descriptor_) != 0;
}

std::int64_t File::size() const {
  return status_of(descriptor_).st_size;
}

Stamp File::stamp() const {
  using namespace std::chrono;
  const struct stat status = status_of(descriptor_);
  // Kept within the clock's range, which ends in 2262.
  const seconds whole(status.st_mtim.tv_sec % (std::int64_t{1} << 33));
  return {status.st_dev, status.st_ino, status.st_size,
          system_clock::time_point(whole + nanoseconds(status.st_mtim.tv_nsec))};
}

FileSystem File::file_system() const {
  struct statfs system {};
  fstatfs(descriptor_, &system);
  switch (static_cast<std::uint32_t>(system.f_type)) {
    case 0xef53:      // ext4
    case 0x58465342:  // XFS
    case 0x9123683e:  // Btrfs
    case 0x2fc12fc1:  // ZFS
    case 0x01021994:  // tmpfs
    case 0x794c7630:  // overlayfs
      return FileSystem::local;
    case 0x0bd00bd0:  // Lustre
    case 0x47504653:  // GPFS
    case 0x00c36400:  // CephFS
      return FileSystem::parallel;
    default: return FileSystem::other;
  }
}

std::int64_t File::position() const {
  return lseek(descriptor_, 0, SEEK_CUR);
}

void File::skip(std::int64_t bytes) const {
  if (lseek(descriptor_, bytes, SEEK_CUR) < 0) throw_errno("cannot read");
}

void File::read_at(std::int64_t offset, std::span<std::byte> bytes) const {
  require_read(read_up_to(descriptor_, offset, bytes.data(), bytes.size()), bytes.size());
}

void File::read(std::span<std::byte> bytes) const {
  require_read(read_up_to(descriptor_, bytes.data(), bytes.size()), bytes.size());
}

std::string File::read_text(std::size_t count) const {
  std::string text(count, '\0');
  text.resize(read_up_to(descriptor_, text.data(), count));
  return text;
}

std::string File::read_text_at(std::int64_t offset, std::size_t count) const {
  std::string text(count, '\0');
  text.resize(read_up_to(descriptor_, offset, text.data(), count));
  return text;
}

void File::write_at(std::int64_t offset, std::span<const std::byte> bytes) const {
  const auto call = [&](std::size_t done) {
    return pwrite(descriptor_, &bytes[done], bytes.size() - done,
                  offset + static_cast<off_t>(done));
  };
  require_written(transfer("cannot write", bytes.size(), call), bytes.size());
}

void File::write(std::span<const std::byte> bytes) const {
  const auto call = [&](std::size_t done) {
    return ::write(descriptor_, &bytes[done], bytes.size() - done);
  };
  require_written(transfer("cannot write", bytes.size(), call), bytes.size());
}

bool File::try_lock(int kind) const {
  return flock(descriptor_, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::require_space(std::int64_t bytes) const {
  struct statvfs disk {};
  if (fstatvfs(descriptor_, &disk) == 0 && disk.f_blocks != 0) {
    const std::uint64_t free = std::uint64_t{disk.f_bavail} * disk.f_frsize;
    if (static_cast<std::uint64_t>(bytes) > free) {
      throw Error(fmt::format("{} bytes are needed, and the disk has only {} free", bytes, free));
    }
  }
}

void File::reserve(std::int64_t offset, std::int64_t bytes) const {
  if (bytes == 0) return;
  require_space(bytes);
  if (fallocate(descriptor_, 0, offset, bytes) == 0) return;
  // File systems that lack the call say so in many ways.
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)
    throw_errno(fmt::format("cannot reserve {} bytes", bytes));
  resize(std::max(size(), offset + bytes));
}

void File::copy_from(const File& other) const {
  const std::int64_t bytes = other.size();
  require_space(bytes);
  off_t offset = 0;
  const auto call = [&](std::size_t done) {
    return sendfile(descriptor_, other.descriptor_, &offset, bytes - done);
  };
  require_read(transfer("cannot write", bytes, call), bytes);
}

void File::resize(std::int64_t bytes) const {
  if (ftruncate(descriptor_, bytes) != 0) throw_errno("cannot write");
}

void File::sync() const {
  // Some file systems cannot flush a folder, and have no need to.
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw_errno("cannot flush to disk");
}

void File::confirm_writes(bool must_sync) const {
  if (must_sync) sync();
  // NFS may report a failed write only when a descriptor is closed.
  if (close(dup(descriptor_)) != 0) throw_errno("cannot write");
}

}  // namespace ndfn::io
