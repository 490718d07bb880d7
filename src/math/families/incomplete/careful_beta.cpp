// The incomplete beta function I_x(a, b) and its complement, in the first region that applies. Each
// region has a mirror image, with a and b, and x and y = 1 - x, exchanged.
//
//   a < 1, x <= 1/2, b x < 2       log I by the power series (DLMF 8.17.7), which keeps 1 - I
//   a, b > 10^4, beside the mean   quadrature of the density
//   x below the mean               the even part of the continued fraction (8.17.22), written with
//                                  lambda so that it does not cancel (DiDonato and Morris, 1992)
#include "math/families/incomplete/careful_beta_tail.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::incomplete {
namespace {

// With both shapes under this, I stays too near b / (a + b) for its own value to place a root.
constexpr LongDouble plateau_shape = 0x1p-14L;

// log(x), where y = 1 - x has more digits if x is near 1.
LongDouble log_given_complement(LongDouble x, LongDouble y) {
  return x > 0.75L ? log1p(-y) : log(x);
}

template <class T>
T log_density_of(const BetaPoint<T>& point) {
  const auto [a, b, x, y, lambda] = point;
  if (lesser(value_of(a), value_of(b)) < stirling_shape) {
    return a * log_given_complement(x, y) + b * log_given_complement(y, x) - gamma::log_beta(a, b);
  }
  const T sum = a + b;
  const T errors = gamma::stirling_error(sum) - gamma::stirling_error(a) - gamma::stirling_error(b);
  return log_power_less_excess(a, x * sum / a, -lambda) +
         log_power_less_excess(b, y * sum / b, lambda) +
         (log(a * b / sum) / 2 - gamma::log_root_two_pi + errors);
}

// log(I) - log(Gamma(a + b) / Gamma(b)). With the sum from n = 1,
//
//   I = x^a / (a B(a, b)) (1 + a sum (1 - b)_n x^n / (n! (a + n)))
template <class T>
T beta_log_series(const BetaPoint<T>& point) {
  T power = 1;
  T sum = 0;
  for (int n = 1; n < most_terms; ++n) {
    power *= (n - point.b) * (point.x / n);
    const T term = power / (point.a + n);
    sum += term;
    if (is_negligible(term, sum)) break;
  }
  return point.a * log(point.x) - gamma::log_gamma_1p(point.a) + log1p(point.a * sum);
}

template <class T>
bool suits_beta_series(const BetaPoint<T>& point) {
  return value_of(point.a) < 1 && point.x <= point.y && value_of(point.b) * point.x < 2;
}

// I over the density is 1 / (d_0 + n_1 / (d_1 + n_2 / (d_2 + ...))), where
//
//   c_m = (a + m) / (a + 2 m + 1)
//   e_m = m x (b - m) / (a + 2 m - 1)
//   n_m = c_(m-1) (a + b + m - 1) x e_m
//   d_m = m + e_m + c_m (lambda + 1 + m (1 + y))
template <class T>
T beta_fraction(const BetaPoint<T>& point) {
  const T start = point.lambda + 1;
  T inverse = 1 / (point.a + 1);
  T c = point.a * inverse;
  return continued_fraction<T>(c * start, [&](LongDouble m) {
    const T e = m * point.x * (point.b - m) * inverse;
    const T numerator = c * (point.a + point.b + (m - 1)) * point.x * e;
    inverse = 1 / (point.a + (2 * m + 1));
    c = (point.a + m) * inverse;
    return Level<T>{numerator, m + e + c * (start + m * (1 + point.y))};
  });
}

// Where the series suits this point, or else x is below the mean.
template <class T>
Tail<T> oriented_beta_tail(const BetaPoint<T>& point) {
  const T log_density = log_density_of(point);
  if (suits_beta_series(point)) {
    return smaller_tail(log_density,
                        beta_log_series(point) + gamma::log_gamma_ratio(point.b, point.a));
  }
  const LongDouble shape = lesser(value_of(point.a), value_of(point.b));
  const bool is_central = shape > bell_shape && value_of(point.lambda) < std::sqrt(shape);
  return {Side::lower, log_density,
          is_central ? bell_ratio(Side::lower, point) : beta_fraction(point)};
}

template <class T>
Tail<T> beta_tail_of(const BetaPoint<T>& point) {
  const BetaPoint<T> mirror = mirrored(point);
  if (suits_beta_series(point) || (value_of(point.lambda) >= 0 && !suits_beta_series(mirror))) {
    return oriented_beta_tail(point);
  }
  Tail<T> tail = oriented_beta_tail(mirror);
  tail.side = opposite(tail.side);
  return tail;
}

// a - (a + b) x, of doubles. For x <= 1/2 it is rounded once where it cancels.
LongDouble exact_lambda(LongDouble a, LongDouble b, LongDouble x) {
  if (x > 0.5L) return -exact_lambda(b, a, 1 - x);
  const quad::Real place = x;
  return static_cast<LongDouble>((a - b * place) - a * place);
}

// (I - b / (a + b)) (a + b) / (a b), which is near log(x / y) on the plateau.
LongDouble plateau_offset(const BetaPoint<LongDouble>& point) {
  if (point.x > point.y) return -plateau_offset(mirrored(point));
  return expm1(beta_log_series(point) + gamma::log_gamma_ratio(1 + point.b, point.a)) / point.a;
}

LongDouble plateau_root(const Goal& goal, LongDouble a, LongDouble b) {
  if (goal.side == Side::upper) return -plateau_root({Side::lower, goal.mass}, b, a);
  const LongDouble offset = -exact_lambda(b, a, goal.mass) / (a * b);
  return find_root(offset + log(b / a), [&](LongDouble s) {
    const BetaPoint<LongDouble> point = beta_point_from_mode(a, b, s);
    const LongDouble derivative = exp(log_density_of(point)) * (a + b) / (a * b);
    return Residual{plateau_offset(point) - offset, derivative, point.lambda, 1};
  });
}

bool in_beta_domain(LongDouble a, LongDouble b, LongDouble x) {
  return a >= 0 && b >= 0 && x >= 0 && x <= 1 && !(a == b && (a == 0 || a == infinity));
}

LongDouble derivative_over_density_in(Part part, const BetaPoint<LongDouble>& point) {
  return part == Part::in_parameter ? beta_derivative_over_density(point)
                                    : -beta_derivative_over_density(mirrored(point));
}

}  // namespace

