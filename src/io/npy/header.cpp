#include "io/npy/header.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "io/npy/descr.hpp"
#include "io/records/raw_sink.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::npy {
namespace {

constexpr std::size_t header_limit = 1 << 20;

const Literal& entry(const Literal& dict, std::string_view key) {
  for (std::size_t i = dict.items.size(); i > 0; i -= 2) {
    if (dict.items[i - 2].text == key) return dict.items[i - 1];
  }
  throw Error(fmt::format("it has no '{}'", key));
}

std::string latin1_as_utf8(std::string_view text) {
  std::string converted;
  for (const char c : text) append_character(converted, static_cast<unsigned char>(c));
  return converted;
}

std::string read_exactly(Stream& stream, std::size_t count) {
  std::string text = stream.read_text(count);
  if (text.size() < count) throw Error("the NPY header is cut short");
  return text;
}

}  // namespace

Header parse_header(std::string_view text) {
  using Kind = Literal::Kind;
  const Literal dict = parse_literal(text);
  if (dict.kind != Kind::dict) throw Error("it is not a dict");
  const Literal& fortran = entry(dict, "fortran_order");
  if (fortran.kind != Kind::boolean) throw Error("'fortran_order' is neither True nor False");
  Header header{parse_descr(entry(dict, "descr")), parse_shape(entry(dict, "shape")),
                fortran.number != 0 ? Order::f : Order::c};
  static_cast<void>(header.grid().bytes_in(header.shape));  // refuses a size that overflows
  if (dict.items.size() != 6) throw Error("it has keys besides descr, fortran_order and shape");
  return header;
}

Header read_header(Stream& stream) {
  const std::string start = stream.read_text(magic.size());
  if (start.empty()) throw Error("it is empty, where NPY data was expected");
  if (!magic.starts_with(start))
    throw Error("it is not NPY data, the one format for pipes and NPZ members");
  const int version = static_cast<unsigned char>(read_exactly(stream, 2)[0]);
  if (version < 1 || version > 3) {
    throw Error(fmt::format("it is NPY version {}, and ndfn reads versions 1 to 3", version));
  }
  const std::string little_endian = read_exactly(stream, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = little_endian.size(); i-- > 0;) {
    length = length << 8 | static_cast<unsigned char>(little_endian[i]);
  }
  if (length > header_limit) throw Error("the NPY header is over the limit of 1 MiB");
  const std::string text = read_exactly(stream, length);
  return with_context("bad NPY header",
                      [&] { return parse_header(version < 3 ? latin1_as_utf8(text) : text); });
}

// Version 1 always has room, since the rank is limited.
std::string format_header(const RawArray& array) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t prefix_size = 10;
  const std::size_t size = size_of(array.dtype);
  std::string dict =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}",
                  size == 1 ? '|' : native_mark, kind_of(array.dtype), size,
                  array.order == Order::f ? "True" : "False", to_string(array.shape));
  dict.append(alignment - 1 - (prefix_size + dict.size()) % alignment, ' ');
  dict += '\n';
  return std::string(magic) + '\1' + '\0' + static_cast<char>(dict.size() & 0xff) +
         static_cast<char>(dict.size() >> 8) + dict;
}

std::unique_ptr<Sink> start_file(const FilePtr& file, const RawArray& array) {
  const std::string header = format_header(array);
  file->write_at(0, bytes_of(header));
  return std::make_unique<RawSink>(file, std::ssize(header), array);
}

}  // namespace ndfn::io::npy
