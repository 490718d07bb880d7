// erfcx      x < 12       the C library's erfc, times exp(x^2)
//            beyond       the asymptotic series (DLMF 7.12.1)
// inverses   |erf| <= 1/2 Halley's method on erf, from the Maclaurin series (DLMF 7.17.2)
//            beyond       Halley's method on log(erfc), from Winitzki's approximation
#include "math/families/erf/careful_methods.hpp"

namespace ndfn::math::erf {
namespace {

constexpr LongDouble asymptotic_start = 12;
constexpr int most_halley_steps = 6;
// The method is cubic, so nothing is left after a relative step of this size.
constexpr LongDouble last_halley_step = 0x1p-22L;

LongDual asymptotic_erfcx(LongDual x) {
  const LongDouble excess = asymptotic_excess(-0.5L / (x.value * x.value));
  return {(1 + excess) * (two_over_root_pi / 2) / x.value,
          two_over_root_pi * excess * x.derivative};
}

// For |y| <= 1/2.
LongDouble central_inverse(LongDouble y) {
  if (y == 0) return y;
  const LongDouble t = y / two_over_root_pi;
  const LongDouble z = t * t;
  LongDouble x = t * (1 + z * (1 / 3.0L + z * (7 / 30.0L + z * (127 / 630.0L))));
  for (int i = 0; i < most_halley_steps; ++i) {
    const LongDouble step = (y - std::erf(x)) * std::exp(x * x) / two_over_root_pi;
    x += step / (1 - x * step);
    if (std::fabs(step) < last_halley_step * std::fabs(x)) break;
  }
  return x;
}

// The x at which log(erfc(x)) is this, for log_y <= log(1/2).
LongDouble tail_inverse(LongDouble log_y) {
  // log(erfc(x)) + x^2 is about -log(x), which is under 2^-64 of x^2 there.
  if (log_y < -0x1p72L) return std::sqrt(-log_y);
  constexpr LongDouble shape = 0.147L;
  const LongDouble w = log_y + std::log(2 - std::exp(static_cast<double>(log_y)));
  const LongDouble b = 2 / (pi_l * shape) + w / 2;
  LongDouble x = std::sqrt(std::sqrt(b * b - w / shape) - b);
  for (int i = 0; i < most_halley_steps; ++i) {
    const auto [scaled, derivative] = erfcx(LongDual(x, 1));
    const LongDouble step = (std::log(scaled) - (x * x + log_y)) * scaled / two_over_root_pi;
    x += step / (1 - step * derivative / (2 * scaled));
    if (std::fabs(step) < last_halley_step * x) break;
  }
  return x;
}

}  // namespace

LongDouble exp_of_square(LongDouble x, LongDouble factor) {
  if (!(std::fabs(x) < 1024)) return std::exp(factor * x * x);
  const LongDouble high = static_cast<float>(x);
  const LongDouble square = x * x;
  const LongDouble lost = (high * high - square) + (x - high) * (x + high);
  return std::exp(factor * square) * (1 + factor * lost);
}

LongDouble asymptotic_excess(LongDouble u) {
  LongDouble term = u;
  LongDouble sum = term;
  for (int k = 3; !is_negligible(term, sum); k += 2) {
    term *= k * u;
    sum += term;
  }
  return sum;
}

LongDouble erfcx(LongDouble x) {
  if (x >= asymptotic_start) return asymptotic_erfcx(x).value;
  return std::erfc(x) * exp_of_square(x, 1);
}

LongDual erfcx(LongDual x) {
  if (x.value >= asymptotic_start) return asymptotic_erfcx(x);
  const LongDouble value = erfcx(x.value);
  return {value, (2 * x.value * value - two_over_root_pi) * x.derivative};
}

LongDouble erfinv(LongDouble y) {
  return std::fabs(y) <= 0.5L ? central_inverse(y) : std::copysign(erfcinv(1 - std::fabs(y)), y);
}

LongDouble erfcinv(LongDouble y) {
  if (!(y >= 0 && y <= 2)) return not_a_number;
  if (y < 0.5L) return tail_inverse(std::log(y));
  return y > 1.5L ? -tail_inverse(std::log(2 - y)) : central_inverse(1 - y);
}

LongDouble ndtr(LongDouble x) {
  // In the tail, erfc would magnify the rounding of its argument.
  return (x > -2 ? std::erfc(-x / root_two) : erfcx(-x / root_two) * exp_of_square(x, -0.5L)) / 2;
}

LongDouble log_ndtr(LongDouble x) {
  return x > 0 ? std::log1p(-ndtr(-x)) : std::log(erfcx(-x / root_two) / 2) - x * x / 2;
}

LongDouble ndtri(LongDouble p) {
  return 0 - root_two * erfcinv(2 * p);
}

LongDouble ndtri_exp(LongDouble log_p) {
  if (!(log_p <= 0)) return not_a_number;
  const LongDouble log_twice = (log_p + ln2_nearest) + ln2_rest;
  if (log_twice < -ln2_nearest) return -root_two * tail_inverse(log_twice);
  if (log_twice < 0.4L) return root_two * central_inverse(std::expm1(log_twice));
  return -ndtri(-std::expm1(log_p));
}

}  // namespace ndfn::math::erf
