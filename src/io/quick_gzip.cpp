// The low bytes of measured floats are noise, and shuffling gathers them. Deflate spends most of
// its time there and gains nothing, so such stretches become stored blocks (RFC 1951, 3.2.4).
#include "io/quick_gzip.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "ndfn/error.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {
namespace {

constexpr std::size_t stretch_bytes = 16 << 10;
constexpr std::size_t deflate_window = 32 << 10;

// Whether a whole stretch has bytes of every value about equally, and does not repeat earlier ones.
bool is_noise(std::string_view all, std::size_t start) {
  if (all.size() - start < stretch_bytes) return false;
  // Uniform bytes give 511 equal pairs, give or take 23. At 590, a Huffman code would save 2%.
  constexpr std::size_t samples = 512;
  constexpr int most_pairs = 590;
  std::array<std::uint16_t, 256> seen{};
  int pairs = 0;
  for (std::size_t i = 0; i < samples; ++i)
    pairs += seen[static_cast<std::uint8_t>(all[start + 31 * i])]++;
  if (pairs > most_pairs) return false;
  constexpr std::size_t probe = 6;
  const std::size_t at = start + stretch_bytes - probe;
  const std::size_t from = at - std::min(at, deflate_window);
  return all.find(all.substr(at, probe), from) == at;
}

class ZlibWriter {
 public:
  explicit ZlibWriter(std::span<std::byte> room) : room_(room) { put({0x78, 0x01}); }

  void store(std::span<const std::byte> bytes, bool is_last = false) {
    const std::size_t size = bytes.size();
    put({is_last ? 1U : 0U, size, size >> 8, ~size, ~size >> 8});
    std::copy(bytes.begin(), bytes.end(), room_.begin() + static_cast<std::ptrdiff_t>(size_));
    size_ += size;
  }

  // A full flush ends the blocks on a byte's boundary.
  void deflate(std::span<const std::byte> bytes, int level) {
    if (bytes.empty()) return;
    thread_local const auto stream = std::make_unique<isal_zstream>();
    thread_local Buffer tables;
    isal_deflate_stateless_init(stream.get());
    stream->level = level;
    stream->level_buf_size = level == 1 ? ISAL_DEF_LVL1_DEFAULT : ISAL_DEF_LVL2_DEFAULT;
    stream->level_buf = reinterpret_cast<std::uint8_t*>(tables.reserve(stream->level_buf_size));
    stream->flush = FULL_FLUSH;
    stream->next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(bytes.data()));
    stream->avail_in = static_cast<std::uint32_t>(bytes.size());
    stream->next_out = reinterpret_cast<std::uint8_t*>(room_.data() + size_);
    stream->avail_out = static_cast<std::uint32_t>(room_.size() - size_);
    if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("cannot compress with gzip");
    size_ += stream->total_out;
  }

  std::size_t finish(std::span<const std::byte> all) {
    store({}, true);
    const std::size_t sum =
        isal_adler32(1, reinterpret_cast<const unsigned char*>(all.data()), all.size());
    put({sum >> 24, sum >> 16, sum >> 8, sum});
    return size_;
  }

 private:
  // The low byte of each.
  void put(std::initializer_list<std::size_t> values) {
    for (const std::size_t value : values) room_[size_++] = static_cast<std::byte>(value & 0xff);
  }

  std::span<std::byte> room_;
  std::size_t size_ = 0;
};

}  // namespace

std::size_t gzip_quickly(std::span<const std::byte> from, int level, std::span<std::byte> to) {
  if (to.size() > UINT32_MAX) throw Error("a chunk is too large for gzip; use smaller chunks");
  const std::string_view all(reinterpret_cast<const char*>(from.data()), from.size());
  ZlibWriter writer(to);
  std::size_t done = 0;
  for (std::size_t start = 0; start < from.size(); start += stretch_bytes) {
    if (!is_noise(all, start)) continue;
    writer.deflate(from.subspan(done, start - done), level);
    writer.store(from.subspan(start, stretch_bytes));
    done = start + stretch_bytes;
  }
  writer.deflate(from.subspan(done), level);
  return writer.finish(from);
}

}  // namespace ndfn::io
