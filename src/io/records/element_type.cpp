#include "io/records/element_type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/suggestions.hpp"
#include "io/listing.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"

namespace ndfn::io {
namespace {

// As h5py, MATLAB and others name the parts.
bool are_complex_parts(const std::vector<Field>& fields) {
  constexpr std::array<std::array<std::string_view, 2>, 3> spellings{
      {{"r", "i"}, {"re", "im"}, {"real", "imag"}}};
  const auto is_part = [&](std::size_t i, std::string_view name) {
    const ElementType& type = fields[i].type;
    return fields[i].name == name && type.number && is_floating(type.number->dtype) &&
           type.shape.empty();
  };
  return fields.size() == 2 && std::any_of(spellings.begin(), spellings.end(), [&](auto& names) {
           return is_part(0, names[0]) && is_part(1, names[1]);
         });
}

// If the two parts are alike, and fill the record.
std::optional<StoredNumber> complex_number(std::size_t size, const std::vector<Field>& fields) {
  if (!are_complex_parts(fields)) return std::nullopt;
  StoredNumber number = fields[0].type.number.value();
  const std::optional<DType> dtype = find_dtype('c', 2 * size_of(number.dtype));
  if (!dtype || fields[1].type.number != number || fields[0].offset != 0 ||
      2 * fields[1].offset != size || 2 * fields[0].type.cell_size != size)
    return std::nullopt;
  number.dtype = *dtype;
  return number;
}

std::string field_listing(const std::vector<Field>& fields) {
  std::vector<std::string> subscripts;
  subscripts.reserve(fields.size());
  for (const Field& field : fields) subscripts.push_back("['" + escaped(field.name, "'\\") + "']");
  return short_list(subscripts);
}

}  // namespace

std::size_t StoredNumber::size() const {
  if (form == Form::plain) return size_of(dtype);
  return (form == Form::bfloat16 ? 2 : sizeof(long double)) * part_count(dtype);
}

ElementType ElementType::of(const StoredNumber& number) {
  std::string name(name_of(number.dtype));
  if (number.form == StoredNumber::Form::bfloat16) name = "bfloat16";
  if (number.form == StoredNumber::Form::long_double) {
    name = fmt::format("float{}", 8 * number.size());
  }
  return {name, number.size(), number, {}};
}

ElementType ElementType::record(std::size_t size, std::vector<Field> fields) {
  for (const Field& field : fields) {
    if (field.offset > size || field.type.size() > size - field.offset) {
      throw Error("its field '" + field.name + "' lies outside the record");
    }
  }
  const std::string name =
      are_complex_parts(fields) ? fmt::format("complex{}", 8 * size) : "structured";
  const std::optional<StoredNumber> number = complex_number(size, fields);
  return {name, size, number, std::move(fields), "its records have no fields"};
}

ElementType ElementType::other(std::string name, std::size_t size, std::string refusal) {
  return {std::move(name), size, std::nullopt, {}, std::move(refusal)};
}

ElementType ElementType::repeated(Dims outer) const {
  for (const std::int64_t length : shape) outer.push_back(length);
  std::int32_t bytes = 0;
  if (__builtin_mul_overflow(element_count(outer), cell_size, &bytes)) {
    throw Error("one element is over the limit of 2 GiB");
  }
  ElementType array = *this;
  array.shape = outer;
  return array;
}

std::size_t ElementType::size() const {
  return cell_size * static_cast<std::size_t>(element_count(shape));
}

const Field& ElementType::field(const std::string& wanted) const {
  for (const Field& candidate : fields) {
    if (candidate.name == wanted || candidate.title == wanted) return candidate;
  }
  const std::string others = !fields.empty() ? "the fields are " + field_listing(fields)
                             : number        ? "it holds plain " + name + " numbers"
                                             : refusal;
  std::vector<std::string_view> names;
  for (const Field& candidate : fields) names.push_back(candidate.name);
  throw Error(
      fmt::format("there is no field '{}'; {}{}", wanted, others, spelling_hint(wanted, names)));
}

std::optional<std::string> ElementType::why_unreadable() const {
  if (number) return std::nullopt;
  if (fields.empty()) return refusal;
  return (are_complex_parts(fields) ? "it holds complex numbers of an unusual type; name a part: "
                                    : "it holds records; name a field: ") +
         field_listing(fields);
}

Selection select_field(const ElementType& type, FieldPath path) {
  Selection selection;
  const auto add_axes = [&](const ElementType& array) {
    for (const std::int64_t length : array.shape) selection.shape.push_back(length);
    for (const std::int64_t stride : byte_strides(array.shape, Order::c, array.cell_size)) {
      selection.strides.push_back(stride);
    }
  };
  add_axes(type);
  const ElementType* reached = &type;
  for (const std::string& name : path) {
    const Field& field = reached->field(name);
    reached = &field.type;
    add_axes(*reached);
    selection.offset += static_cast<std::int64_t>(field.offset);
    selection.field_ranks.push_back(reached->shape.size());
  }
  if (const auto cause = reached->why_unreadable()) throw Error(*cause);
  selection.number = reached->number.value();
  return selection;
}

ArrayInfo describe_array(const ElementType& type, const Dims& shape, Order order) {
  ArrayInfo info;
  info.type = type.name;
  info.element_size = type.cell_size;
  info.big_endian = type.number && type.cell_size > 1 &&
                    type.number->swapped == (std::endian::native == std::endian::little);
  info.unreadable = type.why_unreadable();
  info.shape = shape;
  for (const std::int64_t length : type.shape) info.shape.push_back(length);
  info.order = order;
  for (const Field& field : type.fields) info.fields.push_back(field.name);
  return info;
}

}  // namespace ndfn::io
