#include "io/hdf5/in_place/reservation.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

namespace ndfn::io::hdf5 {

bool Reservation::stands(int descriptor) const noexcept {
  struct stat status {};
  std::array<char, most_superblock_bytes> head{};
  const std::string& expected = with.head.bytes;
  return fstat(descriptor, &status) == 0 && status.st_size == with.size &&
         pread(descriptor, head.data(), head.size(), with.head.offset) >= std::ssize(expected) &&
         std::string_view(head.data(), head.size()).starts_with(expected);
}

// HDF5 refuses a file that ends before its superblock says, so the superblock goes first. The hole,
// where the file system can make one, keeps our bytes from showing if the process dies in between.
bool Reservation::give_back(int descriptor) const noexcept {
  if (!stands(descriptor)) return false;
  if (with.size == without.size && with.head == without.head) return true;
  fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, without.size,
            with.size - without.size);
  if (const auto& [offset, bytes] = without.head; with.head != without.head) {
    if (pwrite(descriptor, bytes.data(), bytes.size(), offset) != std::ssize(bytes)) return false;
    fsync(descriptor);
  }
  return ftruncate(descriptor, without.size) == 0;
}

}  // namespace ndfn::io::hdf5
