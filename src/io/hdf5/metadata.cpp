#include "io/hdf5/metadata.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <deque>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view object_header = "an object's header";

struct ObjectPlace {
  Metadata::Serial serial;
  haddr_t address = 0;
};

// Without a path, of the object itself, or of the one that has this attribute.
std::optional<ObjectPlace> place_of(hid_t location, const char* path = nullptr) {
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info{};
  const herr_t status =
      path != nullptr ? H5Oget_info_by_name3(location, path, &info, H5O_INFO_BASIC, H5P_DEFAULT)
                      : H5Oget_info3(location, &info, H5O_INFO_BASIC);
  // A token of HDF5's own file format is the address, in little-endian order.
  Block token({reinterpret_cast<const char*>(&info.token), sizeof info.token}, object_header);
  const haddr_t address = token.number(sizeof(haddr_t));
#else
  H5O_info_t info{};
  const herr_t status =
      path != nullptr ? H5Oget_info_by_name2(location, path, &info, H5O_INFO_BASIC, H5P_DEFAULT)
                      : H5Oget_info2(location, &info, H5O_INFO_BASIC);
  const haddr_t address = info.addr;
#endif
  if (status < 0) return std::nullopt;
  return ObjectPlace{{Lock::turn(), info.fileno}, address};
}

std::optional<Metadata> open_metadata(hid_t object, const Metadata::Serial& serial) {
  const std::optional<int> descriptor = descriptor_of(object);
  struct stat status {};
  if (!descriptor || fstat(*descriptor, &status) != 0) return std::nullopt;
  Metadata file{serial, *descriptor};
  const Handle creation = own(H5Fget_create_plist(own(H5Iget_file_id(object))));
  hsize_t user_block = 0;
  check(H5Pget_userblock(creation, &user_block));
  check(H5Pget_sizes(creation, &file.address_width, &file.length_width));
  file.base = user_block;
  file.size = static_cast<std::uint64_t>(status.st_size) - file.base;
  return file;
}

// Section IV.A.1. Version 2 has signatures and checksums, which HDF5 has verified.
struct HeaderStart {
  bool is_version_1 = true;
  std::size_t message_prefix = 8;
  std::uint64_t most_messages = UINT64_MAX;  // in the first block
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

HeaderStart start_of_header(const Metadata& file, std::uint64_t address) {
  constexpr std::uint64_t version_1_prefix = 16;
  Block prefix = file.read(address, version_1_prefix, object_header);
  if (prefix.number(1) == 1) {
    prefix.take(1);
    const std::uint64_t messages = prefix.number(2);
    prefix.take(4);
    return {
        .most_messages = messages, .address = address + version_1_prefix, .size = prefix.number(4)};
  }
  prefix.require(prefix.take(4) == "HDR\2");
  const std::uint64_t flags = prefix.number(1);
  const bool has_creation_order = (flags & 0x04) != 0;
  const bool has_attribute_limits = (flags & 0x10) != 0;
  const bool has_times = (flags & 0x20) != 0;
  const std::size_t width = std::size_t{1} << (flags & 0x03);
  address += 6 + (has_times ? 16 : 0) + (has_attribute_limits ? 4 : 0);
  return {.is_version_1 = false,
          .message_prefix = has_creation_order ? 6U : 4U,
          .address = address + width,
          .size = file.read(address, width, object_header).number(width)};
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
  const std::optional<ObjectPlace> place = place_of(object);
  if (!place) return std::nullopt;
  if (!last || last->serial != place->serial) last = open_metadata(object, place->serial);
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

// HDF5 has followed the same continuations to find the object, so they come to an end.
std::optional<Block> Metadata::layout_of(hid_t location, const char* path) const {
  constexpr unsigned layout = 0x08;
  constexpr unsigned continuation = 0x10;
  const std::optional<ObjectPlace> place = place_of(location, path);
  if (!place || place->serial != serial) return std::nullopt;
  const HeaderStart start = start_of_header(*this, place->address);
  std::uint64_t most_messages = start.most_messages;
  std::optional<Block> found;
  std::deque<std::pair<std::uint64_t, std::uint64_t>> blocks{{start.address, start.size}};
  for (; !found && !blocks.empty(); blocks.pop_front(), most_messages = UINT64_MAX) {
    Block block = read(blocks.front().first, blocks.front().second, object_header);
    for (std::uint64_t count = 1; block.left() >= start.message_prefix; ++count) {
      block.require(count <= most_messages);
      const std::size_t type_width = start.is_version_1 ? 2 : 1;
      const std::uint64_t kind = block.number(type_width);
      const std::uint64_t bytes = block.number(2);
      block.take(start.message_prefix - type_width - 2);
      Block content(std::string(block.take(bytes)), object_header);
      if (kind == continuation) {
        const std::uint64_t margin = start.is_version_1 ? 0 : 4;  // for signature and checksum
        const std::uint64_t address = content.number(address_width);
        blocks.emplace_back(address + margin, content.number(length_width) - 2 * margin);
      } else if (kind == layout && !found) {
        found = std::move(content);
      }
    }
  }
  return found;
}

}  // namespace ndfn::io::hdf5
