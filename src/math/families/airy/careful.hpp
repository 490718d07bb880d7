#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::airy {

enum class Kind { ai, bi };

// A solution of Airy's equation at a point.
struct Solution {
  Wide value;
  Wide slope;
};

// At any x that is a double, and at any other over -2^38.
Solution wide_ai(Wide x);
Solution wide_bi(Wide x);

template <Kind K, bool Slope>
Wide wide_airy(Wide x) {
  const Solution at = K == Kind::ai ? wide_ai(x) : wide_bi(x);
  return Slope ? at.slope : at.value;
}

}  // namespace ndfn::math::airy
