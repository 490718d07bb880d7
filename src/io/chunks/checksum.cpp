#include "io/chunks/checksum.hpp"

#include <fmt/core.h>
#include <isa-l/crc.h>
#include <libdeflate.h>

#include <algorithm>

#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

// Of big-endian 16-bit words, the last padded with zero. As in HDF5, the sums have end-around
// carries, so a multiple of 65535 is 0 only if every word is.
std::uint32_t fletcher32(std::span<const std::byte> bytes) {
  constexpr std::size_t batch = 1 << 20;  // keeps the second sum under 2^56
  const auto fold = [](std::uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 65535 + 1; };
  const auto at = [&](std::size_t i) { return std::to_integer<std::uint64_t>(bytes[i]); };
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t end = std::min(i + batch, bytes.size());
    for (; i + 1 < end; i += 2) high += low += at(i) << 8 | at(i + 1);
    if (i < end) high += low += at(i++) << 8;
    low = fold(low);
    high = fold(high);
  }
  return static_cast<std::uint32_t>(high << 16 | low);
}

std::uint32_t crc32c(std::span<const std::byte> bytes) {
  constexpr std::size_t longest_call = 1 << 30;
  std::uint32_t sum = UINT32_MAX;
  for (std::size_t at = 0; at < bytes.size(); at += longest_call) {
    auto* part = reinterpret_cast<unsigned char*>(const_cast<std::byte*>(&bytes[at]));
    sum = crc32_iscsi(part, static_cast<int>(std::min(bytes.size() - at, longest_call)), sum);
  }
  return ~sum;
}

std::uint32_t checksum_of(Codec codec, std::span<const std::byte> bytes) {
  if (codec == Codec::crc32) return libdeflate_crc32(0, bytes.data(), bytes.size());
  if (codec == Codec::adler32) return libdeflate_adler32(1, bytes.data(), bytes.size());
  return codec == Codec::crc32c ? crc32c(bytes) : fletcher32(bytes);
}

}  // namespace

bool is_checksum(Codec codec) {
  return codec == Codec::fletcher32 || codec == Codec::crc32c || codec == Codec::crc32 ||
         codec == Codec::adler32;
}

std::size_t append_checksum(Codec codec, std::span<const std::byte> from, std::span<std::byte> to) {
  std::copy(from.begin(), from.end(), to.begin());
  const std::uint32_t sum = checksum_of(codec, from);
  for (std::size_t i = 0; i < checksum_size; ++i)
    to[from.size() + i] = static_cast<std::byte>(sum >> 8 * i & 0xff);
  return from.size() + checksum_size;
}

std::span<const std::byte> without_checksum(Codec codec, std::span<const std::byte> from) {
  if (from.size() < checksum_size) throw Error("it is too short to have a checksum");
  const bool leads = codec == Codec::crc32 || codec == Codec::adler32;
  const auto content = from.subspan(leads ? checksum_size : 0, from.size() - checksum_size);
  const std::uint64_t stored =
      little_endian(leads ? from.first(checksum_size) : from.last(checksum_size));
  const std::uint32_t sum = checksum_of(codec, content);
  // HDF5 before 1.6.3 swapped the bytes of each half, and later versions accept that too.
  const std::uint32_t old_sum = (sum & 0x00ff00ff) << 8 | (sum >> 8 & 0x00ff00ff);
  if (stored != sum && (codec != Codec::fletcher32 || stored != old_sum))
    throw Error(fmt::format("its {} checksum is wrong", codec_name(codec)));
  return content;
}

std::uint64_t little_endian(std::span<const std::byte> bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    value |= std::to_integer<std::uint64_t>(bytes[i]) << 8 * i;
  return value;
}

}  // namespace ndfn::io
