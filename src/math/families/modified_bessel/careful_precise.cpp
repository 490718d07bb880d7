// Logarithms of I and K in 113 bits.
//
//   v > 2^14   Debye's expansions, whose series is so near 1 that long double serves for it
//   I          the power series (DLMF 10.25.2)
//   K          the trapezoidal rule on DLMF 10.32.9
//
// Every caller is beside a zero, so x is at most about v + 1, and for K either is over 1/4.
#include "math/families/modified_bessel/careful_precise.hpp"

#include <initializer_list>

#include "math/families/modified_bessel/careful_methods.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::modified_bessel {
namespace {

using quad::Real;

constexpr LongDouble precise_debye_order = 0x1p14L;
constexpr Real quad_epsilon = 0x1p-113;
constexpr int most_quad_terms = 4000;

Real quad_pi() {
  return quad::atan2(0, -1);
}

Real quad_exponent(Kind kind, Real v, Real x) {
  const Real s = quad::sqrt(v * v + x * x);
  const Real eta = s - v * quad::log((v + s) / x);
  return kind == Kind::i ? eta : -eta;
}

Real log_by_debye(Kind kind, LongDouble v, LongDouble x) {
  const Real s = quad::sqrt(Real{v} * v + Real{x} * x);
  return quad_exponent(kind, v, x) + log_debye_sum(kind, v, static_cast<LongDouble>(s)) -
         quad::log(s * (kind == Kind::i ? 2 * quad_pi() : 2 / quad_pi())) / 2;
}

Real log_by_series(LongDouble v, LongDouble x) {
  const Real z = Real{x} * x / 4;
  Real term = 1;
  Real excess = 0;
  for (int k = 1; k < most_quad_terms && term > quad_epsilon * excess; ++k) {
    term *= z / (k * (Real{v} + k));
    excess += term;
  }
  // Where 1 + v would round, log Gamma(1 + v) is proportional to v.
  const Real order = std::fabs(v) < 0x1p-60L ? 0x1p-60L : v;
  int sign = 1;
  const Real log_gamma = quad::lgamma_r(1 + order, &sign) * (v / order);
  return v * quad::log(Real{x} / 2) - log_gamma + quad::log1p(excess);
}

// K is half the integral of exp(v t - x cosh t) over the line, which peaks at e^t = (s + v) / x.
Real log_by_trapezoids(LongDouble v, LongDouble x) {
  const Real s = quad::sqrt(Real{v} * v + Real{x} * x);
  const Real step = 0.35 / quad::sqrt(s + 15);
  Real sum = 1;
  for (const Real h : {step, -step}) {
    const Real exp_h = quad::exp(h);
    Real exp_hk = 1;
    Real term = 1;
    for (int k = 1; k < most_quad_terms && term > quad_epsilon; ++k) {
      exp_hk *= exp_h;
      term = quad::exp(v * h * k + s - ((s + v) * exp_hk + Real{x} * x / ((s + v) * exp_hk)) / 2);
      sum += term;
    }
  }
  return quad_exponent(Kind::k, v, x) + quad::log(sum * step / 2);
}

Real quad_log(Kind kind, LongDouble v, LongDouble x) {
  if (v > precise_debye_order) return log_by_debye(kind, v, x);
  return kind == Kind::i ? log_by_series(v, x) : log_by_trapezoids(v, x);
}

Real quad_reflection_factor(LongDouble v, LongDouble x, LongDouble sine_weight) {
  const LongDouble nearest = std::rint(v);
  const Real sine = quad::sin(quad_pi() * (is_odd(nearest) ? nearest - v : v - nearest));
  if (sine == 0) return 1;
  const Real ratio = quad::exp(quad_log(Kind::k, v, x) - quad_log(Kind::i, v, x));
  return 1 + sine_weight * sine / quad_pi() * ratio;
}

}  // namespace

LongDouble precise_exponent(Kind kind, LongDouble v, LongDouble x, int shift) {
  return static_cast<LongDouble>(quad_exponent(kind, v, x) + shift * x);
}

LongDouble precise_reflection_factor(LongDouble v, LongDouble x, LongDouble sine_weight) {
  return static_cast<LongDouble>(quad_reflection_factor(v, x, sine_weight));
}

LongDouble precise_log(Kind kind, LongDouble v, LongDouble x) {
  if (kind == Kind::k) return static_cast<LongDouble>(quad_log(kind, std::fabs(v), x));
  if (v > -1) return static_cast<LongDouble>(quad_log(kind, v, x));
  const Real factor = quad_reflection_factor(-v, x, 2);
  return static_cast<LongDouble>(quad_log(kind, -v, x) + quad::log(factor < 0 ? -factor : factor));
}

}  // namespace ndfn::math::modified_bessel
