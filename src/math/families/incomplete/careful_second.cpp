// The identities are those of law_rules.hpp. Here a slope is multiplied by x, or by x (1 - x) for
// the beta distribution, and a quantile's derivatives are those of its logarithm or its logit.
#include "math/families/incomplete/careful_second.hpp"

#include "math/families/fallback/limits.hpp"
#include "math/families/incomplete/careful_beta_tail.hpp"

namespace ndfn::math::incomplete::second {
namespace {

// From this shape on, a slope needs the distance lambda from the mean.
constexpr LongDouble peaked_shape = 0x1p20L;
// The terms of a quantile's mixed derivative cancel by the root of the lesser shape.
constexpr LongDouble cancelling_shape = 0x1p40L;
// Eight deviations from the mean, and at x > 2, the fractions are then within 2^-64.
constexpr int fraction_levels = 160;

// log(quotient), where that is 1 + excess.
LongDouble log_of(LongDouble quotient, LongDouble excess) {
  return std::fabs(excess) < 0.5L ? std::log1p(excess) : std::log(quotient);
}

// digamma(a + b) - digamma(a) - log(1 + b / a), for a large a by DLMF 5.11.2. b may be infinite.
LongDouble digamma_excess(LongDouble a, LongDouble b) {
  const LongDouble growth = std::log1p(b / a);
  if (a < stirling_shape) {
    return std::isinf(b) ? std::log(a) - gamma::digamma(a)
                         : gamma::digamma_difference(a, b) - growth;
  }
  const auto fall = [&](int k) { return -std::expm1(-k * growth) / std::pow(a, k); };
  return fall(1) / 2 + fall(2) / 12 - fall(4) / 120 + fall(6) / 252;
}

BetaPoint<LongDouble> with_first_shape(Part part, const BetaPoint<LongDouble>& at) {
  return part == Part::in_parameter ? at : mirrored(at);
}

LongDouble ratio_score_in_a(const BetaPoint<LongDouble>& at) {
  return log_power_less_excess(1.0L, at.x * (at.a + at.b) / at.a, -at.lambda / at.a) +
         digamma_excess(at.a, at.b);
}

// At x = 0, of a lower tail that starts as x^a, and whose second derivative is known for a = 1
// and 2.
LongDouble at_start(Part part, LongDouble a, LongDouble at_one, LongDouble at_two) {
  if (part != Part::in_variable) return a > 1 ? 0 : not_a_number;
  return a == 1 ? at_one : a == 2 ? at_two : fallback::power_at_zero(1, a);
}

// Far in a tail, x times the hazard is |a - x| plus a continued fraction, which gives the
// difference from the slope without cancellation (DLMF 8.9.2, and the equivalent of 8.9.1).
LongDouble log_tail_by_fraction(Side side, Part part, LongDouble shape, LongDouble x) {
  const LongDual a(shape, 1);
  const bool is_upper = side == Side::upper;
  const LongDual distance = is_upper ? x - a : a - x;
  LongDual rest = 0;
  for (int m = fraction_levels; m > 0; --m) {
    rest = is_upper ? m * (a - m) / (distance + (2 * m + 1) + rest) : m * x / (distance + m + rest);
  }
  if (part == Part::in_parameter) return (1 + sign_of(side) * rest.derivative) / x;
  return is_upper ? -(distance.value + 1 + rest.value) * rest.value / (x * x)
                  : -(distance.value + rest.value) * (1 + rest.value) / (x * x);
}

}  // namespace

LongDouble gamma_slope(const GammaPoint<LongDouble>& at) {
  return at.a < peaked_shape ? (at.a - 1) - at.x : at.lambda - 1;
}

LongDouble gamma_score(const GammaPoint<LongDouble>& at) {
  return log_of(at.x / at.a, -at.lambda / at.a) + digamma_excess(at.a, infinity);
}

LongDouble beta_slope(const BetaPoint<LongDouble>& at) {
  if (lesser(at.a, at.b) < peaked_shape) return (at.a - 1) * at.y - (at.b - 1) * at.x;
  return at.lambda + (at.x - at.y);
}

LongDouble beta_score(const BetaPoint<LongDouble>& at) {
  return log_of(at.x * (at.a + at.b) / at.a, -at.lambda / at.a) + digamma_excess(at.a, at.b);
}

LongDouble ratio_slope(const BetaPoint<LongDouble>& at) {
  if (lesser(at.a, at.b) < peaked_shape) return (at.a - 1) * at.y - (at.b + 1) * at.x;
  return at.lambda - 1;
}

LongDouble of_gamma_tail(Side side, Part part, LongDouble a, LongDouble x) {
  const LongDouble d = gamma_tail(side, Part::in_variable, a, x);
  if (std::isnan(d)) return d;
  if (x == 0) return sign_of(side) * at_start(part, a, -1, 1);
  if (d == 0) return 0;
  const GammaPoint<LongDouble> at{finite_positive(a), x, a - x};
  return d * (part == Part::in_variable ? gamma_slope(at) / x : gamma_score(at));
}

LongDouble of_log_gamma_tail(Side side, Part part, LongDouble a, LongDouble x) {
  if (!(a > 0 && x >= 0) || std::isinf(a)) return not_a_number;
  if (std::isinf(x)) return 0;
  if (x == 0) {
    if (side == Side::upper) return -at_start(part, a, 0, 1);
    return part == Part::in_variable ? -infinity : infinity;
  }
  if (sign_of(side) * (a - x) > 8 * std::sqrt(a) + 2) return log_tail_by_fraction(side, part, a, x);
  // The two scores share a pole at a = 0. Under this shape the result is linear in a, to 2^-36.
  const LongDouble least = 0x1p-18L / (1 + std::fabs(std::log(x)));
  if (side == Side::upper && part == Part::in_parameter && a < least) {
    const LongDouble start = of_log_gamma_tail(side, part, least, x);
    return start + (of_log_gamma_tail(side, part, 2 * least, x) - start) * (a / least - 1);
  }
  const GammaPoint<LongDouble> at{a, x, a - x};
  const LongDouble h = log_gamma_tail(side, Part::in_variable, a, x);
  if (part == Part::in_parameter) return h * (gamma_score(at) - log_gamma_tail(side, part, a, x));
  return a == 1 && side == Side::upper ? 0 : h * (gamma_slope(at) / x - h);
}

LongDouble of_gamma_quantile(Side side, Part part, LongDouble a, LongDouble p) {
  if (!(a > 0 && p > 0 && p < 1) || std::isinf(a)) return not_a_number;
  const LongDouble d = gamma_quantile(side, Part::in_variable, a, p);
  if (d == 0) return 0;
  const GammaPoint<LongDouble> at = gamma_quantile_point(side, a, p);
  if (part == Part::in_variable) return -gamma_slope(at) * (d / at.x) * d;
  // With the normal quantile z, x = a + z sqrt(a) + (z^2 - 1) / 3 + O(z^3 / sqrt(a)).
  if (a > cancelling_shape) return d / (2 * a - 4 * at.lambda / 3);
  return -d * (gamma_score(at) + gamma_slope(at) * gamma_quantile(side, part, a, p) / at.x);
}

LongDouble of_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x) {
  const LongDouble d = beta_tail(side, Part::in_variable, a, b, x);
  if (std::isnan(d)) return d;
  if (x == 0) return sign_of(side) * at_start(part, a, b * (1 - b), b * (b + 1));
  if (x == 1) return -sign_of(side) * at_start(part, b, a * (1 - a), a * (a + 1));
  if (d == 0) return 0;
  const BetaPoint<LongDouble> at = beta_point_at(finite_positive(a), finite_positive(b), x);
  return d * (part == Part::in_variable ? beta_slope(at) / (at.x * at.y)
                                        : beta_score(with_first_shape(part, at)));
}