BetaPoint<LongDouble> beta_point_at(LongDouble a, LongDouble b, LongDouble x) {
  return {a, b, x, 1 - x, lesser(a, b) < bell_shape ? a * (1 - x) - b * x : exact_lambda(a, b, x)};
}

BetaPoint<LongDouble> beta_point_of_ratio(LongDouble a, LongDouble b, LongDouble f,
                                          LongDouble excess) {
  const LongDouble total = b + a * f;
  return {a, b, a * f / total, b / total, -a * (b / total * excess)};
}

BetaPoint<LongDouble> beta_point_from_mode(LongDouble a, LongDouble b, LongDouble s) {
  const LongDouble f = exp(s);
  return beta_point_of_ratio(a, b, f, lesser(a, b) < stirling_shape ? f - 1 : expm1(s));
}

LongDouble beta_log_density(const BetaPoint<LongDouble>& point) {
  return log_density_of(point);
}

// It is lambda u - (a + b) (log(1 + x e) - x u), with e = exp(u) - 1.
LongDouble beta_log_density_change(const BetaPoint<LongDouble>& point, LongDouble u) {
  if (point.x > point.y) return beta_log_density_change(mirrored(point), -u);
  const LongDouble e = expm1(u);
  const LongDouble e_less_u = std::fabs(u) < 0.5L ? -gamma::log1p_less_x(e) : e - u;
  return point.lambda * u -
         (point.a + point.b) * (gamma::log1p_less_x(point.x * e) + point.x * e_less_u);
}

Tail<LongDouble> beta_summed_tail(const BetaPoint<LongDouble>& point) {
  return beta_tail_of(point);
}

