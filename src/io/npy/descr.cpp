#include "io/npy/descr.hpp"

#include <fmt/core.h>

#include <charconv>

#include "ndfn/error.hpp"

namespace ndfn::io::npy {
namespace {

// The first type met that has no size in the file, so that no field beside it can be found either.
using Unsized = std::optional<ElementType>;

std::optional<StoredNumber> number_of_code(const std::string& code, bool swapped) {
  try {
    const DType dtype = parse_dtype(code == "d" ? "f8" : code == "f" ? "f4" : code);
    if (is_complex(dtype)) return std::nullopt;  // It is a record of its parts too.
    return StoredNumber{dtype, swapped && size_of(dtype) > 1};
  } catch (const Error&) {
    // As in NumPy, this means the long double of the machine that reads it.
    if (code != "g" && code != fmt::format("f{}", sizeof(long double))) return std::nullopt;
    return StoredNumber{DType::float64, swapped, StoredNumber::Form::long_double};
  }
}

std::string refusal_of(std::string_view code) {
  switch (code.empty() ? '?' : code[0]) {
    case 'O': return "it holds pickled Python objects; save it as a numeric array";
    case 'S':
    case 'U': return "it holds text, not numbers";
    case 'M':
    case 'm': return "it holds dates or durations; convert them to numbers";
    default: return fmt::format("ndfn does not read the type '{}'; convert it to float64", code);
  }
}

ElementType type_of_code(const std::string& descr, Unsized& unsized) {
  const bool marked = descr.find_first_of("<>=|") == 0;
  const bool swapped = descr.find_first_of("<>") == 0 && descr[0] != native_mark;
  const std::string code = descr.substr(marked ? 1 : 0);
  if (const auto number = number_of_code(code, swapped)) return ElementType::of(*number);

  const char kind = code.empty() ? '?' : code[0];
  std::uint32_t size = 0;
  const bool sized = code.size() > 1 &&
                     std::from_chars(&code[1], code.data() + code.size(), size).ec == std::errc{};
  if (!unsized && (kind == 'O' || !sized)) unsized = ElementType::other(descr, 0, refusal_of(code));
  const auto part =
      kind == 'c' ? number_of_code(fmt::format("f{}", size / 2), swapped) : std::nullopt;
  if (!part) {
    return ElementType::other(descr, std::size_t{size} * (kind == 'U' ? 4 : 1), refusal_of(code));
  }
  const ElementType half = ElementType::of(*part);
  return ElementType::record(size, {{"real", 0, half}, {"imag", half.size(), half}});
}

ElementType type_of_descr(const Literal& descr, Unsized& unsized);

// `items` is a type, and perhaps its shape.
ElementType shaped_type(std::span<const Literal> items, Unsized& unsized) {
  if (items.empty() || items.size() > 2) throw Error("a type in 'descr' has the wrong form");
  const ElementType type = type_of_descr(items[0], unsized);
  if (items.size() == 1) return type.repeated({});
  const bool is_length = items[1].kind == Literal::Kind::integer;
  return type.repeated(is_length ? Dims{items[1].number} : parse_shape(items[1]));
}

// Fields follow one another, and padding is written as nameless fields of the void type.
ElementType type_of_fields(const Literal& list, Unsized& unsized) {
  using Kind = Literal::Kind;
  std::vector<Field> fields;
  std::size_t size = 0;
  for (const Literal& entry : list.items) {
    if (entry.kind != Kind::tuple || entry.items.empty()) throw Error("a field is not a tuple");
    const Literal& names = entry.items[0];
    const bool titled = names.kind == Kind::tuple && names.items.size() == 2;
    const Literal& name = titled ? names.items[1] : names;
    if (name.kind != Kind::string) throw Error("a field's name is not a string");
    Field field{name.text, size, shaped_type(std::span(entry.items).subspan(1), unsized)};
    if (titled && names.items[0].kind == Kind::string) field.title = names.items[0].text;
    size += field.type.size();
    const bool is_padding = field.name.empty() && !field.type.number && field.type.fields.empty();
    if (!is_padding) fields.push_back(std::move(field));
  }
  return ElementType::record(size, std::move(fields));
}

ElementType type_of_descr(const Literal& descr, Unsized& unsized) {
  if (descr.kind == Literal::Kind::string) return type_of_code(descr.text, unsized);
  if (descr.kind == Literal::Kind::list) return type_of_fields(descr, unsized);
  if (descr.kind == Literal::Kind::tuple) return shaped_type(descr.items, unsized);
  throw Error("'descr' is neither a type's code nor a list of fields");
}

}  // namespace

ElementType parse_descr(const Literal& descr) {
  Unsized unsized;
  const ElementType type = shaped_type({&descr, 1}, unsized);
  return unsized.value_or(type);
}

Dims parse_shape(const Literal& shape) {
  if (shape.kind != Literal::Kind::tuple) throw Error("'shape' is not a tuple");
  Dims lengths;
  for (const Literal& length : shape.items) {
    if (length.kind != Literal::Kind::integer) {
      throw Error("'shape' holds something other than integers");
    }
    lengths.push_back(length.number);
  }
  return lengths;
}

}  // namespace ndfn::io::npy
