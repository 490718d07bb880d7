// What the careful paths of the gamma and beta distributions share. T is LongDouble, or LongDual
// for a derivative in a shape.
#pragma once

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/incomplete/careful.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::incomplete {

using std::exp;
using std::expm1;
using std::log;
using std::log1p;

inline constexpr int most_terms = 20000;
// From these shapes on, the density needs Stirling's form, and the sums beside the mean are long.
inline constexpr LongDouble stirling_shape = 64;
inline constexpr LongDouble bell_shape = 1e4;
inline constexpr LongDouble log_of_half = -std::numbers::ln2_v<LongDouble>;

// One tail, small enough that the other is 1 less it. The density is in log(x), or log(x / y).
// It is not an ExpScaled, because root finding needs the density and the ratio each on its own.
template <class T>
struct Tail {
  Side side;
  T log_density;
  T ratio;  // of the tail to the density

  [[nodiscard]] T mass(Side wanted) const {
    const T own = exp(log_density) * ratio;
    return wanted == side ? own : 1 - own;
  }

  [[nodiscard]] T log_mass(Side wanted) const {
    return wanted == side ? log_density + log(ratio) : log1p(-mass(side));
  }

  // The density over the mass.
  [[nodiscard]] T hazard(Side wanted) const {
    return wanted == side ? 1 / ratio : exp(log_density) / mass(wanted);
  }
};

Tail<LongDouble> gamma_summed_tail(const GammaPoint<LongDouble>& point);

// From the logarithm of the lower tail, which must have a small relative error beside 0.
template <class T>
Tail<T> smaller_tail(T log_density, T log_lower) {
  if (value_of(log_lower) < log_of_half) {
    return {Side::lower, log_density, exp(log_lower - log_density)};
  }
  return {Side::upper, log_density, -expm1(log_lower) * exp(-log_density)};
}

// The lower tail's derivative over the density: how fast a quantile's logarithm or logit falls.
inline LongDouble derivative_over_density(const Tail<LongDual>& tail) {
  return sign_of(tail.side) *
         (tail.ratio.derivative + tail.ratio.value * tail.log_density.derivative);
}

// Where a density goes as x^(a - 1), its limit at 0.
inline LongDouble edge_density(LongDouble a, LongDouble if_one) {
  return a < 1 ? infinity : a == 1 ? if_one : 0;
}

// A part of a tail at the end of the support that lies on the side `edge`.
inline LongDouble tail_at_edge(Side side, Part part, Side edge, LongDouble density) {
  if (part == Part::in_variable) return sign_of(side) * density;
  return part == Part::value && side != edge ? 1 : 0;
}

// a log(quotient) - excess, for quotient = 1 + excess / a.
template <class T>
T log_power_less_excess(T a, T quotient, T excess) {
  if (std::fabs(value_of(quotient) - 1) < 0.5L) return a * gamma::log1p_less_x(excess / a);
  return a * log(quotient) - excess;
}

template <class T>
struct Level {
  T numerator;
  T denominator;
};

// 1 / (first + n1 / (d1 + n2 / (d2 + ...))) by Steed's algorithm (DLMF 3.10(iii)).
template <class T, class Levels>
T continued_fraction(T first, Levels level_at) {
  T inverse = 1 / first;
  T term = inverse;
  T sum = term;
  for (int m = 1; m < most_terms; ++m) {
    const Level<T> level = level_at(static_cast<LongDouble>(m));
    const T carried = level.numerator * inverse;
    inverse = 1 / (level.denominator + carried);
    term *= -carried * inverse;
    sum += term;
    if (is_negligible(term, sum)) break;
  }
  return sum;
}

// The integral of factor exp(exponent) over t > 0, by the trapezoidal rule in u after Ooura and
// Mori's t = scale exp(u - exp(-u)). The exponent is concave, 0 at 0, and changes little within
// `scale`.
template <class T, class Sample>
T half_line_integral(LongDouble scale, Sample sample_at) {
  constexpr LongDouble step = 1 / 12.0L;
  constexpr int first_node = -46;
  // Samples under e^-56, which is 2^-80, are left out.
  constexpr LongDouble last_exponent = -56;
  T sum = 0;
  for (int k = first_node; k < most_terms; ++k) {
    const LongDouble exp_minus_u = exp(-k * step);
    const LongDouble t = scale * exp(k * step - exp_minus_u);
    const ExpScaled<T> sample = sample_at(t);
    if (!(value_of(sample.exponent) > last_exponent)) break;
    sum += t * (1 + exp_minus_u) * sample.factor * exp(sample.exponent);
  }
  return sum * step;
}

// The ratio of the tail that lies away from the mean, for shapes over bell_shape: the integral of
// the density at x (1 + y t). The gamma distribution is the case of b = x = 0 and y = 1.
template <class T>
T bell_ratio(Side side, const BetaPoint<T>& point) {
  const LongDouble curvature =
      value_of(point.a) * point.y * point.y + value_of(point.b) * point.x * point.x;
  const LongDouble scale = 1 / (std::fabs(value_of(point.lambda)) + std::sqrt(curvature));
  return half_line_integral<T>(scale, [&](LongDouble distance) {
    const LongDouble t = -sign_of(side) * distance;
    return ExpScaled<T>{1 / ((1 + point.y * t) * (1 - point.x * t)),
                        point.lambda * t + point.a * gamma::log1p_less_x(point.y * t) +
                            point.b * gamma::log1p_less_x(-point.x * t)};
  });
}

}  // namespace ndfn::math::incomplete
