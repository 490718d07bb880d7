// Refuses the uses of &, | and ^ that would work on bits in Python, and would not here.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// What the types say of one side of a written & or |.
struct TypedSide {
  Type nearest;
  bool has_bits;        // whether the nearest value is whole, or is ~ of whole numbers
  bool is_written;      // whether it is a written number
  bool tests_bits;      // whether it is compared as `a & b` would be: with 0, or with a or b
  bool test_is_number;  // whether it is in a comparison that depends on no array
};

// For an & or | that is to be logical. Throws for the likes of `flags & 4 == 0`.
void require_logical(const WrittenSign& sign, const TypedSide& left, const TypedSide& right);

// For a ^. Throws if it is likely meant as an exclusive or: between conditions, or beside the
// result of a bitwise function.
void require_power(const WrittenSign& sign, const Type& base, const Type& exponent,
                   bool is_beside_bits);

// Whether the sign has no space on either side, as a power mostly has.
bool is_tight(const Place& sign);

}  // namespace ndfn::formula
