#include "io/hdf5/checks/metadata.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

// A program that uses the library may have the file open for writing, with changes still in memory.
std::optional<Metadata> open_metadata(hid_t object, const Metadata::Serial& serial) {
  const Handle opened = own(H5Iget_file_id(object));
  unsigned intent = 0;
  check(H5Fget_intent(opened, &intent));
  if ((intent & H5F_ACC_RDWR) != 0) return std::nullopt;
  const std::optional<int> descriptor = descriptor_of(object);
  struct stat status {};
  if (!descriptor || fstat(*descriptor, &status) != 0) return std::nullopt;
  Metadata file{serial, *descriptor};
  const Handle creation = own(H5Fget_create_plist(opened));
  hsize_t user_block = 0;
  check(H5Pget_userblock(creation, &user_block));
  check(H5Pget_sizes(creation, &file.address_width, &file.length_width));
  file.base = user_block;
  file.size = static_cast<std::uint64_t>(status.st_size) - file.base;
  return file;
}

}  // namespace

void throw_damaged(std::string_view cause) {
  throw Error(fmt::format("the file is damaged: {}", cause));
}

std::string_view Block::take(std::uint64_t count) {
  require(count <= left());
  at_ += count;
  return std::string_view(bytes_).substr(at_ - count, count);
}

std::uint64_t Block::number(std::size_t width) {
  const std::string_view bytes = take(width);
  std::uint64_t value = 0;
  for (std::size_t i = width; i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

void Block::require(bool condition) const {
  if (!condition) throw_damaged(fmt::format("{} is invalid", what_));
}

std::optional<int> descriptor_of(hid_t object) {
  const Handle file = own(H5Iget_file_id(object));
  if (H5Pget_driver(own(H5Fget_access_plist(file))) != H5FD_SEC2) return std::nullopt;
  void* descriptor = nullptr;
  check(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
  return *static_cast<const int*>(descriptor);
}

// Listing a file asks this for each of its attributes. The Lock guards what is remembered.
std::optional<Metadata> Metadata::of(hid_t object) {
  static std::optional<Metadata> last;
  const Serial serial{Lock::turn(), basic_info(object).fileno};
  if (!last || last->serial != serial) last = open_metadata(object, serial);
  return last;
}

Block Metadata::read(std::uint64_t address, std::uint64_t count, std::string_view what) const {
  const auto beyond_end = [&] { throw_damaged(fmt::format("{} lies beyond its end", what)); };
  if (address > size || count > size - address) beyond_end();
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count;) {
    const ssize_t got =
        pread(descriptor, &bytes[done], count - done, static_cast<off_t>(base + address + done));
    if (got == 0) beyond_end();
    if (got > 0) done += static_cast<std::size_t>(got);
    if (got < 0 && errno != EINTR)
      throw Error(fmt::format("cannot read it: {}", std::strerror(errno)));
  }
  return {std::move(bytes), what};
}

std::optional<std::uint64_t> Metadata::take_address(Block& block) const {
  const std::uint64_t address = block.number(address_width);
  const std::uint64_t undefined = UINT64_MAX >> (64 - 8 * std::min<std::size_t>(address_width, 8));
  return address == undefined ? std::nullopt : std::optional(address);
}

}  // namespace ndfn::io::hdf5
