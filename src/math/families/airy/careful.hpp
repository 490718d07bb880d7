#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::airy {

enum class Kind { ai, bi };

// A solution of Airy's equation at a point.
struct Solution {
  LongDouble value;
  LongDouble derivative;
};

// At any x within the range of a double.
Solution ai_l(LongDouble x);
Solution bi_l(LongDouble x);

template <Kind K, bool Derivative>
LongDouble airy_l(LongDouble x) {
  const Solution at = K == Kind::ai ? ai_l(x) : bi_l(x);
  return Derivative ? at.derivative : at.value;
}

}  // namespace ndfn::math::airy
