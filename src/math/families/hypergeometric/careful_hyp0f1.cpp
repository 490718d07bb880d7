// 0F1(; b; x), with v = b - 1 and z = 2 sqrt|x|. The first of these whose error bound settles the
// result gives it:
//
//   |b| > 2500      the power series of its logarithm, for z < |v| / 2
//   x far under 0   Gamma(b) (z / 2)^-v J_v(z) (DLMF 10.16.9)
//   x far over 0    the same with I_|v|(z) (10.39.9), where K_v(z) is negligible beside it
//   any x           the power series in long double, then in BigFloats
//
// For |b| > 2500 it starts out as e^(x / b), which leaves the range of a double before long.
// The derivative in x is 0F1(; b + 1; x) / b.
#include <array>
#include <utility>

#include "math/families/hypergeometric/careful.hpp"
#include "math/families/hypergeometric/careful_bessel_at_root.hpp"
#include "math/families/hypergeometric/careful_series.hpp"
#include "math/families/hypergeometric/careful_shifted.hpp"
#include "math/families/modified_bessel/careful.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr LongDouble large_b = 2500;
constexpr LongDouble saturated_ratio = 1000;  // of x to a large b

Approximation overflowing(LongDouble sign) {
  const LongDouble unit = std::copysign(1.0L, sign);
  return Approximation::exactly({unit, unit}, 10000);
}

// Gamma(b) (z / 2)^-v.
Prefactor bessel_prefactor(const Parameter& b, LongDouble x) {
  return Prefactor().times_gamma(b).times_exp(-b.plus(-1) * (std::log(std::fabs(x)) / 2));
}

// w = F' / F solves x (w' + w^2) + b w = 1. Its series converges like that of 1 / (1 + 4 x / b^2).
Approximation by_logarithm(const Parameter& b, LongDouble x) {
  std::array<LongDual, 56> terms;  // of x w
  terms[0] = x / b.plus(0);
  LongDual logarithm = terms[0];
  for (std::size_t k = 1; k < terms.size() && !is_negligible(terms[k - 1], logarithm); ++k) {
    for (std::size_t i = 0; i < k; ++i) terms[k] -= terms[i] * terms[k - 1 - i];
    terms[k] /= b.plus(k);
    logarithm += terms[k] / static_cast<LongDouble>(k + 1);
  }
  return Prefactor().times_exp(logarithm).approximation();
}

Approximation by_bessel_j(const Parameter& b, LongDouble x) {
  const Approximation j = BesselAtRoot(-x).at_order(b.plus(-1));
  if (j.value.value == 0) return {};
  if (!std::isinf(j.value.value)) return bessel_prefactor(b, x).approximation() * j;
  if (b.high > -large_b || b.derivative != 0) return {};
  return overflowing(sign_of_gamma(b) * j.value.value);
}

// J_v(z) = sqrt(2 / (pi z)) (P cos(w) - Q sin(w)) with w = z - (v / 2 + 1/4) pi (DLMF 10.17.3), for
// z > 256 and z > v^2. Since w is exact, the terms that cancel at a zero are only as large as Q.
Approximation by_hankel(const Parameter& b, LongDouble x, LongDouble z) {
  const LongDouble v = b.plus(-1).value;
  LongDouble p = 1;
  LongDouble q = 0;
  // The term after this one is under 2^-80.
  for (int k = 24; k > 0; --k) {
    const LongDouble ratio = (v * v - (k - 0.5L) * (k - 0.5L)) / (2 * k * z);
    p = 1 - ratio * std::exchange(q, ratio * p);
  }
  const BigFloat exact_z = sqrt(rounded_to(BigFloat(-4 * x), limbs_for_angle(z)));
  const BigFloat right_angles = exact_z * BigFloat::two_over_pi() - b.high - b.low + 0.5L;
  const BigFloat within_turn = right_angles - nearest_whole(right_angles * 0.25) * 4;
  const long count = std::lrint(unscaled(within_turn.leading()));
  const LongDouble rest = unscaled((within_turn - static_cast<LongDouble>(count)).leading());
  const auto [sine, cosine] = sine_and_cosine({static_cast<unsigned>(count), rest * (pi_l / 2)});
  const LongDouble scale = std::sqrt(2 / (pi_l * z));
  const LongDouble error = 0x1p-60L * scale * (std::fabs(cosine) + (v * v + 1) / z);
  return bessel_prefactor(b, x).approximation() *
         Approximation{scale * (p * cosine - q * sine), error};
}

