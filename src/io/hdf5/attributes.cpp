#include "io/hdf5/attributes.hpp"

#include <algorithm>
#include <cstring>

#include "io/hdf5/checks/soundness.hpp"
#include "io/hdf5/format.hpp"
#include "io/hdf5/types.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

// `read` takes a type in memory and a buffer.
template <class Read>
std::vector<std::string> read_strings(hid_t type, std::size_t count, Read read) {
  std::vector<std::string> values;
  if (count == 0) return values;
  if (check(H5Tis_variable_str(type)) > 0) {
    std::vector<char*> pointers(count);
    check(read(variable_string_type(H5Tget_cset(type)), pointers.data()));
    for (char* pointer : pointers) {
      values.emplace_back(pointer != nullptr ? pointer : "");
      H5free_memory(pointer);
    }
    return values;
  }
  const std::size_t width = H5Tget_size(type);
  std::string all(count * width, '\0');
  check(read(type, all.data()));
  for (std::size_t i = 0; i < count; ++i) {
    values.emplace_back(all.substr(i * width, strnlen(&all[i * width], width)));
  }
  return values;
}

void read_as(hid_t attribute, DType dtype, void* to) {
  check(H5Aread(attribute, memory_type(own(H5Aget_type(attribute)), dtype), to));
}

template <class Stored, class Value = Stored>
std::vector<Scalar> read_numbers(hid_t attribute, std::size_t count, DType dtype) {
  std::vector<Stored> numbers(count);
  read_as(attribute, dtype, numbers.data());
  std::vector<Scalar> values;
  values.reserve(count);
  for (const Stored number : numbers) values.emplace_back(static_cast<Value>(number));
  return values;
}

std::vector<Scalar> read_values(hid_t attribute, hid_t type, std::optional<DType> dtype,
                                std::size_t count) {
  if (count == 0) return {};
  if (!dtype) {
    const auto texts =
        read_strings(type, count, [&](hid_t as, void* to) { return H5Aread(attribute, as, to); });
    return {texts.begin(), texts.end()};
  }
  switch (kind_of(*dtype)) {
    case 'b': return read_numbers<std::uint8_t, bool>(attribute, count, DType::boolean);
    case 'i': return read_numbers<std::int64_t>(attribute, count, DType::int64);
    case 'u': return read_numbers<std::uint64_t>(attribute, count, DType::uint64);
    case 'c': return read_numbers<std::complex<double>>(attribute, count, DType::complex128);
    default: return read_numbers<double>(attribute, count, DType::float64);
  }
}

Handle fixed_string_type(std::size_t length) {
  Handle type = own(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, length));
  return type;
}

}  // namespace

Handle open_sound_attribute(hid_t object, const char* name) {
  Handle attribute = own(H5Aopen(object, name, H5P_DEFAULT));
  require_sound_attribute(attribute);
  return attribute;
}

Handle variable_string_type(H5T_cset_t characters) {
  Handle type = fixed_string_type(H5T_VARIABLE);
  check(H5Tset_cset(type, characters));
  return type;
}

std::vector<std::string> read_texts(hid_t dataset) {
  require_sound_texts(dataset);
  const auto count = static_cast<std::size_t>(element_count(shape_of(own(H5Dget_space(dataset)))));
  return read_strings(own(H5Dget_type(dataset)), count, [&](hid_t as, void* to) {
    return H5Dread(dataset, as, H5S_ALL, H5S_ALL, H5P_DEFAULT, to);
  });
}

