#include "io/zarr/types.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"

namespace ndfn::io::zarr {
namespace {

static_assert(std::endian::native == std::endian::little);

struct TypeCode {
  bool is_big_endian = false;
  char kind = 0;
  std::uint32_t count = 0;  // of bytes, or of characters
};

TypeCode code_in(std::string_view text) {
  TypeCode code{text.starts_with('>')};
  if (text.find_first_of("<>|=") == 0) text.remove_prefix(1);
  if (text.empty()) return {};
  code.kind = text[0];
  const bool is_plain =
      std::from_chars(text.data() + 1, text.data() + text.size(), code.count).ptr ==
      text.data() + text.size();
  if (!is_plain) code.count = 0;
  return code;
}

[[noreturn]] void refuse_fill(DType dtype) {
  throw Error(fmt::format("its fill_value is no {}", name_of(dtype)));
}

void store_float(const Json& value, DType dtype, std::byte* to) {
  std::optional<double> number = number_of(value);
  const std::string text = value.is_string() ? value.get<std::string>() : "";
  if (text == "NaN") number = NAN;
  if (text == "Infinity" || text == "-Infinity") number = text[0] == '-' ? -HUGE_VAL : HUGE_VAL;
  if (number) {
    store_as(&*number, 1, dtype, to);
    return;
  }
  std::uint64_t bits = 0;
  const char* end = text.data() + text.size();
  if (!text.starts_with("0x") || text.size() != 2 + 2 * size_of(dtype) ||
      std::from_chars(text.data() + 2, end, bits, 16).ptr != end)
    refuse_fill(dtype);
  std::memcpy(to, &bits, size_of(dtype));
}

Json json_of_float(double number) {
  if (std::isfinite(number)) return number;
  return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
}

}  // namespace

std::optional<StoredNumber> number_type(const Json& name) {
  if (!name.is_string()) return std::nullopt;
  const auto& text = name.get_ref<const std::string&>();
  for (const detail::DTypeRow& row : detail::dtype_table) {
    if (row.name == text) return StoredNumber{row.dtype};
  }
  const TypeCode code = code_in(text);
  const std::optional<DType> dtype = find_dtype(code.kind, code.count);
  if (!dtype) return std::nullopt;
  return StoredNumber{*dtype, code.is_big_endian && code.count > 1};
}

void set_type(const Json& name, Metadata& metadata) {
  if (const auto number = number_type(name)) {
    metadata.type = ElementType::of(*number);
    return;
  }
  const Json& word = name.is_object() ? member(name, "name") : name;
  const std::string text = word.is_string() ? word.get<std::string>() : "structured";
  const Json& length = member(member(name, "configuration"), "length_bytes");
  const TypeCode code = metadata.version == 2 ? code_in(text) : TypeCode{};
  std::size_t size = length.is_number_unsigned() ? length.get<std::uint32_t>() : code.count;
  if (code.kind == 'S' || text == "null_terminated_bytes") metadata.text = TextForm::bytes;
  if (text == "fixed_length_utf32") metadata.text = TextForm::utf32;
  if (text == "string") metadata.text = TextForm::counted_utf8;
  if (code.kind == 'U') {
    metadata.text = code.is_big_endian ? TextForm::utf32_swapped : TextForm::utf32;
    size *= 4;
  }
  if (metadata.text != TextForm::none) {
    metadata.type = ElementType::other("string", size, "it holds text, not numbers");
  } else if (code.kind == 'O') {
    metadata.type = ElementType::other("object", 0, "it holds text or other objects, not numbers");
  } else {
    metadata.type = ElementType::other(
        text, 0, fmt::format("it has the type '{}', which ndfn does not read", text));
  }
}

std::string type_code(DType dtype) {
  return fmt::format("{}{}{}", size_of(dtype) == 1 ? '|' : '<', kind_of(dtype), size_of(dtype));
}

ElementBytes fill_of(const Json& value, DType dtype) {
  ElementBytes fill{};
  if (value.is_null()) return fill;
  if (is_complex(dtype) && value.is_array() && value.size() == 2) {
    store_float(value[0], part_type(dtype), fill.data());
    store_float(value[1], part_type(dtype), fill.data() + size_of(dtype) / 2);
  } else if (is_inexact(dtype)) {
    store_float(value, part_type(dtype), fill.data());
  } else if (value.is_number_integer() && size_of(dtype) == 8) {
    const bool is_negative = !value.is_number_unsigned() && value.get<std::int64_t>() < 0;
    const auto bits = value.get<std::uint64_t>();
    if (dtype == DType::uint64 ? is_negative : !is_negative && bits > INT64_MAX) refuse_fill(dtype);
    std::memcpy(fill.data(), &bits, sizeof bits);
  } else {
    const double number =
        value.is_boolean() ? (value.get<bool>() ? 1 : 0) : number_of(value).value_or(NAN);
    if (number != std::rint(number)) refuse_fill(dtype);
    with_context("its fill_value", [&] { store_as(&number, 1, dtype, fill.data()); });
  }
  return fill;
}

Scalar scalar_of(const ElementBytes& element, DType dtype) {
  if (dtype == DType::int64 || dtype == DType::uint64) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, element.data(), sizeof bits);
    return dtype == DType::int64 ? Scalar(static_cast<std::int64_t>(bits)) : bits;
  }
  std::array<double, 2> parts{};
  for (std::size_t part = 0; part < part_count(dtype); ++part)
    part_to_double(dtype, part, element.data(), 1, &parts[part]);
  if (is_complex(dtype)) return std::complex(parts[0], parts[1]);
  if (dtype == DType::boolean) return parts[0] != 0;
  return is_floating(dtype) ? Scalar(parts[0]) : static_cast<std::int64_t>(parts[0]);
}

ElementBytes element_of(const Scalar& value, DType dtype) {
  return fill_of(json_of({"", {value}, true}), dtype);
}

Json json_of_fill(const ElementBytes& fill, DType dtype) {
  const Scalar value = scalar_of(fill, dtype);
  if (const auto* z = std::get_if<std::complex<double>>(&value))
    return Json::array({json_of_float(z->real()), json_of_float(z->imag())});
  return is_floating(dtype) ? json_of_float(std::get<double>(value)) : json_of({"", {value}, true});
}

}  // namespace ndfn::io::zarr
