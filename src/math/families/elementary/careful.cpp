// Long double has the range for any square or power that leads to a double, so most of these are
// their definitions.
#include "math/families/elementary/careful.hpp"

#include <algorithm>
#include <cmath>

#include "math/precise/long_double.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::elementary {
namespace {

// As in C's hypot, an infinite coordinate outranks NaN.
LongDouble length_of(std::span<const double> vector) {
  LongDouble sum = 0;
  for (const LongDouble x : vector) {
    if (std::isinf(x)) return infinity;
    sum += x * x;
  }
  return std::sqrt(sum);
}

bool has_nan(std::span<const double> vector) {
  return std::ranges::any_of(vector, [](double x) { return std::isnan(x); });
}

}  // namespace

long double sinpi_l(long double x) {
  return is_whole(x) ? std::copysign(0.0L, x) : sin_pi(x);
}

long double cospi_l(long double x) {
  return cos_pi(x) + 0;  // A zero is positive.
}

long double exp10_l(long double x) {
  return std::pow(10.0L, x);
}

long double rsqrt_l(long double x) {
  return 1 / std::sqrt(x);
}

long double rcbrt_l(long double x) {
  return 1 / std::cbrt(x);
}

double careful_atan2(double y, double x) {
  return static_cast<double>(::atan2l(y, x));
}

// In 113 bits, as a pair of floats can cancel to 2^-50 of the terms.
double careful_logaddexp(double x, double y) {
  if (std::isnan(x - y)) return x + y;
  const quad::Real larger = std::max(x, y);
  return static_cast<double>(larger + quad::log1p(quad::exp(std::min(x, y) - larger)));
}

double careful_pow(double x, double y) {
  if (std::isinf(x)) return std::pow(x, y);  // glibc 2.36 gives inf for powl(-inf, -2^63).
  return static_cast<double>(::powl(x, y));
}

double careful_atan2_derivative(double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const long double radius = ::hypotl(x, y);
  return std::isinf(radius) ? std::copysign(0.0, x) : static_cast<double>(x / radius / radius);
}

double careful_pow_derivative(double x, double y) {
  if (y == 0) return 0;
  if (x == 0 || std::isinf(x)) return y * std::pow(x, y - 1);
  // y - 1 would lose the parity of a huge y.
  const long double power = ::powl(x, y);
  return power == 0 && std::isinf(y) ? 0 : static_cast<double>(y * (power / x));
}

double careful_norm(std::span<const double> vector) {
  return static_cast<double>(length_of(vector));
}

double careful_rnorm(std::span<const double> vector) {
  return static_cast<double>(1 / length_of(vector));
}

double careful_norm_derivative(std::span<const double> vector) {
  if (has_nan(vector)) return not_a_number;
  const double x = vector.front();
  if (std::isinf(x) && std::isfinite(length_of(vector.subspan(1)))) return std::copysign(1.0, x);
  return x == 0 ? x : static_cast<double>(x / length_of(vector));
}

double careful_rnorm_derivative(std::span<const double> vector) {
  if (has_nan(vector)) return not_a_number;
  const LongDouble length = length_of(vector);
  return std::isinf(length) ? 0 : static_cast<double>(-vector.front() / (length * length * length));
}

double careful_sindg(double x) {
  // The angle is folded exactly into a quarter turn on either side of 0.
  const LongDouble turn = std::remainder(std::fabs(LongDouble{x}), 360);
  const LongDouble folded = std::fabs(turn) > 90 ? std::copysign(180, turn) - turn : turn;
  return static_cast<double>(std::sin(folded * (pi_l / 180)) + 0) * std::copysign(1.0, x);
}

double careful_cosdg(double x) {
  const LongDouble complement = 90 - std::fabs(std::remainder(LongDouble{x}, 360));
  return static_cast<double>(std::sin(complement * (pi_l / 180)));
}

double careful_tandg(double x) {
  const double cosine = careful_cosdg(x);
  return cosine == 0 ? not_a_number : careful_sindg(x) / cosine;
}

double careful_powm1(double x, double y) {
  const double power = std::pow(x, y);
  if (!(power > 0.5 && power < 2) || std::fabs(x) == 1 || y == 0) return power - 1;
  return static_cast<double>(std::expm1(y * std::log(std::fabs(LongDouble{x}))));
}

}  // namespace ndfn::math::elementary