bool reserves_attribute(std::string_view name) {
  return name == "CLASS" || name == "NAME" || name == "DIMENSION_LIST" ||
         name == "REFERENCE_LIST" || name == "_NCProperties" || name.starts_with("_Netcdf4");
}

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
  const Handle attribute = open_sound_attribute(object, name.c_str());
  const StoredType type = classify(own(H5Aget_type(attribute)));
  if (!type.dtype) throw Error(type.refusal);
  const Handle space = own(H5Aget_space(attribute));
  if (H5Sget_simple_extent_type(space) == H5S_NULL) throw Error("the attribute has no value");
  const Dims shape = shape_of(space);
  const auto buffer = std::make_shared<Buffer>();
  const auto bytes = static_cast<std::size_t>(element_count(shape)) * size_of(*type.dtype);
  std::byte* elements = buffer->reserve(bytes);
  if (bytes > 0) read_as(attribute, *type.dtype, elements);
  return memory_source(*type.dtype, elements, Layout::contiguous(shape), buffer);
}

std::vector<Attribute> read_attributes(hid_t object) {
  std::vector<Attribute> attributes;
  for (const std::string& name : attribute_names(object)) {
    const Handle attribute = open_sound_attribute(object, name.c_str());
    const Handle space = own(H5Aget_space(attribute));
    const auto count = static_cast<std::size_t>(check(H5Sget_simple_extent_npoints(space)));
    const Handle type = own(H5Aget_type(attribute));
    const std::optional<DType> dtype = classify(type).dtype;
    if (!dtype && (H5Tget_class(type) != H5T_STRING)) continue;
    attributes.push_back({name, read_values(attribute, type, dtype, count),
                          H5Sget_simple_extent_type(space) == H5S_SCALAR, dtype,
                          !dtype && count == 1 && H5Tis_variable_str(type) == 0});
    if (!dtype && count == 0)
      attributes.back() = {name, {""}, true, {}, true};  // netCDF's empty text
  }
  return attributes;
}

std::vector<Handle> first_scales(hid_t dataset, std::size_t rank) {
  constexpr const char* list_name = "DIMENSION_LIST";
  if (check(H5Aexists(dataset, list_name)) == 0) return {};
  const Handle attribute = open_sound_attribute(dataset, list_name);
  const auto count = H5Sget_simple_extent_npoints(own(H5Aget_space(attribute)));
  std::vector<hvl_t> scales(rank);
  if (count != static_cast<hssize_t>(rank) ||
      H5Aread(attribute, own(H5Tvlen_create(H5T_STD_REF_OBJ)), scales.data()) < 0) {
    return {};
  }
  std::vector<Handle> first;
  for (const hvl_t& axis : scales) {
    first.emplace_back(axis.len > 0 ? H5Rdereference2(dataset, H5P_DEFAULT, H5R_OBJECT, axis.p)
                                    : H5I_INVALID_HID);
    H5free_memory(axis.p);
  }
  return first;
}

InMemory in_memory(const Attribute& attribute) {
  if (attribute.fixed_length) {
    std::string text = std::get<std::string>(attribute.values.at(0));
    if (text.empty()) text += '\0';
    return {fixed_string_type(text.size()), text};
  }
  InMemory form{native_type(DType::int64), ""};
  const auto append = [&](auto value) {
    form.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  for (const Scalar& scalar : attribute.values) {
    const auto add = [&]<class T>(const T& value) {
      if constexpr (Element<T>) {
        if (form.bytes.empty()) form.type = native_type(dtype_of<T>);
        append(value);
      } else {
        if (form.bytes.empty()) form.type = variable_string_type(H5T_CSET_UTF8);
        append(value.c_str());
      }
    };
    std::visit(add, scalar);
  }
  return form;
}

void write_attribute(hid_t object, const Attribute& attribute) {
  const std::string action = "cannot write the attribute " + attribute.name;
  const auto [type, bytes] = in_memory(attribute);
  const Handle stored = attribute.dtype ? native_type(*attribute.dtype) : own(H5Tcopy(type));
  const Handle space =
      make_space(attribute.is_scalar ? Dims{} : Dims{std::ssize(attribute.values)});
  const Handle created = own(
      H5Acreate2(object, attribute.name.c_str(), stored, space, H5P_DEFAULT, H5P_DEFAULT), action);
  if (!bytes.empty()) check(H5Awrite(created, type, bytes.data()), action);
}

}  // namespace ndfn::io::hdf5
