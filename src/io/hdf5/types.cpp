#include "io/hdf5/types.hpp"

#include <bit>

namespace ndfn::io::hdf5 {
namespace {

Handle bool_type() {
  Handle type = own(H5Tenum_create(H5T_NATIVE_INT8));
  const std::int8_t no = 0;
  const std::int8_t yes = 1;
  check(H5Tenum_insert(type, "FALSE", &no));
  check(H5Tenum_insert(type, "TRUE", &yes));
  return type;
}

Handle half_type() {
  Handle type = own(H5Tcopy(H5T_NATIVE_FLOAT));
  check(H5Tset_fields(type, 15, 10, 5, 0, 10));
  check(H5Tset_size(type, 2));
  check(H5Tset_ebias(type, 15));
  return type;
}

Handle pair_of(hid_t part) {
  const std::size_t size = H5Tget_size(part);
  Handle type = own(H5Tcreate(H5T_COMPOUND, 2 * size));
  check(H5Tinsert(type, "r", 0, part));
  check(H5Tinsert(type, "i", size, part));
  return type;
}

StoredType numeric(hid_t type, DType dtype) {
  const H5T_order_t order = H5Tget_order(type);
  const Handle twin = native_type(dtype);
  const bool ordered = order == H5T_ORDER_LE || order == H5T_ORDER_BE;
  const bool plain = ordered && H5Tset_order(twin, order) >= 0 && H5Tequal(type, twin) > 0;
  const bool big_endian = order == H5T_ORDER_BE && H5Tget_size(type) > 1;
  return {dtype, std::string(name_of(dtype)), "", big_endian, plain};
}

StoredType refused(const std::string& name, const std::string& refusal) {
  return {std::nullopt, name, refusal};
}

StoredType classify_integer(hid_t type) {
  const std::size_t size = std::bit_ceil(H5Tget_size(type));
  if (size > 8) return refused("integer", "its integers are wider than 64 bits");
  return numeric(type, find_dtype(H5Tget_sign(type) == H5T_SGN_NONE ? 'u' : 'i', size).value());
}

// A layout of bits that is none of IEEE's three is converted to a type that holds it.
StoredType classify_float(hid_t type) {
  for (const DType dtype : {DType::float16, DType::float32, DType::float64}) {
    if (StoredType stored = numeric(type, dtype); stored.plain) return stored;
  }
  return numeric(type, H5Tget_size(type) <= 2 ? DType::float32 : DType::float64);
}

StoredType classify_enum(hid_t type) {
  if (H5Tequal(type, bool_type()) > 0) return {DType::boolean, "bool", "", false, true};
  StoredType base = classify(own(H5Tget_super(type)));
  return base.plain ? base : refused("enum", "its enumeration has an unusual base type");
}

// HDF5 converts one compound to another by its members' names.
StoredType classify_compound(hid_t type) {
  const auto is_part = [type](const char* name) {
    const int member = H5Tget_member_index(type, name);
    return member >= 0 && H5Tget_member_class(type, static_cast<unsigned>(member)) == H5T_FLOAT;
  };
  if (H5Tget_nmembers(type) != 2 || !is_part("r") || !is_part("i"))
    return refused("compound", "it holds records; save the field that you need on its own");
  const DType dtype = H5Tget_size(type) <= 8 ? DType::complex64 : DType::complex128;
  return {dtype, std::string(name_of(dtype))};
}

}  // namespace

std::optional<Handle> complex_as_compound([[maybe_unused]] hid_t type) {
#if H5_VERSION_GE(2, 0, 0)
  if (H5Tget_class(type) == H5T_COMPLEX) return pair_of(own(H5Tget_super(type)));
#endif
  return std::nullopt;
}

StoredType classify(hid_t type) {
  if (const auto compound = complex_as_compound(type)) return classify_compound(*compound);
  switch (H5Tget_class(type)) {
    case H5T_INTEGER: return classify_integer(type);
    case H5T_FLOAT: return classify_float(type);
    case H5T_ENUM: return classify_enum(type);
    case H5T_STRING: return refused("string", "it holds text, not numbers");
    case H5T_COMPOUND: return classify_compound(type);
    case H5T_ARRAY: return refused("array", "its elements are arrays themselves");
    case H5T_VLEN: return refused("variable-length", "its elements are lists of varying length");
    case H5T_REFERENCE: return refused("reference", "it holds references, not numbers");
    default: return refused("other", "it does not hold numbers");
  }
}

Handle memory_type([[maybe_unused]] hid_t stored, DType dtype) {
#if H5_VERSION_GE(2, 0, 0)
  if (H5Tget_class(stored) == H5T_COMPLEX)
    return own(H5Tcomplex_create(native_type(part_type(dtype))));
#endif
  return native_type(dtype);
}

Handle native_type(DType dtype) {
  if (dtype == DType::boolean) return bool_type();
  if (dtype == DType::float16) return half_type();
  if (is_complex(dtype)) return pair_of(native_type(part_type(dtype)));
  if (is_floating(dtype)) {
    return own(H5Tcopy(dtype == DType::float32 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE));
  }
  Handle type = own(H5Tcopy(kind_of(dtype) == 'u' ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64));
  check(H5Tset_size(type, size_of(dtype)));
  return type;
}

}  // namespace ndfn::io::hdf5
