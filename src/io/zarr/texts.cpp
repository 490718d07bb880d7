#include "io/zarr/texts.hpp"

#include <utility>

#include "base/utf8.hpp"
#include "io/cf/stored_variable.hpp"
#include "io/chunks/checksum.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::size_t largest_text_chunk = 32 << 20;

class TextChunk {
 public:
  TextChunk(std::span<const std::byte> bytes, const Metadata& metadata)
      : rest_(bytes), form_(metadata.text), width_(metadata.type.cell_size) {
    if (form_ == TextForm::counted_utf8) take(4);
  }

  std::string next() {
    const bool is_counted = form_ == TextForm::counted_utf8;
    const std::span<const std::byte> bytes = take(is_counted ? little_endian(take(4)) : width_);
    std::string text;
    if (is_counted || form_ == TextForm::bytes) {
      text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else {
      for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
        const auto code = static_cast<std::uint32_t>(little_endian(bytes.subspan(at, 4)));
        append_character(
            text, std::min(form_ == TextForm::utf32 ? code : __builtin_bswap32(code), 0x10ffffU));
      }
    }
    return text.substr(0, text.find('\0'));
  }

 private:
  std::span<const std::byte> take(std::size_t count) {
    if (count > rest_.size()) throw Error("a chunk of its text is cut short");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::span<const std::byte> rest_;
  TextForm form_;
  std::size_t width_;
};

}  // namespace

std::optional<std::vector<std::string>> read_texts(const ArrayPlace& array) {
  const Metadata& metadata = *array.metadata;
  const std::size_t rank = metadata.shape.size();
  const std::int64_t count = element_count(metadata.shape);
  if (std::max(count, element_count(metadata.chunks)) > most_label_characters) return std::nullopt;
  std::vector<std::string> texts(static_cast<std::size_t>(count));
  if (texts.empty()) return texts;

  const ChunkFinder finder(array, largest_text_chunk);
  const Dims strides = Layout::contiguous(metadata.shape).strides;
  Dims grid;
  Dims stored_shape;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    grid.push_back((metadata.shape[axis] - 1) / metadata.chunks[axis] + 1);
    stored_shape.push_back(metadata.chunks[metadata.pipeline.axes[axis]]);
  }
  Buffer buffer;
  const std::span room(buffer.reserve(largest_text_chunk), largest_text_chunk);
  Dims chunk = Dims::filled(rank, 0);
  do {
    const std::optional<std::size_t> size = finder.decode(chunk, room);
    if (!size) continue;
    TextChunk stored(room.first(*size), metadata);
    Dims within = Dims::filled(rank, 0);
    do {
      std::string text = stored.next();
      Dims position = chunk;
      bool is_inside = true;
      for (std::size_t i = 0; i < rank; ++i) {
        const auto axis = static_cast<std::size_t>(metadata.pipeline.axes[i]);
        position[axis] = chunk[axis] * metadata.chunks[axis] + within[i];
        is_inside = is_inside && position[axis] < metadata.shape[axis];
      }
      if (is_inside) texts[dot(position, strides)] = std::move(text);
    } while (advance(within, stored_shape));
  } while (advance(chunk, grid));
  return texts;
}

std::string counted_utf8(std::span<const std::string> texts) {
  std::string chunk;
  const auto add_size = [&](std::size_t size) {
    for (int shift = 0; shift < 32; shift += 8) chunk += static_cast<char>(size >> shift & 0xff);
  };
  add_size(texts.size());
  for (const std::string& text : texts) {
    add_size(text.size());
    chunk += text;
  }
  return chunk;
}

}  // namespace ndfn::io::zarr
