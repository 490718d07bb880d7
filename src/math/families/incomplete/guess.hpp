// First guesses of a quantile, for the kernels and the careful path alike.
#pragma once

#include <numbers>

#include "math/lanes/lanes.hpp"

namespace ndfn::math::incomplete {

// |ndtri(p)| roughly, from log(4 p (1 - p)) = -w. Its square goes as pi w / 2 beside the median,
// and as 2 w far out.
template <Lanes V>
NDFN_LANE V rough_deviate(V log_product) {
  const V w = abs(log_product);
  return sqrt(w * mul_add(w, 0.19, std::numbers::pi / 2) / mul_add(w, 0.095, 1.0));
}

// Paulson's approximation to the F distribution's quantile at the normal deviate z: the cube of the
// c for which (mean_b c - mean_a)^2 = z^2 (variance_b c^2 + variance_a). With 1 / b = 0 it is
// Wilson and Hilferty's to the gamma distribution's x / a. Where it fails it is negative or NaN.
template <Lanes V>
NDFN_LANE V paulson_ratio(V inverse_a, V inverse_b, V z) {
  const V variance_a = inverse_a * (1.0 / 9);
  const V variance_b = inverse_b * (1.0 / 9);
  const V mean_a = 1.0 - variance_a;
  const V mean_b = 1.0 - variance_b;
  const V leading = mean_b * mean_b - z * z * variance_b;
  const V spread = variance_a * leading + variance_b * mean_a * mean_a;
  const V c = (mean_a * mean_b + z * sqrt(spread)) / leading;
  return select((mean_a > 0.0) & (mean_b > 0.0), c * c * c, not_a_number);
}

}  // namespace ndfn::math::incomplete
