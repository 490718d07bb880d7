#include "io/hdf5/attributes.hpp"

#include <algorithm>
#include <cstring>

#include "io/hdf5/types.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

Handle variable_string_type(H5T_cset_t characters) {
  Handle type = own(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, H5T_VARIABLE));
  check(H5Tset_cset(type, characters));
  return type;
}

std::vector<Scalar> read_strings(hid_t attribute, hid_t type, std::size_t count) {
  std::vector<Scalar> values;
  if (check(H5Tis_variable_str(type)) > 0) {
    std::vector<char*> pointers(count);
    check(H5Aread(attribute, variable_string_type(H5Tget_cset(type)), pointers.data()));
    for (char* pointer : pointers) {
      values.emplace_back(std::string(pointer != nullptr ? pointer : ""));
      H5free_memory(pointer);
    }
    return values;
  }
  const std::size_t width = H5Tget_size(type);
  std::string all(count * width, '\0');
  check(H5Aread(attribute, type, all.data()));
  for (std::size_t i = 0; i < count; ++i) {
    values.emplace_back(all.substr(i * width, strnlen(&all[i * width], width)));
  }
  return values;
}

template <class Stored, class Value = Stored>
std::vector<Scalar> read_numbers(hid_t attribute, std::size_t count, DType dtype) {
  std::vector<Stored> numbers(count);
  check(H5Aread(attribute, native_type(dtype), numbers.data()));
  std::vector<Scalar> values;
  values.reserve(count);
  for (const Stored number : numbers) values.emplace_back(static_cast<Value>(number));
  return values;
}

std::optional<std::vector<Scalar>> read_values(hid_t attribute, std::size_t count) {
  const Handle type = own(H5Aget_type(attribute));
  const bool is_text = H5Tget_class(type) == H5T_STRING;
  const std::optional<DType> dtype = classify(type).dtype;
  if (!is_text && !dtype) return std::nullopt;
  if (count == 0) return std::vector<Scalar>{};
  if (is_text) return read_strings(attribute, type, count);
  switch (kind_of(*dtype)) {
    case 'b': return read_numbers<std::uint8_t, bool>(attribute, count, DType::boolean);
    case 'i': return read_numbers<std::int64_t>(attribute, count, DType::int64);
    case 'u': return read_numbers<std::uint64_t>(attribute, count, DType::uint64);
    default: return read_numbers<double>(attribute, count, DType::float64);
  }
}

std::string name_of_scale(hid_t dataset, const hvl_t& scales) {
  if (scales.len == 0) return "";
  const Handle scale(H5Rdereference2(dataset, H5P_DEFAULT, H5R_OBJECT, scales.p));
  if (scale < 0) return "";
  const std::string path =
      fetch_text([&](char* to, std::size_t size) { return H5Iget_name(scale, to, size); });
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

std::vector<std::string> attribute_names(hid_t object) {
  std::vector<std::string> names;
  const auto collect = [](hid_t /*object*/, const char* name, const H5A_info_t* /*info*/,
                          void* to) noexcept {
    static_cast<decltype(names)*>(to)->emplace_back(name);
    return herr_t{0};
  };
  check(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names));
  return names;
}

SourcePtr attribute_source(hid_t object, const std::string& name) {
  const Handle attribute = own(H5Aopen(object, name.c_str(), H5P_DEFAULT));
  const StoredType type = classify(own(H5Aget_type(attribute)));
  if (!type.dtype) throw Error(type.refusal);
  const Handle space = own(H5Aget_space(attribute));
  if (H5Sget_simple_extent_type(space) == H5S_NULL) throw Error("the attribute has no value");
  const Dims shape = shape_of(space);
  const auto buffer = std::make_shared<Buffer>();
  const auto bytes = static_cast<std::size_t>(element_count(shape)) * size_of(*type.dtype);
  std::byte* elements = buffer->reserve(bytes);
  if (bytes > 0) check(H5Aread(attribute, native_type(*type.dtype), elements));
  return memory_source(*type.dtype, elements, Layout::contiguous(shape), buffer);
}

std::vector<Attribute> read_attributes(hid_t object) {
  std::vector<Attribute> attributes;
  for (const std::string& name : attribute_names(object)) {
    const Handle attribute = own(H5Aopen(object, name.c_str(), H5P_DEFAULT));
    const Handle space = own(H5Aget_space(attribute));
    const auto count = static_cast<std::size_t>(check(H5Sget_simple_extent_npoints(space)));
    if (auto values = read_values(attribute, count)) {
      attributes.push_back(
          {name, std::move(*values), H5Sget_simple_extent_type(space) == H5S_SCALAR});
    }
  }
  return attributes;
}

std::vector<std::string> read_dimensions(hid_t dataset, std::size_t rank) {
  constexpr const char* list_name = "DIMENSION_LIST";
  if (check(H5Aexists(dataset, list_name)) == 0) return {};
  const Handle attribute = own(H5Aopen(dataset, list_name, H5P_DEFAULT));
  const auto count = H5Sget_simple_extent_npoints(own(H5Aget_space(attribute)));
  std::vector<hvl_t> scales(rank);
  if (count != static_cast<hssize_t>(rank) ||
      H5Aread(attribute, own(H5Tvlen_create(H5T_STD_REF_OBJ)), scales.data()) < 0) {
    return {};
  }
  std::vector<std::string> names;
  for (const hvl_t& axis : scales) {
    names.push_back(name_of_scale(dataset, axis));
    H5free_memory(axis.p);
  }
  return names;
}

void write_attribute(hid_t object, const Attribute& attribute) {
  std::vector<const char*> strings;
  std::vector<std::int64_t> integers;
  for (const Scalar& value : attribute.values) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      strings.push_back(text->c_str());
    } else {
      integers.push_back(std::get<std::int64_t>(value));
    }
  }
  constexpr std::string_view action = "cannot write an attribute";
  const auto count = static_cast<std::int64_t>(attribute.values.size());
  const Handle space = make_space(attribute.is_scalar ? Dims{} : Dims{count});
  const Handle type =
      strings.empty() ? native_type(DType::int64) : variable_string_type(H5T_CSET_UTF8);
  const Handle created = own(
      H5Acreate2(object, attribute.name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT), action);
  const void* data = strings.empty() ? static_cast<const void*>(integers.data()) : strings.data();
  if (count > 0) check(H5Awrite(created, type, data), action);
}

}  // namespace ndfn::io::hdf5