LongDouble of_beta_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p) {
  if (!(a > 0 && b > 0 && p > 0 && p < 1) || is_limit(a) || is_limit(b)) return not_a_number;
  const BetaPoint<LongDouble> at = beta_point_from_mode(a, b, beta_root(Goal(side, p), a, b));
  const LongDouble rate = sign_of(side) * exp(-beta_log_density(at));
  const LongDouble d = at.x * at.y * rate;
  if (part == Part::in_variable) return -beta_slope(at) * rate * d;
  if (lesser(a, b) > cancelling_shape) return not_a_number;
  const BetaPoint<LongDouble> turned = with_first_shape(part, at);
  return -d * (beta_score(turned) - beta_slope(turned) * beta_derivative_over_density(turned));
}

LongDouble ratio_score(Part part, LongDouble a, LongDouble b, LongDouble f) {
  return ratio_score_in_a(with_first_shape(
      part, beta_point_of_ratio(finite_positive(a), finite_positive(b), f, f - 1)));
}

LongDouble of_ratio_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble f) {
  const LongDouble d = ratio_tail(side, Part::in_variable, a, b, f);
  if (std::isnan(d)) return d;
  if (f == 0) return sign_of(side) * at_start(part, a, -1 - 1 / b, 4 + 4 / b);
  if (d == 0) return 0;
  if (part != Part::in_variable) return d * ratio_score(part, a, b, f);
  return d * ratio_slope(beta_point_of_ratio(finite_positive(a), finite_positive(b), f, f - 1)) / f;
}

LongDouble of_ratio_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p) {
  if (!(a > 0 && b > 0 && p > 0 && p < 1)) return not_a_number;
  a = finite_positive(a);
  b = finite_positive(b);
  const LongDouble s = beta_root(Goal(side, p), a, b);
  const BetaPoint<LongDouble> at = beta_point_from_mode(a, b, s);
  const LongDouble f = exp(s);
  const LongDouble rate = sign_of(side) * exp(-beta_log_density(at));
  if (part == Part::in_variable) return -ratio_slope(at) * rate * rate * f;
  if (lesser(a, b) > cancelling_shape) return not_a_number;
  return -rate * (f * ratio_score_in_a(with_first_shape(part, at)) +
                  ratio_slope(at) * ratio_quantile(side, part, a, b, p));
}

}  // namespace ndfn::math::incomplete::second
