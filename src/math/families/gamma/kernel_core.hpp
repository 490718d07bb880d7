// Tables of the gamma function for other kernels. List them in a region's UsesPieces<...>.
#pragma once

#include "math/core/piecewise.hpp"
#include "math/families/gamma/careful_methods.hpp"

namespace ndfn::math::gamma {

// 1 / Gamma(x) on [1/8, 64): within 2 ULP at full grade, and 2^-37 at single.
struct ReciprocalPieces {
  static constexpr Grid grid = even_grid(0.125, 64, 3);
  static constexpr Terms terms{8, 12};
  static constexpr LongDouble (*value)(LongDouble) = rgamma;
};

// log Gamma(x) - ((x - 1/2) log(x) - x + log sqrt(2 pi)) on [1/16, 4096): within 2 ULP at full
// grade, and 2^-29 at single. From 64 on, large_stirling_error serves too.
struct StirlingErrorPieces {
  static constexpr Grid grid = octave_grid(-4, 12, 3);
  static constexpr Terms terms{8, 12};
  static constexpr LongDouble (*value)(LongDouble) = stirling_error;
};

// The Stirling error 1 / (12 x) - 1 / (360 x^3) + 1 / (1260 x^5) - 1 / (1680 x^7) from 1 / x
// (DLMF 5.11.1). Its absolute error is under 2^-64 from x = 64 on, 2^-55 from 32, and 2^-51 from 24
// (`scripts/lengths.py gamma`).
template <Lanes V>
NDFN_LANE V large_stirling_error(V inverse) {
  const V z = inverse * inverse;
  const V tail = mul_add(mul_add(z, -1.0 / 1680, 1.0 / 1260), z, -1.0 / 360);
  return inverse * mul_add(tail, z, 1.0 / 12);
}

}  // namespace ndfn::math::gamma
