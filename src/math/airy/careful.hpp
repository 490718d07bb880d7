#pragma once

#include "math/wide.hpp"

namespace ndfn::math::airy {

// A solution of Airy's equation at a point.
struct Solution {
  Wide value;
  Wide slope;
};

// At any x that is a double, and at any other over -2^38.
Solution wide_ai(Wide x);
Solution wide_bi(Wide x);

}  // namespace ndfn::math::airy
