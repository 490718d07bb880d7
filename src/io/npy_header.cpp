#include "io/npy_header.hpp"

#include <fmt/core.h>

#include <bit>

#include "io/python_literal.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

constexpr std::size_t header_limit = 1 << 20;
constexpr char native_mark = std::endian::native == std::endian::little ? '<' : '>';

const Literal& entry(const Literal& dict, std::string_view key) {
  for (std::size_t i = dict.items.size(); i > 0; i -= 2) {
    if (dict.items[i - 2].text == key) return dict.items[i - 1];
  }
  throw Error(fmt::format("it has no '{}'", key));
}

std::string why_unreadable(std::string_view code) {
  switch (code.empty() ? '?' : code[0]) {
    case 'O': return "it holds pickled Python objects; save it as a numeric array";
    case 'c': return "it holds complex numbers; save the real and imaginary parts separately";
    case 'S':
    case 'U': return "it holds text, not numbers";
    case 'M':
    case 'm': return "it holds dates or durations; convert them to numbers";
    default: return fmt::format("ndfn does not read the type '{}'; convert it to float64", code);
  }
}

void read_descr(const Literal& descr, NpyHeader& header) {
  if (descr.kind != Literal::Kind::string) {
    header.descr = "structured";
    header.unreadable = "it is a structured array; save the field that you need on its own";
    return;
  }
  header.descr = descr.text;
  std::string_view code = descr.text;
  const char mark = code.find_first_of("<>=|") == 0 ? code[0] : '\0';
  if (mark != '\0') code.remove_prefix(1);
  try {
    header.array.dtype = parse_dtype(code == "d" ? "f8" : code == "f" ? "f4" : code);
  } catch (const Error&) {
    header.unreadable = why_unreadable(code);
  }
  header.array.swapped =
      (mark == '<' || mark == '>') && mark != native_mark && size_of(header.array.dtype) > 1;
}

std::string read_exactly(const File& file, std::size_t count) {
  std::string text = file.read_text(count);
  if (text.size() < count) throw Error("the NPY header is cut short");
  return text;
}

}  // namespace

NpyHeader parse_npy_header(std::string_view text) {
  using Kind = Literal::Kind;
  const Literal dict = parse_literal(text);
  if (dict.kind != Kind::dict) throw Error("it is not a dict");
  NpyHeader header;
  read_descr(entry(dict, "descr"), header);
  const Literal& fortran = entry(dict, "fortran_order");
  if (fortran.kind != Kind::boolean) throw Error("'fortran_order' is neither True nor False");
  header.array.order = fortran.number != 0 ? Order::f : Order::c;
  const Literal& shape = entry(dict, "shape");
  if (shape.kind != Kind::tuple) throw Error("'shape' is not a tuple");
  for (const Literal& length : shape.items) {
    if (length.kind != Kind::integer) throw Error("'shape' holds something other than integers");
    header.array.shape.push_back(length.number);
  }
  element_count(header.array.shape);
  if (dict.items.size() != 6) throw Error("it has keys besides descr, fortran_order and shape");
  return header;
}

NpyHeader read_npy_header(const File& file) {
  const std::string magic = file.read_text(npy_magic.size());
  if (magic.empty()) throw Error("it is empty, where NPY data was expected");
  if (!npy_magic.starts_with(magic)) throw Error("it is not NPY data, the one format for pipes");
  const int version = static_cast<unsigned char>(read_exactly(file, 2)[0]);
  if (version < 1 || version > 3) {
    throw Error(fmt::format("it is NPY version {}, and ndfn reads versions 1 to 3", version));
  }
  const std::string little_endian = read_exactly(file, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = little_endian.size(); i-- > 0;) {
    length = length << 8 | static_cast<unsigned char>(little_endian[i]);
  }
  if (length > header_limit) throw Error("the NPY header is over the limit of 1 MiB");
  const std::string text = read_exactly(file, length);
  return with_context("bad NPY header", [&] { return parse_npy_header(text); });
}

// Version 1 always has room, since the rank is limited.
std::string format_npy_header(const RawArray& array) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t prefix_size = 10;
  const std::size_t size = size_of(array.dtype);
  std::string dict =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}",
                  size == 1 ? '|' : native_mark, kind_of(array.dtype), size,
                  array.order == Order::f ? "True" : "False", to_string(array.shape));
  dict.append(alignment - 1 - (prefix_size + dict.size()) % alignment, ' ');
  dict += '\n';
  return std::string(npy_magic) + '\1' + '\0' + static_cast<char>(dict.size() & 0xff) +
         static_cast<char>(dict.size() >> 8) + dict;
}

}  // namespace ndfn::io
