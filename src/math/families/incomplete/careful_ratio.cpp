// The F distribution, as the beta distribution in f = (b x) / (a y).
//
// At a fixed f it tends to a limit as a grows, so its derivative in a is far smaller than the two
// terms of the chain rule. There it is the integral of the density's own derivative instead, and
// far out in a tail the derivative of its series.
#include "math/families/incomplete/careful_beta_tail.hpp"

namespace ndfn::math::incomplete {
namespace {

// From here on, a derivative in a would cancel by more than long double can spare.
constexpr LongDouble large_shape = 0x1p16L;

// digamma(a + b) - digamma(a) - log(1 + b / a) for a large a, by DLMF 5.11.2.
LongDouble digamma_less_log(LongDouble a, LongDouble b) {
  const LongDouble u = 1 / a;
  const LongDouble v = 1 / (a + b);
  return b * u * v * (0.5L + (u + v) / 12);
}

// digamma(a + b) - digamma(a) - b / a, with a relative error beside its zeros at b = 0 and 1.
LongDouble digamma_less_ratio(LongDouble a, LongDouble b) {
  const LongDouble shift = b > 0.5L ? 1 : 0;
  const LongDouble from = a + shift;
  const LongDouble step = b - shift;
  const LongDouble shifted = from > large_shape
                                 ? digamma_less_log(from, step) + gamma::log1p_less_x(step / from)
                                 : gamma::digamma_difference(from, step) - step / from;
  return shifted - shift * step / (a * from);
}

// The upper tail is w^b F(a + b, b; b + 1; -w) / (b B(a, b)), with w = y / x. Its
// leading term does not depend on a where b is 1.
LongDouble derivative_by_series(LongDouble a, LongDouble b, LongDouble w) {
  LongDouble log_derivative = digamma_less_ratio(a, b);  // of each term in turn
  LongDouble term = 1;
  LongDouble sum = log_derivative / b;
  for (int n = 0; n < most_terms; ++n) {
    term *= -(a + b + n) * w / (n + 1);
    log_derivative -= (b + n) / (a * (a + b + n));
    const LongDouble part = term * log_derivative / (b + (n + 1));
    sum += part;
    if (is_negligible(part, sum) && is_negligible(term, LongDouble{1})) break;
  }
  return -sum * exp((a + b) * log1p(w));
}

// By quadrature over the tail in which the density falls at once, or soon. The derivative of the
// log of the density is digamma(a + b) - digamma(a) + log(x) + lambda / a, and its mean is 0.
LongDouble derivative_by_quadrature(const BetaPoint<LongDouble>& point, LongDouble s) {
  // The tail is 1 / b long, but for a tiny b the result depends on b exp(-s) alone.
  constexpr LongDouble least_b = 0x1p-100L;
  if (point.b < least_b) {
    const LongDouble place = lesser(s + log(least_b / point.b), farthest_root);
    return derivative_by_quadrature(beta_point_from_mode(point.a, least_b, place), place);
  }
  // Below this, a difference of two log densities would have too few digits.
  constexpr LongDouble least_log_density = -11000;
  const LongDouble start = beta_log_density(point);
  const LongDouble a = point.a;
  const LongDouble b = point.b;
  const LongDouble u = 1 / a;
  const LongDouble at_mode = digamma_less_log(a, b);
  const LongDouble sign = point.lambda > 1 ? 1 : -1;
  const LongDouble scale = 1 / (1 + std::fabs(point.lambda) + std::sqrt(lesser(a, b)));
  return sign * half_line_integral<LongDouble>(scale, [&](LongDouble t) {
           // Far out, the density goes as exp(-b s).
           const LongDouble place = s - sign * t;
           const LongDouble held = lesser(place, farthest_root);
           const BetaPoint<LongDouble> moved = beta_point_of_ratio(a, b, exp(held), expm1(held));
           return ExpScaled<LongDouble>{
               at_mode + u * log_power_less_excess(a, moved.x * (a + b) * u, -moved.lambda),
               start < least_log_density ? beta_log_density_change(point, -sign * t)
                                         : beta_log_density(moved) - start - b * (place - held)};
         });
}

// The lower tail's derivative in a shape at a fixed s = log(f), over the density.
LongDouble ratio_derivative_over_density(Part part, const BetaPoint<LongDouble>& point,
                                         LongDouble s) {
  if (part == Part::in_second_parameter)
    return -ratio_derivative_over_density(Part::in_parameter, mirrored(point), -s);
  const LongDouble w = point.y / point.x;
  if ((point.a + point.b + 1) * w < 0.125L) return derivative_by_series(point.a, point.b, w);
  if (point.a > large_shape * std::sqrt(1 + lesser(point.a, point.b))) {
    return derivative_by_quadrature(point, s);
  }
  return beta_derivative_over_density(point) + 1 / point.a;
}

}  // namespace

LongDouble ratio_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble f) {
  if (!(a > 0 && b > 0 && f >= 0)) return not_a_number;
  if (f == 0) return tail_at_edge(side, part, Side::lower, edge_density(a, 1));
  if (f == infinity) return tail_at_edge(side, part, Side::upper, 0);
  const BetaPoint<LongDouble> point =
      beta_point_of_ratio(finite_positive(a), finite_positive(b), f, f - 1);
  if (part == Part::value) return beta_tail_at(side, part, point);
  const LongDouble density = sign_of(side) * exp(beta_log_density(point));
  return part == Part::in_variable ? density / f
                                   : density * ratio_derivative_over_density(part, point, log(f));
}

LongDouble log_upper_ratio_tail(Part part, LongDouble a, LongDouble b, LongDouble f) {
  if (!(a > 0 && b > 0 && f >= 0)) return not_a_number;
  if (f == 0) return part == Part::value ? 0 : ratio_tail(Side::upper, part, a, b, f);
  a = finite_positive(a);
  if (f == infinity) {  // where the tail ends as (b / (a f))^b / (b B(a, b))
    if (part == Part::in_variable) return std::isinf(b) ? -a : 0;
    return part == Part::in_parameter ? digamma_less_ratio(a, finite_positive(b)) : -infinity;
  }
  const BetaPoint<LongDouble> point = beta_point_of_ratio(a, finite_positive(b), f, f - 1);
  const Tail<LongDouble> tail = beta_summed_tail(point);
  if (part == Part::value) return tail.log_mass(Side::upper);
  return -tail.hazard(Side::upper) *
         (part == Part::in_variable ? 1 / f : ratio_derivative_over_density(part, point, log(f)));
}

LongDouble ratio_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p) {
  if (!(a > 0 && b > 0 && p >= 0 && p <= 1)) return not_a_number;
  a = finite_positive(a);
  b = finite_positive(b);
  const Goal goal(side, p);
  if (goal.mass == 0) {
    const LongDouble f = goal.side == Side::lower ? 0 : infinity;
    if (part == Part::in_variable) return 1 / ratio_tail(side, part, a, b, f);
    return part == Part::value ? f : 0;
  }
  const LongDouble s = beta_root(goal, a, b);
  const LongDouble f = exp(s);
  if (part == Part::value) return f;
  const BetaPoint<LongDouble> point = beta_point_from_mode(a, b, s);
  if (part == Part::in_variable) return sign_of(side) * f * exp(-beta_log_density(point));
  return -f * ratio_derivative_over_density(part, point, s);
}

}  // namespace ndfn::math::incomplete
