// The 'descr' of an NPY header: a type's code, or a list of fields.
#pragma once

#include <bit>

#include "io/npy/python_literal.hpp"
#include "io/records/element_type.hpp"

namespace ndfn::io::npy {

inline constexpr char native_mark = std::endian::native == std::endian::little ? '<' : '>';

// A well-formed type that is not read comes with its refusal.
ElementType parse_descr(const Literal& descr);

// From a tuple of lengths.
Dims parse_shape(const Literal& shape);

}  // namespace ndfn::io::npy
