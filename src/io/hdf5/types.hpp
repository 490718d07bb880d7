// Between HDF5's datatypes and ours.
#pragma once

#include <optional>

#include "io/hdf5/library.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::io::hdf5 {

struct StoredType {
  std::optional<DType> dtype;  // what it is read as, if it is a number
  std::string name;
  std::string refusal{};  // without a dtype
  bool big_endian = false;
  // Whether its bytes are the dtype's, but for their order. HDF5 converts the others.
  bool plain = false;
};

StoredType classify(hid_t type);

// For HDF5 2's own complex type, h5py's compound with the same bytes. Nothing for any other type.
std::optional<Handle> complex_as_compound(hid_t type);

// Bool, float16 and the complex types are spelled as h5py does.
Handle native_type(DType dtype);

// The native type, in the spelling that HDF5 can convert the stored type to.
Handle memory_type(hid_t stored, DType dtype);

}  // namespace ndfn::io::hdf5
