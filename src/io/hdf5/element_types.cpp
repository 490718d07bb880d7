#include "io/hdf5/element_types.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "io/hdf5/types.hpp"

namespace ndfn::io::hdf5 {
namespace {

Handle bfloat16_type() {
  Handle type = own(H5Tcopy(H5T_NATIVE_FLOAT));
  check(H5Tset_fields(type, 15, 7, 8, 0, 7));
  check(H5Tset_size(type, 2));
  return type;
}

bool is_swapped(hid_t type) {
  const bool big = H5Tget_order(type) == H5T_ORDER_BE;
  return H5Tget_size(type) > 1 && big == (std::endian::native == std::endian::little);
}

// A number that ndfn decodes from its stored bytes.
std::optional<StoredNumber> decodable_number(hid_t type) {
  const H5T_class_t kind = H5Tget_class(type);
  const StoredType stored = classify(type);
  if (!stored.plain && kind != H5T_FLOAT && kind != H5T_BITFIELD) return std::nullopt;
  const bool swapped = is_swapped(type);
  if (stored.plain) return StoredNumber{stored.dtype.value(), swapped};
  const H5T_order_t order = H5Tget_order(type);
  const auto matches = [&](const Handle& twin) {
    return H5Tset_order(twin, order) >= 0 && H5Tequal(type, twin) > 0;
  };
  using Form = StoredNumber::Form;
  if (matches(bfloat16_type())) return StoredNumber{DType::float32, swapped, Form::bfloat16};
  if (matches(own(H5Tcopy(H5T_NATIVE_LDOUBLE)))) {
    return StoredNumber{DType::float64, swapped, Form::long_double};
  }
  // PyTables stores booleans as bit fields, which h5py reads as unsigned integers.
  for (const DType dtype : {DType::uint8, DType::uint16, DType::uint32, DType::uint64}) {
    if (kind == H5T_BITFIELD && H5Tget_size(type) == size_of(dtype)) {
      return StoredNumber{dtype, swapped};
    }
  }
  return std::nullopt;
}

unsigned member_count(hid_t type) {
  return static_cast<unsigned>(check(H5Tget_nmembers(type)));
}

std::string member_name(hid_t type, unsigned member) {
  const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(type, member),
                                                      H5free_memory);
  if (!name) fail("cannot read a field's name");
  return name.get();
}

Handle member_type(hid_t type, const std::string& name) {
  const int member = check(H5Tget_member_index(type, name.c_str()));
  return own(H5Tget_member_type(type, static_cast<unsigned>(member)));
}

// Sets `converts` if the path ends at a number that ndfn does not decode.
Handle pruned_type(hid_t type, FieldPath path, bool& converts) {
  if (complex_as_compound(type)) {
    if (decodable_number(own(H5Tget_super(type)))) return own(H5Tcopy(type));
    converts = true;
    return memory_type(type, classify(type).dtype.value());
  }
  if (H5Tget_class(type) == H5T_ARRAY) {
    const Dims shape = array_axes(type);
    return own(H5Tarray_create2(pruned_type(own(H5Tget_super(type)), path, converts),
                                static_cast<unsigned>(shape.size()), sizes_of(shape).data()));
  }
  if (path.empty() && H5Tget_class(type) != H5T_COMPOUND) {
    const bool is_decodable = decodable_number(type).has_value();
    converts = converts || !is_decodable;
    return is_decodable ? own(H5Tcopy(type)) : native_type(classify(type).dtype.value());
  }
  // A path ends at a record only if that is a complex number, whose parts are both wanted.
  const std::vector<std::string> names =
      path.empty() ? std::vector{member_name(type, 0), member_name(type, 1)} : std::vector{path[0]};
  Handle record = own(H5Tcreate(H5T_COMPOUND, 1));
  std::size_t size = 0;
  for (const std::string& name : names) {
    const Handle member =
        pruned_type(member_type(type, name), path.subspan(path.empty() ? 0 : 1), converts);
    const std::size_t offset = std::exchange(size, size + H5Tget_size(member));
    check(H5Tset_size(record, size));
    check(H5Tinsert(record, name.c_str(), offset, member));
  }
  return record;
}

}  // namespace

Dims array_axes(hid_t type) {
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  const int rank = check(H5Tget_array_dims2(type, lengths.data()));
  Dims shape;
  for (const hsize_t length : std::span(lengths).first(static_cast<std::size_t>(rank))) {
    shape.push_back(static_cast<std::int64_t>(length));
  }
  return shape;
}

bool has_pointers(hid_t type) {
  const H5T_class_t kind = H5Tget_class(type);
  if (kind == H5T_ARRAY) return has_pointers(own(H5Tget_super(type)));
  for (unsigned i = 0; kind == H5T_COMPOUND && i < member_count(type); ++i) {
    if (has_pointers(own(H5Tget_member_type(type, i)))) return true;
  }
  return kind == H5T_VLEN || kind == H5T_REFERENCE ||
         (kind == H5T_STRING && H5Tis_variable_str(type) > 0);
}

ElementType element_type(hid_t type) {
  if (const auto compound = complex_as_compound(type)) return element_type(*compound);
  const H5T_class_t kind = H5Tget_class(type);
  if (kind == H5T_ARRAY) return element_type(own(H5Tget_super(type))).repeated(array_axes(type));
  if (kind == H5T_COMPOUND) {
    std::vector<Field> fields;
    for (unsigned i = 0; i < member_count(type); ++i) {
      fields.push_back({member_name(type, i), H5Tget_member_offset(type, i),
                        element_type(own(H5Tget_member_type(type, i)))});
    }
    return ElementType::record(H5Tget_size(type), std::move(fields));
  }
  if (const auto number = decodable_number(type)) return ElementType::of(*number);
  const StoredType stored = classify(type);
  const std::size_t size = H5Tget_size(type);
  if (!stored.dtype) return ElementType::other(stored.name, size, stored.refusal);
  const std::string family = stored.name.substr(0, stored.name.find_first_of("123456789"));
  return {
      family + std::to_string(8 * size), size, StoredNumber{*stored.dtype, is_swapped(type)}, {}};
}

std::optional<Handle> converted_type(hid_t type, FieldPath path) {
  bool converts = false;
  Handle pruned = pruned_type(type, path, converts);
  if (converts || has_pointers(type)) return pruned;
  return std::nullopt;
}

}  // namespace ndfn::io::hdf5
