// The checksums that formats store with a chunk, in four little-endian bytes.
#pragma once

#include "io/chunks/codec.hpp"

namespace ndfn::io {

inline constexpr std::size_t checksum_size = 4;

bool is_checksum(Codec codec);

// For fletcher32 and crc32c. It returns the size of the content and the sum together.
std::size_t append_checksum(Codec codec, std::span<const std::byte> from, std::span<std::byte> to);

// Throws if the sum is wrong.
std::span<const std::byte> without_checksum(Codec codec, std::span<const std::byte> from);

// Of up to eight bytes.
std::uint64_t little_endian(std::span<const std::byte> bytes);

}  // namespace ndfn::io
