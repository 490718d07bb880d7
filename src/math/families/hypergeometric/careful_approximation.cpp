#include "math/families/hypergeometric/careful_approximation.hpp"

#include "math/families/gamma/careful_methods.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr LongDouble rounding = 4 * epsilon_l;
// Bounds on the relative error, which leave a margin under those of docs/accuracy.md.
constexpr LongDouble value_tolerance = 0x1p-42L;
constexpr LongDouble derivative_tolerance = 0x1p-32L;
// Beyond this scale, no value, derivative or weight brings a result back into a double.
constexpr LongDouble saturated_scale = 30000;

// The exponential alone may leave the range of a LongDouble where the product does not.
LongDouble times_exp_of(LongDouble a, LongDouble scale) {
  if (a == 0 || scale == 0) return a;
  if (std::fabs(scale) < 5000) return a * std::exp(scale);
  return std::copysign(std::exp(scale + std::log(std::fabs(a))), a);
}

LongDual times_exp_of(LongDual a, LongDouble scale) {
  return {times_exp_of(a.value, scale), times_exp_of(a.derivative, scale)};
}

}  // namespace

Approximation operator+(const Approximation& a, const Approximation& b) {
  if (!std::isfinite(a.error.value + b.error.value)) return {};
  if (a.scale < b.scale) return b + a;
  const LongDouble difference = b.scale - a.scale;
  return {a.value + times_exp_of(b.value, difference), a.error + times_exp_of(b.error, difference),
          a.scale};
}

Approximation operator*(const Approximation& a, const Approximation& b) {
  return {a.value * b.value,
          a.error * (abs_parts(b.value) + b.error) + abs_parts(a.value) * b.error,
          a.scale + b.scale};
}

LongDual sine_of_half_turns(const Parameter& p) {
  const LongDual high{p.high, p.derivative};
  return sin_pi(high) * cos_pi(p.low) + cos_pi(high) * sin_pi(p.low);
}

LongDual cosine_of_half_turns(const Parameter& p) {
  const LongDual high{p.high, p.derivative};
  return cos_pi(high) * cos_pi(p.low) - sin_pi(high) * sin_pi(p.low);
}

LongDouble sign_of_gamma(const Parameter& p) {
  return p.high > 0 ? 1 : std::copysign(1.0L, sine_of_half_turns(p).value);
}

Prefactor& Prefactor::times(LongDual factor) {
  product_.factor *= factor;
  size_.factor *= abs_parts(factor);
  return *this;
}

Prefactor& Prefactor::times_exp(LongDual logarithm) {
  product_.exponent += logarithm;
  size_.exponent += abs_parts(logarithm);
  return *this;
}

// Both reflect (DLMF 5.5.3), so that a pole is in the factor.
Prefactor& Prefactor::times_gamma(const Parameter& p) {
  if (p.high > 0.5L) return times_exp(gamma::log_gamma(p.plus(0)));
  return times(pi_l / sine_of_half_turns(p)).times_exp(-gamma::log_gamma((-p).plus(1)));
}

Prefactor& Prefactor::over_gamma(const Parameter& p) {
  if (p.high > 0.5L) return times_exp(-gamma::log_gamma(p.plus(0)));
  return times(sine_of_half_turns(p) / pi_l).times_exp(gamma::log_gamma((-p).plus(1)));
}

Prefactor& Prefactor::times_gamma_ratio(const Parameter& b, const Parameter& a,
                                        const Parameter& b_less_a) {
  if (b.high > 1 && b_less_a.high > b.high / 2)
    return times_exp(-gamma::log_gamma_ratio(b.plus(0), -a.plus(0)));
  // The midpoint rule keeps the derivative in b, which vanishes with a.
  const LongDouble to_pole = b.high > 0 ? b.high : std::fabs(b.high - std::rint(b.high));
  if (std::fabs(a.high) < 0x1p-20L * std::fmin(to_pole, 1) && b.derivative != 0)
    return times_exp(a.plus(0) * gamma::digamma(b.plus(0) - a.plus(0) / 2));
  return times_gamma(b).over_gamma(b_less_a);
}

Approximation Prefactor::approximation() const {
  LongDual relative_error = (size_.exponent + 4) * rounding;
  const LongDouble certain = std::fabs(product_.exponent.value) - 16 * relative_error.value;
  if (certain > saturated_scale && relative_error.value > 0x1p-20L) relative_error.value = 0x1p-20L;
  if (!(relative_error.value <= 0x1p-20L)) return {};
  // The exponential and its derivative, both over e^scale.
  const LongDual exponential{1, product_.exponent.derivative};
  return {product_.factor * exponential, size_.factor * abs_parts(exponential) * relative_error,
          product_.exponent.value};
}

double Goal::estimate(const Approximation& a) const {
  return static_cast<double>(times_exp_of(part_of(a.value) * weight, a.scale));
}

std::optional<double> Goal::settle(const Approximation& a) const {
  const LongDouble size = std::fabs(part_of(a.value));
  const LongDouble error = part_of(a.error);
  if (!std::isfinite(size + error)) return std::nullopt;
  if (error <= size * (is_derivative ? derivative_tolerance : value_tolerance)) return estimate(a);
  const LongDouble scaled_error = times_exp_of(error * std::fabs(weight), a.scale);
  // That is half of the least double.
  if (scaled_error < 0x1p-1075L) return estimate(a);
  const bool overflows = error < size / 2 && std::isinf(estimate({a.value / 2, 0, a.scale}));
  return overflows ? std::optional(estimate(a)) : std::nullopt;
}

}  // namespace ndfn::math::hypergeometric
