// The coefficients of the Airy functions' expansions at large |x|, in powers of 1 / zeta with
// zeta = 2/3 |x|^(3/2) (DLMF 9.7.2).
#pragma once

#include <array>
#include <cstddef>

#include "math/precise/long_double.hpp"

namespace ndfn::math::airy {

// u_k for the functions, and v_k for their derivatives.
template <bool Derivative>
inline constexpr auto expansion = [] {
  std::array<LongDouble, 36> c{1};
  for (std::size_t k = 1; k < c.size(); ++k) {
    const LongDouble middle = 6 * static_cast<LongDouble>(k) - 3;
    c[k] = c[k - 1] * (middle * middle - (Derivative ? 16 : 4)) / (12 * (middle + 3));
  }
  return c;
}();

}  // namespace ndfn::math::airy
