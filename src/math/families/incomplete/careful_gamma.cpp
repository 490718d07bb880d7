// The incomplete gamma functions P(a, x) and Q(a, x), in the first region that applies:
//
//   a < 1/4, x < 2           log P by the alternating series (DLMF 8.7.3), which keeps a tiny Q
//   a > 10^4, x within 10%   quadrature of the density
//   x < max(a, 2)            P by the series of positive terms (8.7.1)
//   elsewhere                Q by the even part of Legendre's continued fraction (8.9.2)
#include "math/families/incomplete/careful_root.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::incomplete {
namespace {

constexpr LongDouble gamma_series_end = 2;

// Of x^a exp(-x) / Gamma(a).
template <class T>
T gamma_log_density(const GammaPoint<T>& point) {
  const auto [a, x, lambda] = point;
  if (value_of(a) < stirling_shape) return a * log(x) - x - gamma::log_gamma(a);
  return log_power_less_excess(a, x / a, -lambda) +
         (log(a) / 2 - gamma::log_root_two_pi - gamma::stirling_error(a));
}

// log(P), where P = x^a / Gamma(a + 1) (1 + a sum (-x)^n / (n! (a + n))), from n = 1.
template <class T>
T gamma_log_lower(T a, LongDouble x) {
  LongDouble power = 1;
  T sum = 0;
  for (int n = 1; n < most_terms; ++n) {
    power *= -x / n;
    const T term = power / (a + n);
    sum += term;
    if (is_negligible(term, sum)) break;
  }
  return a * log(x) - gamma::log_gamma_1p(a) + log1p(a * sum);
}

// P over the density is the sum of x^n / (a (a + 1) ... (a + n)), from n = 0.
template <class T>
T gamma_lower_ratio(T a, LongDouble x) {
  T term = 1 / a;
  T sum = term;
  for (int n = 1; n < most_terms && !is_negligible(term, sum); ++n) {
    term *= x / (a + n);
    sum += term;
  }
  return sum;
}

template <class T>
Tail<T> gamma_tail_of(const GammaPoint<T>& point) {
  const T log_density = gamma_log_density(point);
  const LongDouble shape = value_of(point.a);
  const LongDouble lambda = value_of(point.lambda);
  if (shape < 0.25L && point.x < gamma_series_end) {
    return smaller_tail(log_density, gamma_log_lower(point.a, point.x));
  }
  const Side side = lambda > 0 || point.x < gamma_series_end ? Side::lower : Side::upper;
  if (shape > bell_shape && std::fabs(lambda) < shape / 10) {
    return {side, log_density, bell_ratio<T>(side, {point.a, 0, 0, 1, point.lambda})};
  }
  if (side == Side::lower) return {side, log_density, gamma_lower_ratio(point.a, point.x)};
  const auto level_at = [&](LongDouble m) {
    return Level<T>{m * (point.a - m), (2 * m + 1) - point.lambda};
  };
  return {side, log_density, continued_fraction<T>(1 - point.lambda, level_at)};
}

Tail<LongDual> gamma_tail_in_a(const GammaPoint<LongDouble>& point) {
  return gamma_tail_of<LongDual>({{point.a, 1}, point.x, {point.lambda, 1}});
}

bool in_gamma_domain(LongDouble a, LongDouble x) {
  return a >= 0 && x >= 0 && !(a == x && (a == 0 || a == infinity));
}

GammaPoint<LongDouble> gamma_point(LongDouble a, LongDouble x) {
  const LongDouble shape = finite_positive(a);
  const LongDouble place = x == 0 ? 0 : finite_positive(x);
  return {shape, place, shape - place};
}

GammaPoint<LongDouble> gamma_point_from_mode(LongDouble a, LongDouble s) {
  const LongDouble x = a * exp(s);
  return {a, x, a < stirling_shape ? a - x : -a * expm1(s)};
}

LongDouble gamma_root(const Goal& goal, LongDouble a) {
  // P(a, x) < x^a / Gamma(a + 1).
  const LongDouble least = (goal.rough_log(Side::lower) + gamma::log_gamma_1p(a)) / a - log(a);
  return find_root(guess_root(goal, a, boundless, least, infinity), [&](LongDouble s) {
    const GammaPoint<LongDouble> point = gamma_point_from_mode(a, s);
    return residual_of(goal, gamma_tail_of(point), point.lambda, a);
  });
}

}  // namespace

Tail<LongDouble> gamma_summed_tail(const GammaPoint<LongDouble>& point) {
  return gamma_tail_of(point);
}

LongDouble gamma_tail_at(Side side, Part part, const GammaPoint<LongDouble>& point) {
  if (point.x == 0) return tail_at_edge(side, part, Side::lower, edge_density(point.a, 1));
  if (part == Part::value) return gamma_tail_of(point).mass(side);
  if (part == Part::in_parameter) return gamma_tail_in_a(point).mass(side).derivative;
  return sign_of(side) * exp(gamma_log_density(point)) / point.x;
}

LongDouble gamma_tail(Side side, Part part, LongDouble a, LongDouble x) {
  return in_gamma_domain(a, x) ? gamma_tail_at(side, part, gamma_point(a, x)) : not_a_number;
}

LongDouble log_gamma_tail(Side side, Part part, LongDouble a, LongDouble x) {
  if (!in_gamma_domain(a, x)) return not_a_number;
  const GammaPoint<LongDouble> point = gamma_point(a, x);
  const bool is_empty = side == Side::lower ? x == 0 || a == infinity : a == 0 || x == infinity;
  if (is_empty && part == Part::value) return -infinity;
  if (is_empty && part == Part::in_parameter) return -sign_of(side) * infinity;
  if (x == 0) {
    if (side == Side::lower) return infinity;
    return part == Part::in_variable ? -edge_density(a, 1) : 0;
  }
  if (part == Part::value) return gamma_tail_of(point).log_mass(side);
  if (part == Part::in_parameter) return gamma_tail_in_a(point).log_mass(side).derivative;
  return sign_of(side) * gamma_tail_of(point).hazard(side) / point.x;
}

GammaPoint<LongDouble> gamma_point_of_product(LongDouble a, LongDouble rate, LongDouble variable) {
  GammaPoint<LongDouble> point = gamma_point(a, rate * variable);
  if (std::isfinite(rate * variable))
    point.lambda = static_cast<LongDouble>(point.a - static_cast<quad::Real>(rate) * variable);
  return point;
}

GammaPoint<LongDouble> gamma_quantile_point(Side side, LongDouble a, LongDouble p) {
  return gamma_point_from_mode(a, gamma_root(Goal(side, p), a));
}

LongDouble gamma_quantile(Side side, Part part, LongDouble a, LongDouble p) {
  if (!(a >= 0 && p >= 0 && p <= 1)) return not_a_number;
  a = finite_positive(a);
  const Goal goal(side, p);
  if (goal.mass == 0) {
    const LongDouble x = goal.side == Side::lower ? 0 : infinity;
    if (part == Part::in_variable) return sign_of(side) * (x == 0 ? 1 / edge_density(a, 1) : x);
    return part == Part::value ? x : 0;
  }
  const GammaPoint<LongDouble> point = gamma_quantile_point(side, a, p);
  if (part == Part::value) return point.x;
  if (part == Part::in_parameter) return -point.x * derivative_over_density(gamma_tail_in_a(point));
  return sign_of(side) * point.x * exp(-gamma_log_density(point));
}

}  // namespace ndfn::math::incomplete
