// erfi, dawsn   |x| < 7.5           erfi's Maclaurin series, whose terms have one sign
//               beyond              Dawson's asymptotic series
// owens_t       |a h| < 9, |a| <= 1 the series of owen_series.hpp
//               |a h| >= 9          its limit at a = inf, which is within e^-40 of it
//               |a| > 1             by reflection
#include "math/families/erf/careful.hpp"

#include "math/families/erf/owen_series.hpp"

namespace ndfn::math::erf {
namespace {

// There 1 / (2 x^2) is under 1 / 110, as asymptotic_excess needs.
constexpr LongDouble dawson_asymptotic_start = 7.5L;

// The integral of exp(t^2) from 0 to x.
LongDouble growing_integral(LongDouble x) {
  LongDouble power = x;
  LongDouble sum = x;
  for (int k = 1; !is_negligible(power, sum); ++k) {
    power = power * (x / k) * x;
    sum += power / (2 * k + 1);
  }
  return sum;
}

// For finite h >= 0 and 0 <= a <= 1.
LongDouble owen_of_small_a(LongDouble h, LongDouble a) {
  if (a * h >= 9) return ndtr(-h) / 2;
  const LongDouble w = a * h * a * h / 2;
  return scaled_owen(w, a, 56 + 2 * static_cast<int>(w)) * std::exp(-h * h / 2 - w);
}

// For h >= 0 and a >= 0.
LongDouble positive_owen(LongDouble h, LongDouble a) {
  if (std::isinf(h)) return 0;
  if (a <= 1) return owen_of_small_a(h, a);
  if (std::isinf(a)) return ndtr(-h) / 2;
  return reflect_owen(owen_of_small_a(a * h, 1 / a), ndtr(-h), ndtr(-a * h));
}

}  // namespace

LongDouble dawsn(LongDouble x) {
  if (std::fabs(x) < dawson_asymptotic_start) return growing_integral(x) * exp_of_square(x, -1);
  return (1 + asymptotic_excess(0.5L / (x * x))) / (2 * x);
}

LongDouble erfi(LongDouble x) {
  if (std::fabs(x) < dawson_asymptotic_start) return two_over_root_pi * growing_integral(x);
  return std::isinf(x) ? x : two_over_root_pi * dawsn(x) * exp_of_square(x, 1);
}

LongDouble dawsn_derivative(LongDouble x) {
  if (std::fabs(x) < dawson_asymptotic_start) return 1 - 2 * x * dawsn(x);
  return -asymptotic_excess(0.5L / (x * x));
}

// In a tail, exp(z^2) would magnify the error of the inverse z. It is erfcx(z) / t instead.
LongDouble slope_times_tails(LongDouble t) {
  return erfcx(erfcinv(t)) / two_over_root_pi;
}

LongDouble erfcinv_derivative(LongDouble x) {
  const LongDouble t = std::min(x, 2 - x);
  return t == 0 ? -infinity : -slope_times_tails(t) / t;
}

LongDouble ndtri_derivative(LongDouble p) {
  return -2 * root_two * erfcinv_derivative(2 * p);
}

LongDouble log_ndtr_derivative(LongDouble x) {
  constexpr LongDouble twice_density_at_zero = two_over_root_pi / root_two;
  if (x < 0) return twice_density_at_zero / erfcx(-x / root_two);
  return twice_density_at_zero * exp_of_square(x, -0.5L) / (2 * ndtr(x));
}

double careful_owens_t(double h, double a) {
  if (std::isnan(h) || std::isnan(a)) return not_a_number;
  return std::copysign(static_cast<double>(positive_owen(std::fabs(h), std::fabs(a))), a);
}

}  // namespace ndfn::math::erf