Approximation by_bessel_i(const Parameter& b, LongDouble x) {
  const LongDouble v = b.plus(-1).value;
  const LongDouble z = 2 * std::sqrt(x);
  const auto log_i = [&](LongDouble order) {
    return modified_bessel::log_iv_l(std::fabs(order), z);
  };
  LongDual logarithm = log_i(v);
  // The logarithm bends only over a distance like z or v.
  const LongDouble h = 0x1p-20L * (z + std::fabs(v));
  if (b.derivative != 0) logarithm.derivative = (log_i(v + h) - log_i(v - h)) / (2 * h);
  return bessel_prefactor(b, x).times_exp(logarithm).approximation();
}

double at_finite_point(const Parameter& b, LongDouble x, const Goal& goal) {
  const LongDouble order = std::fabs(b.high - 1);
  const LongDouble z = 2 * std::sqrt(std::fabs(x));
  // A derivative's small weight delays the overflow of e^(x / b).
  const LongDouble delay = b.high > 0 && x > 0 ? -std::log(std::fabs(goal.weight)) : 0;
  const bool is_saturated = order > large_b && std::fabs(x) > (saturated_ratio + delay) * order;
  if (is_saturated && b.high > 0)
    return x < 0 ? 0 : goal.is_derivative == (goal.weight > 0) ? -infinity : infinity;
  if (is_saturated && x > 0 && z <= order / 2) return 0;
  if (is_saturated && x < 0 && z < 0.9L * order) return goal.estimate(overflowing(1));
  if (order > large_b && z <= order / 2) return goal.estimate(by_logarithm(b, x));

  Approximation bessel_form;
  if (x < -100 && z > order / 2) {
    const bool is_far = z > 256 && z > order * order && !goal.is_derivative;
    bessel_form = is_far ? by_hankel(b, x, z) : by_bessel_j(b, x);
  } else if (x > 0 && b.high < 0 && (order > large_b || z > 2 * order + 1000)) {
    // The series of the logarithm gives the term in K_v, which I_|v| overtakes at z = 0.66 |v|.
    bessel_form = by_bessel_i(b, x);
    if (z < 0.7L * order) bessel_form = bessel_form + by_logarithm(b, x);
  }
  if (const auto found = goal.settle(bessel_form)) return *found;

  const Series series{std::nullopt, b, x};
  const Approximation rough = sum_in_long_double(series, goal);
  if (const auto found = goal.settle(rough)) return *found;
  if (const auto found = sum_in_big_floats(series, goal, rough)) return *found;
  // Beside a zero that is too far out for the series, the error is small against the amplitude.
  const bool oscillates = x < 0 && z > order && std::isfinite(goal.part_of(bessel_form.error));
  return oscillates ? goal.estimate(bessel_form) : not_a_number;
}

}  // namespace

double limit_function(LongDual b, double x, LongDouble shift, const Goal& goal) {
  if (std::isnan(b.value) || std::isnan(x)) return not_a_number;
  const Parameter lower = Parameter::sum(b.value, shift, b.derivative);
  if (x == 0 || (b.value == infinity && std::isfinite(x)))
    return goal.estimate(Approximation::exactly(1));
  if (std::isinf(b.value)) return not_a_number;
  if (lower.is_pole()) {
    // Beside b = 0, the function is 1 + x 0F1(; 2; x) / b.
    if (b.value != 0 || x == -infinity) return not_a_number;
    const LongDouble sign = goal.is_derivative ? -1 : std::copysign(1.0L, b.value);
    return sign * x * std::copysign(1.0, limit_function(1, x, 1, {})) > 0 ? infinity : -infinity;
  }
  if (x == -infinity) return lower.high > 0.5L ? 0 : not_a_number;
  if (x == infinity) {
    const LongDouble sign = sign_of_gamma(lower);
    return (goal.is_derivative ? -sign : sign) * goal.weight > 0 ? infinity : -infinity;
  }
  return at_finite_point(lower, x, goal);
}

double careful_hyp0f1(double b, double x) {
  if (suits_few_terms(b) && x >= 0 && x < few_terms_limit) {
    return static_cast<double>(
        sum_of_few_terms(b, [&](LongDouble /*k*/) { return LongDouble{x}; }));
  }
  return limit_function(b, x, 0, {});
}

double careful_hyp0f1_derivative(double b, double x) {
  if (b == 0) return x == -infinity ? not_a_number : limit_function(b, x, 1, {}) / b;
  if (Parameter{b}.is_pole() || b == -infinity || (x == -infinity && b <= 0.5)) return not_a_number;
  return limit_function(b, x, 1, {.weight = 1 / LongDouble{b}});
}

double careful_hyp0f1_b_derivative(double b, double x) {
  return limit_function({b, 1}, x, 0, {.is_derivative = true});
}

}  // namespace ndfn::math::hypergeometric
