// Long double has the range for any square or power that leads to a double, so most of these are
// their definitions.
#include "math/elementary/careful.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/lanes/lanes.hpp"
#include "math/quad.hpp"

namespace ndfn::math::elementary {

long double wide_sinpi(long double x) {
  const long double within_turn = std::remainder(x, 2.0L);
  const long double size = std::fabs(within_turn);
  const long double folded = std::min(size, 1 - size);
  if (folded == 0) return std::copysign(0.0L, x);
  return std::copysign(std::sin(std::numbers::pi_v<long double> * folded), within_turn);
}

long double wide_cospi(long double x) {
  return wide_sinpi(0.5L - std::fabs(std::remainder(x, 2.0L)));
}

long double wide_exp10(long double x) {
  return std::pow(10.0L, x);
}

long double wide_rsqrt(long double x) {
  return 1 / std::sqrt(x);
}

double careful_atan2(double y, double x) {
  return static_cast<double>(::atan2l(y, x));
}

double careful_hypot(double x, double y) {
  return static_cast<double>(::hypotl(x, y));
}

// In 113 bits, as a pair of floats can cancel to 2^-50 of the terms.
double careful_logaddexp(double x, double y) {
  if (std::isnan(x - y)) return x + y;
  const quad::Real larger = std::max(x, y);
  return static_cast<double>(larger + quad::log1p(quad::exp(std::min(x, y) - larger)));
}

double careful_pow(double x, double y) {
  return static_cast<double>(::powl(x, y));
}

double careful_atan2_slope(double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const long double radius = ::hypotl(x, y);
  return std::isinf(radius) ? std::copysign(0.0, x) : static_cast<double>(x / radius / radius);
}

double careful_hypot_slope(double x, double y) {
  if (std::isinf(x) && std::isfinite(y)) return std::copysign(1.0, x);
  if (x == 0 && y == 0) return x;
  return std::isnan(y) ? y : static_cast<double>(x / ::hypotl(x, y));
}

double careful_pow_slope(double x, double y) {
  if (y == 0) return 0;
  if (x == 0 || std::isinf(x)) return y * std::pow(x, y - 1);
  // y - 1 would lose the parity of a huge y.
  const long double power = ::powl(x, y);
  return power == 0 && std::isinf(y) ? 0 : static_cast<double>(y * (power / x));
}

}  // namespace ndfn::math::elementary
