// The layouts are those of section II.A of HDF5's file format specification. In every version four
// addresses follow one another: the base first, and the end of the file third.
#include "io/hdf5/in_place/superblock.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

static_assert(std::endian::native == std::endian::little);

struct SuperblockLayout {
  std::size_t first_address;
  std::size_t address_size;
  bool has_checksum;

  [[nodiscard]] std::size_t address(std::size_t number) const {
    return first_address + number * address_size;
  }
  [[nodiscard]] std::size_t size() const { return address(4) + (has_checksum ? 4 : 0); }
};

SuperblockLayout layout_of_superblock(std::string_view bytes) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : UINT8_MAX;
  };
  const std::size_t version = byte(8);
  const SuperblockLayout layout = version < 2 ? SuperblockLayout{24 + 4 * version, byte(13), false}
                                              : SuperblockLayout{12, byte(9), true};
  if (version > 3 || layout.size() > bytes.size())
    throw Error("its HDF5 superblock is of a kind that ndfn cannot change");
  return layout;
}

std::uint64_t address_in(std::string_view bytes, std::size_t number) {
  const SuperblockLayout layout = layout_of_superblock(bytes);
  std::uint64_t address = 0;
  std::memcpy(&address, &bytes[layout.address(number)],
              std::min(layout.address_size, sizeof address));
  return address;
}

// Bob Jenkins's lookup3 with a seed of 0, which HDF5 uses for its metadata.
std::uint32_t metadata_checksum(std::string_view bytes) {
  constexpr std::array mixing_turns{4, 6, 8, 16, 19, 4};
  constexpr std::array closing_turns{14, 11, 25, 16, 4, 14, 24};
  std::array<std::uint32_t, 3> state{};
  state.fill(0xdeadbeef + static_cast<std::uint32_t>(bytes.size()));
  const auto word = [&](std::size_t i) -> std::uint32_t& { return state[i % 3]; };
  for (;;) {
    std::array<std::uint32_t, 3> block{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(block.data()), sizeof block));
    for (std::size_t i = 0; i < block.size(); ++i) word(i) += block[i];
    if (bytes.empty()) break;
    for (std::size_t i = 0; i < mixing_turns.size(); ++i) {
      word(i) = (word(i) - word(i + 2)) ^ std::rotl(word(i + 2), mixing_turns[i]);
      word(i + 2) += word(i + 1);
    }
  }
  for (std::size_t i = 0; i < closing_turns.size(); ++i)
    word(i + 2) = (word(i + 2) ^ word(i + 1)) - std::rotl(word(i + 1), closing_turns[i]);
  return word(2);
}

}  // namespace

Superblock Superblock::at(std::int64_t offset, std::string_view bytes) {
  return {offset, std::string(bytes.substr(0, layout_of_superblock(bytes).size()))};
}

// The base differs from the offset if a user block was put in front of the file afterwards.
std::int64_t Superblock::end() const {
  return static_cast<std::int64_t>(address_in(bytes, 2) - address_in(bytes, 0)) + offset;
}

Superblock Superblock::ending_at(std::int64_t end) const {
  const SuperblockLayout layout = layout_of_superblock(bytes);
  const std::uint64_t address = static_cast<std::uint64_t>(end - offset) + address_in(bytes, 0);
  Superblock changed = *this;
  std::memcpy(&changed.bytes[layout.address(2)], &address,
              std::min(layout.address_size, sizeof address));
  if (changed.end() != end) throw Error("the file would be too large for its HDF5 addresses");
  if (layout.has_checksum) {
    const std::uint32_t sum = metadata_checksum({changed.bytes.data(), layout.address(4)});
    std::memcpy(&changed.bytes[layout.address(4)], &sum, sizeof sum);
  }
  return changed;
}

}  // namespace ndfn::io::hdf5
