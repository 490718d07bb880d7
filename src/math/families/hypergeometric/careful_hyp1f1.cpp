// Kummer's function M(a, b, x). The first of these whose error bound settles the result gives it,
// each at x and, by Kummer's transformation, at -x:
//
//   a bound, where the result underflows
//   the expansions for large x, large b and large a (careful_expansions.hpp)
//   the power series in long double
//   the power series in BigFloats, in the form with the smaller terms
//   in balls, the series in 1 / x, or the paths through the saddles of its integral
//
// The derivative in x is a M(a + 1, b + 1, x) / b (DLMF 13.3.15).
#include <array>

#include "math/families/hypergeometric/careful.hpp"
#include "math/families/hypergeometric/careful_expansions.hpp"
#include "math/families/hypergeometric/careful_shifted.hpp"
#include "math/families/summation/careful_saddles.hpp"
#include "math/families/summation/careful_series.hpp"

namespace ndfn::math::hypergeometric {
namespace {

constexpr LongDouble large_x = 60;

// For b > a > 0 and x < 0, M is the mean of e^(x t) over a beta distribution, and Jensen's
// inequality puts it under (1 - x / b)^-a.
bool underflows(const Kummer& m) {
  return m.x < 0 && m.a.high > 0 && m.b_less_a.high > 0 &&
         m.scale - (1 - 0x1p-50L) * m.a.high * std::log1p(-m.x / m.b.high) < -3000;
}

LongDouble log_of_error(const Approximation& a, const Goal& goal) {
  return std::log(goal.part_of(a.error)) + a.scale;
}

double of_polynomial_at_pole(const Kummer& m, const Goal& goal) {
  const Approximation rough = sum_in_long_double(m.series(), goal);
  if (const auto found = goal.settle(rough)) return *found;
  return sum_in_big_floats(m.series(), goal, rough).value_or(not_a_number);
}

double in_balls(const Kummer& m, const Goal& goal) {
  using namespace summation;
  using summation::operator*;
  const auto by = [&](auto kummer) -> Method {
    return [&m, &goal, kummer](const Effort& effort, const Ball& move) {
      const auto moved = [&](const Parameter& p) {
        return Ball(p.high) + p.low + move * p.derivative;
      };
      return kummer(moved(m.a), moved(m.b), m.x, effort) * Term{goal.weight, m.scale};
    };
  };
  const Methods methods{by(kummer_far_out), by(kummer_by_saddles)};
  if (!goal.is_derivative) return value_by(methods);
  if (m.b.derivative == 0) return derivative_by(methods, infinity, std::fabs(m.a.high));
  const LongDouble to_pole = m.b.high > 0 ? m.b.high : m.b.plus(-std::rint(m.b.high)).value;
  return derivative_by(methods, std::fabs(to_pole), std::fabs(m.b.high));
}

double at_finite_arguments(const Kummer& m, const Goal& goal) {
  // Neither the transformation nor the expansions hold there.
  if (m.b.is_pole()) return of_polynomial_at_pole(m, goal);
  const bool alternates = m.x < 0 && m.a.high * m.x < -2 * std::fabs(m.b.high);
  const std::array forms =
      alternates ? std::array{m.transformed(), m} : std::array{m, m.transformed()};
  if (std::fabs(m.x) > large_x) {
    if (underflows(forms[0]) || underflows(forms[1])) return 0;
    if (const auto found = goal.settle(at_large_x(m.x > 0 ? m : m.transformed()))) return *found;
    for (const Kummer& form : forms) {
      if (const auto found = goal.settle(at_large_b(form))) return *found;
    }
  }
  const auto [oscillation, amplitude] = at_large_a(m);
  if (const auto found = goal.settle(oscillation)) return *found;
  std::array<Approximation, 2> rough;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    rough[i] = sum_in_long_double(forms[i].series(), goal);
    if (const auto found = goal.settle(rough[i])) return *found;
  }
  const std::size_t best = log_of_error(rough[0], goal) <= log_of_error(rough[1], goal) ? 0 : 1;
  if (const auto found = sum_in_big_floats(forms[best].series(), goal, rough[best])) return *found;
  // Beside a zero that is too far out for the series, the error is small against the amplitude.
  const bool is_close = goal.settle({amplitude, oscillation.error}).has_value();
  return is_close ? goal.estimate(oscillation) : in_balls(m, goal);
}

// The limit of M as one argument grows, the others being finite.
LongDouble limit_of(const Kummer& m) {
  const LongDouble a = m.a.high;
  const LongDouble b = m.b.high;
  const LongDouble x = m.x;
  if (std::isinf(b)) return b > 0 && std::isfinite(a + x) ? 1 : not_a_number;
  if (std::isinf(a)) {
    if (a * x > 0) return sign_of_gamma(m.b) * infinity;
    return b > 0.5L && std::isfinite(x) ? 0 : not_a_number;
  }
  if (m.a.is_pole()) {
    // The leading term is (-x)^n / (b)_n.
    const LongDouble negative_factors = std::fmin(-a, std::fmax(0, std::ceil(-b)));
    return (is_odd(a) && x > 0) != is_odd(negative_factors) ? -infinity : infinity;
  }
  if (x > 0) return sign_of_gamma(m.b) * sign_of_gamma(m.a) * infinity;
  if (a > 0 || m.b_less_a.is_pole()) return 0;
  return sign_of_gamma(m.b) * sign_of_gamma(m.b_less_a) * infinity;
}

// Whether the series meets a pole in b before it ends.
bool meets_pole(const Parameter& a, const Parameter& b) {
  return b.is_pole() && !(a.is_pole() && a.high >= b.high);
}

}  // namespace

