#include "io/hdf5/checks/object_header.hpp"

#include <vector>

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view object_header = "an object's header";

// What HDF5 holds of a header.
struct LoadedHeader {
  unsigned long file_number = 0;
  haddr_t address = 0;
  H5O_hdr_info_t counts{};
};

std::optional<LoadedHeader> load_header(hid_t location, const char* path) {
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info{};
  H5O_native_info_t native{};
  if (H5Oget_info_by_name3(location, path, &info, H5O_INFO_BASIC, H5P_DEFAULT) < 0 ||
      H5Oget_native_info_by_name(location, path, &native, H5O_NATIVE_INFO_HDR, H5P_DEFAULT) < 0) {
    return std::nullopt;
  }
  // A token of HDF5's own file format is the address, in little-endian order.
  Block token({reinterpret_cast<const char*>(&info.token), sizeof info.token}, object_header);
  return LoadedHeader{info.fileno, token.number(sizeof(haddr_t)), native.hdr};
#else
  H5O_info_t info{};
  if (H5Oget_info_by_name2(location, path, &info, H5O_INFO_BASIC | H5O_INFO_HDR, H5P_DEFAULT) < 0)
    return std::nullopt;
  return LoadedHeader{info.fileno, info.addr, info.hdr};
#endif
}

// Section IV.A.1. Version 2 has signatures and checksums.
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

// Section IV.A.2.m. HDF5 1.10 takes the values from wherever the sizes of the parts lead.
void require_sound_parts(Block attribute, const Metadata& file) {
  constexpr std::uint64_t null_space = 2;
  const std::uint64_t version = attribute.number(1);
  const bool has_shared_parts = attribute.number(1) != 0 && version > 1;
  const std::uint64_t name_bytes = attribute.number(2);
  const std::uint64_t type_bytes = attribute.number(2);
  const std::uint64_t space_bytes = attribute.number(2);
  if (version == 3) attribute.take(1);
  const auto take_part = [&](std::uint64_t bytes) {
    return Block(std::string(attribute.take(version == 1 ? bytes + -bytes % 8 : bytes)),
                 object_header);
  };
  take_part(name_bytes);
  Block type = take_part(type_bytes);
  Block space = take_part(space_bytes);
  if (has_shared_parts) return;
  type.take(4);
  std::uint64_t bytes = type.number(4);
  const std::uint64_t space_version = space.number(1);
  const std::uint64_t rank = space.number(1);
  space.take(1);
  if (space_version == 1) space.take(5);
  if (space_version > 1 && space.number(1) == null_space) return;
  for (std::uint64_t axis = 0; axis < rank; ++axis)
    space.require(!__builtin_mul_overflow(bytes, space.number(file.length_width), &bytes));
  attribute.take(bytes);
}

}  // namespace

// When a later block of a header fails to load, HDF5 1.10 keeps the earlier ones, and from then on
// opens the object without the attributes that it lost. So its counts are compared with the file's.
std::optional<Block> checked_layout(const Metadata& file, hid_t location, const char* path) {
  enum MessageType : std::uint8_t { layout = 0x08, attribute = 0x0c, continuation = 0x10 };
  constexpr std::uint64_t shared_flag = 0x02;
  const std::optional<LoadedHeader> loaded = load_header(location, path);
  if (!loaded || loaded->file_number != file.serial.second) return std::nullopt;
  const HeaderStart start = start_of_header(file, loaded->address);
  const std::size_t type_width = start.is_version_1 ? 2 : 1;
  std::optional<Block> found;
  std::uint64_t messages = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> blocks{{start.address, start.size}};
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block block = file.read(blocks[i].first, blocks[i].second, object_header);
    for (; block.left() >= start.message_prefix; ++messages) {
      const std::uint64_t type = block.number(type_width);
      const std::uint64_t bytes = block.number(2);
      const bool is_shared = (block.number(1) & shared_flag) != 0;
      block.take(start.message_prefix - type_width - 3);
      Block content(std::string(block.take(bytes)), object_header);
      if (type == continuation) {
        const std::uint64_t margin = start.is_version_1 ? 0 : 4;  // for signature and checksum
        const std::uint64_t address = content.number(file.address_width);
        blocks.emplace_back(address + margin, content.number(file.length_width) - 2 * margin);
      } else if (type == attribute && !is_shared) {
        require_sound_parts(std::move(content), file);
      } else if (type == layout && !found) {
        found = std::move(content);
      }
    }
    const bool is_last = i + 1 == blocks.size();
    block.require((i > 0 || messages <= start.most_messages) &&
                  blocks.size() <= loaded->counts.nchunks &&
                  (!is_last || messages == loaded->counts.nmesgs));
  }
  return found;
}

}  // namespace ndfn::io::hdf5