LongDouble beta_derivative_over_density(const BetaPoint<LongDouble>& point) {
  const auto [a, b, x, y, lambda] = point;
  return derivative_over_density(beta_tail_of<LongDual>({{a, 1}, b, x, y, {lambda, y}}));
}

LongDouble beta_root(const Goal& goal, LongDouble a, LongDouble b) {
  if (a < plateau_shape && b < plateau_shape) return plateau_root(goal, a, b);
  // I < (x / y)^a / (a B(a, b)), and likewise its complement.
  const LongDouble log_beta = gamma::log_beta(a, b);
  const LongDouble log_a = log(a);
  const LongDouble log_b = log(b);
  const LongDouble least = (goal.rough_log(Side::lower) + log_a + log_beta) / a + (log_b - log_a);
  const LongDouble most = (log_b - log_a) - (goal.rough_log(Side::upper) + log_b + log_beta) / b;
  return find_root(guess_root(goal, a, b, least, most), [&](LongDouble s) {
    const BetaPoint<LongDouble> point = beta_point_from_mode(a, b, s);
    return residual_of(goal, beta_tail_of(point), point.lambda, lesser(a, b));
  });
}

LongDouble beta_tail_at(Side side, Part part, const BetaPoint<LongDouble>& point) {
  if (point.x == 0) return tail_at_edge(side, part, Side::lower, edge_density(point.a, point.b));
  if (point.y == 0) return tail_at_edge(side, part, Side::upper, edge_density(point.b, point.a));
  if (part == Part::value) return beta_tail_of(point).mass(side);
  const LongDouble density = sign_of(side) * exp(log_density_of(point));
  return part == Part::in_variable ? density / (point.x * point.y)
                                   : density * derivative_over_density_in(part, point);
}

LongDouble beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x) {
  if (!in_beta_domain(a, b, x)) return not_a_number;
  return beta_tail_at(side, part, beta_point_at(finite_positive(a), finite_positive(b), x));
}

LongDouble log_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x) {
  if (!in_beta_domain(a, b, x)) return not_a_number;
  if (part == Part::value && (is_limit(a) || is_limit(b) || x == 0 || x == 1))
    return log(static_cast<double>(beta_tail(side, part, a, b, x)));
  const BetaPoint<LongDouble> point = beta_point_at(finite_positive(a), finite_positive(b), x);
  if (x == (side == Side::lower ? 1 : 0)) return beta_tail_at(side, part, point);
  if (x == 0 || x == 1) {  // where the tail starts as x^a / (a B(a, b)), or its mirror image
    if (part == Part::in_variable) return sign_of(side) * infinity;
    if ((part == Part::in_parameter) == (side == Side::lower)) return -infinity;
    return side == Side::lower ? gamma::digamma_difference(point.b, point.a)
                               : gamma::digamma_difference(point.a, point.b);
  }
  const Tail<LongDouble> tail = beta_tail_of(point);
  if (part == Part::value) return tail.log_mass(side);
  return sign_of(side) * tail.hazard(side) *
         (part == Part::in_variable ? 1 / (point.x * point.y)
                                    : derivative_over_density_in(part, point));
}

LongDouble beta_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p) {
  if (!in_beta_domain(a, b, p)) return not_a_number;
  a = finite_positive(a);
  b = finite_positive(b);
  const Goal goal(side, p);
  if (goal.mass == 0) {
    const LongDouble x = goal.side == Side::lower ? 0 : 1;
    if (part == Part::in_variable) return 1 / beta_tail(side, part, a, b, x);
    return part == Part::value ? x : 0;
  }
  const BetaPoint<LongDouble> point = beta_point_from_mode(a, b, beta_root(goal, a, b));
  if (part == Part::value) return point.x;
  const LongDouble jacobian = point.x * point.y;
  if (part == Part::in_variable) return sign_of(side) * jacobian * exp(-log_density_of(point));
  return -jacobian * derivative_over_density_in(part, point);
}

}  // namespace ndfn::math::incomplete