double kummer(LongDual a, LongDual b, double x, LongDouble shift, const Goal& goal) {
  if (std::isnan(a.value) || std::isnan(b.value) || std::isnan(x)) return not_a_number;
  const Kummer m{Parameter::sum(a.value, shift, a.derivative),
                 Parameter::sum(b.value, shift, b.derivative),
                 Parameter::sum(b.value, -a.value, b.derivative - a.derivative), x};
  if (x == 0 || (m.a.high == 0 && a.derivative == 0))
    return goal.estimate(Approximation::exactly(1));
  if (b.value == 0 && shift == 0) {
    // Beside b = 0, M is 1 + a x M(a + 1, 2, x) / b.
    if (goal.is_derivative) return not_a_number;
    const double residue = kummer(a, 1, x, 1, {});
    const LongDouble sign =
        a.value * x * std::copysign(1.0L, b.value) * std::copysign(1.0, residue);
    return residue == 0 || std::isnan(residue) ? not_a_number : sign > 0 ? infinity : -infinity;
  }
  if (meets_pole(m.a, m.b) || (m.b.is_pole() && a.derivative != 0)) return not_a_number;
  if (std::isfinite(a.value + b.value + x)) return at_finite_arguments(m, goal);
  const LongDouble limit = limit_of(m);
  if (goal.is_derivative) return std::isinf(b.value) && limit == 1 ? 0 : not_a_number;
  return static_cast<double>(goal.weight * limit);
}

double careful_hyp1f1(double a, double b, double x) {
  if (suits_few_terms(a) && suits_few_terms(b) && x >= 0 && x < few_terms_limit)
    return static_cast<double>(sum_of_few_terms(b, [&](LongDouble k) { return (a + k) * x; }));
  return kummer(a, b, x, 0, {});
}

double careful_hyp1f1_derivative(double a, double b, double x) {
  if (a == 0) return std::isnan(b) || std::isnan(x) ? not_a_number : 0;
  if (meets_pole({a}, {b}) && b != 0) return not_a_number;
  const bool is_ordinary = b != 0 && std::isfinite(LongDouble{a} + b + x);
  if (!is_ordinary && std::isnan(careful_hyp1f1(a, b, x))) return not_a_number;
  if (b == 0 || std::isinf(a)) return a / b * kummer(a, b, x, 1, {});
  return kummer(a, b, x, 1, {.weight = LongDouble{a} / b});
}

double careful_hyp1f1_a_derivative(double a, double b, double x) {
  return kummer({a, 1}, b, x, 0, {.is_derivative = true});
}

double careful_hyp1f1_b_derivative(double a, double b, double x) {
  return kummer(a, {b, 1}, x, 0, {.is_derivative = true});
}

}  // namespace ndfn::math::hypergeometric
