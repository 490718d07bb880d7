// The choice of a method. Parameters are ordinary if the weight is integrable and none is over 1e6.
//
//   Chebyshev                                  a power of x + i sqrt(1 - x^2), in 113 bits
//   ordinary parameters, n <= 100,000          careful_recurrence.cpp
//   higher n, Jacobi forms, parameters to 50   careful_expansion.cpp
//   other parameters, or beside a zero         careful_precise.cpp, for a form's degree up to 500
//   an infinite argument                       careful_precise.cpp, at a point beyond every zero
#include "math/families/polynomials/careful.hpp"

#include <cstdint>
#include <initializer_list>

#include "math/families/polynomials/careful_methods.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::polynomials {
namespace {

// From here on, a double cannot tell one degree from the next.
constexpr double degree_limit = 0x1p53;
// The time of these two methods is proportional to the degree, and an element may take 10 ms.
constexpr double recurrence_limit = 100'000;
constexpr double ball_limit = 500;

constexpr double ordinary_limit = 1e6;
constexpr double expansion_limit = 50.5;
// There a polynomial of double parameters overflows, unless it is constant.
constexpr LongDouble beyond_zeros = 0x1p6000L;

bool is_degree(double n) {
  return std::fabs(n) < degree_limit && n == std::rint(n);
}

double nearest_double(Result a) {
  return static_cast<double>(unscaled(a));
}

LongDouble made_finite(LongDouble x) {
  return std::isinf(x) ? std::copysign(beyond_zeros, x) : x;
}

// T_n(x) and U_(n-1)(x) for n >= 0, by repeated squaring in (x + sqrt(d))^n = T_n + U_(n-1)
// sqrt(d), where d = x^2 - 1. The error grows as n.
Pair<double> chebyshev_pair(double n, double x) {
  const quad::Real size = made_finite(std::fabs(x));
  const quad::Real d = (size - 1) * (size + 1);
  const auto bits = static_cast<std::uint64_t>(n);
  quad::Real t = 1;
  quad::Real u = 0;
  for (int place = n == 0 ? -1 : std::ilogb(n); place >= 0; --place) {
    const Pair<quad::Real> square{t * t + d * u * u, 2 * t * u};
    const bool is_set = ((bits >> place) & 1) != 0;
    t = is_set ? size * square.first + d * square.second : square.first;
    u = is_set ? square.first + size * square.second : square.second;
  }
  const double sign = std::signbit(x) ? -1 : 1;
  return {static_cast<double>(t) * (is_odd(n) ? sign : 1),
          static_cast<double>(u) * (is_odd(n) ? 1 : sign)};
}

bool has_parameters_up_to(const Problem& p, LongDouble limit) {
  return p.alpha > (p.kind == Kind::gegenbauer ? -0.5 : -1) && p.beta > -1 && p.alpha <= limit &&
         p.beta <= limit;
}

bool suits_balls(const Problem& p) {
  return p.n <= (p.is_halved() ? 2 * ball_limit : ball_limit);
}

bool suits_expansion(const Problem& p) {
  return !p.is_confluent() && !is_in_a_parameter(p.part) &&
         has_parameters_up_to(p, expansion_limit);
}

Result at_infinity(Problem p) {
  if (!suits_balls(p)) {
    // The leading coefficient must have one sign at all degrees, so that only parity counts.
    const bool falls = p.kind == Kind::gegenbauer && p.part == Part::in_parameter && p.alpha < 0;
    if (falls || !has_parameters_up_to(p, ordinary_limit)) return unsolved_result;
    p.n = is_odd(p.n) ? 3 : 2;
  }
  return in_balls(
      {p.kind, p.part, p.n, made_finite(p.alpha), made_finite(p.beta), made_finite(p.x)});
}

Result at_high_degree(const Problem& p) {
  return p.n <= recurrence_limit ? by_recurrence(p).result : by_expansion(p);
}

// A Jacobi polynomial of odd degree is odd in x and alpha - beta together, and so linear where both
// are tiny. Evaluating it further out keeps the relative error small.
Result jacobi_at_high_degree(Problem p) {
  constexpr LongDouble linear_limit = 0x1p-17L;
  const LongDouble mean = (p.alpha + p.beta) / 2;
  const LongDouble half_difference = (p.alpha - p.beta) / 2;
  const LongDouble phase =
      std::fabs(half_difference) + std::fabs(p.x) * std::sqrt(p.n * (p.n + 2 * mean + 1));
  const bool odd = is_odd(p.n) != (p.part == Part::in_variable);
  const bool is_inside = mean > 2 * linear_limit - 1;
  if (!odd || is_in_a_parameter(p.part) || phase >= linear_limit || !is_inside) {
    return at_high_degree(p);
  }
  if (half_difference == 0) {
    // The other of the polynomial and its derivative peaks at 0, where nothing cancels
    // (DLMF 18.8.1). That equation gives the first two terms of Taylor's series.
    const bool is_derivative = p.part == Part::in_variable;
    Result peak = at_high_degree(
        {p.kind, is_derivative ? Part::value : Part::in_variable, p.n, mean, mean, 0});
    const LongDouble eigenvalue = p.n * (p.n + 2 * mean + 1);
    const LongDouble cubic_coefficient = eigenvalue - (is_derivative ? 4 * mean + 6 : 2 * mean + 2);
    return peak *=
           (is_derivative ? -eigenvalue : 1) * p.x * (1 - cubic_coefficient * p.x * p.x / 6);
  }
  const LongDouble reduction = phase / linear_limit;
  if (reduction > 0) {
    p = {p.kind,
         p.part,
         p.n,
         mean + half_difference / reduction,
         mean - half_difference / reduction,
         p.x / reduction};
  }
  Result result = at_high_degree(p);
  return result *= reduction;
}

double hermite_of(Kind kind, double n, double x) {
  return n < 0 ? not_a_number : nearest_double(solve({kind, Part::value, n, 0, 0, x}));
}

// P_(-n-1) is P_n.
double legendre_degree(double n) {
  return !is_degree(n) ? not_a_number : n < 0 ? -n - 1 : n;
}

}  // namespace

Result solve(const Problem& p) {
  if (!is_degree(p.n) || std::isnan(p.alpha) || std::isnan(p.beta) || std::isnan(p.x)) {
    return unsolved_result;
  }
  if (p.n <= 0) return {p.n == 0 && p.part == Part::value ? 1.0L : 0.0L};
  int infinities = 0;
  for (const LongDouble argument : {p.alpha, p.beta, p.x})
    infinities += std::isinf(argument) ? 1 : 0;
  if (infinities > 0) return infinities == 1 ? at_infinity(p) : unsolved_result;

  if (!has_parameters_up_to(p, ordinary_limit)) {
    return suits_balls(p) ? in_balls(p) : unsolved_result;
  }
  if (p.n > recurrence_limit && !suits_expansion(p)) return unsolved_result;
  if (!suits_balls(p)) return p.kind == Kind::jacobi ? jacobi_at_high_degree(p) : at_high_degree(p);
  const Recurred recurred = by_recurrence(p);
  return recurred.is_beside_zero ? in_balls(p) : recurred.result;
}

Result associated_factor(double m, LongDouble n, LongDouble sine, int lowered) {
  const auto order = static_cast<int>(std::fabs(m));
  Result factor;
  for (int k = 0; k < order; ++k) {
    const LongDouble term = (2 * k + 1) * (k < lowered ? 1 : sine);
    const LongDouble skipped = n - order + 2 * k;
    factor *= m > 0 ? -term : term / ((skipped + 1) * (skipped + 2));
  }
  return factor;
}

double careful_chebyt(double n, double x) {
  if (!is_degree(n) || std::isnan(x)) return not_a_number;
  return chebyshev_pair(std::fabs(n), x).first;
}

double careful_chebyu(double n, double x) {
  if (!is_degree(n) || std::isnan(x)) return not_a_number;
  if (n == -1) return 0;
  return n < 0 ? -chebyshev_pair(-n - 1, x).second : chebyshev_pair(n + 1, x).second;
}

double careful_legendre(double n, double x) {
  return careful_gegenbauer(Part::value, legendre_degree(n), 0.5, x);
}

double careful_hermite(double n, double x) {
  return hermite_of(Kind::hermite, n, x);
}

double careful_hermitenorm(double n, double x) {
  return hermite_of(Kind::hermite_norm, n, x);
}

double careful_laguerre(double n, double x) {
  return careful_genlaguerre(Part::value, n, 0, x);
}

double careful_genlaguerre(Part part, double n, double alpha, double x) {
  return nearest_double(solve({Kind::laguerre, part, n, alpha, 0, x}));
}

double careful_gegenbauer(Part part, double n, double alpha, double x) {
  const double result = nearest_double(solve({Kind::gegenbauer, part, n, alpha, 0, x}));
  return alpha == 0 && result == 0 ? 0 : result;
}

double careful_jacobi(Part part, double n, double alpha, double beta, double x) {
  return nearest_double(solve({Kind::jacobi, part, n, alpha, beta, x}));
}

double careful_lpmv(Part part, double m, double n, double x) {
  const double degree = legendre_degree(n);
  if (m == 0) return careful_gegenbauer(part, degree, 0.5, x);
  if (!is_whole(m) || !(m >= -degree) || !(std::fabs(x) <= 1)) return not_a_number;
  if (m > degree) return 0;
  const double order = std::fabs(m);
  if (degree > recurrence_limit && order > expansion_limit) return not_a_number;

  const auto gegenbauer = [&](Part wanted) {
    return solve({Kind::gegenbauer, wanted, degree - order, order + 0.5, 0, x});
  };
  const LongDouble square = (1 - LongDouble{x}) * (1 + LongDouble{x});
  const LongDouble sine = std::sqrt(square);
  Result c = gegenbauer(Part::value);
  if (part == Part::in_variable) {
    // The derivative of sine^m C is sine^(m - 2) (sine^2 C' - m x C).
    const Result derivative = gegenbauer(Part::in_variable);
    const int exponent = c.exponent > derivative.exponent ? c.exponent : derivative.exponent;
    const LongDouble sum = square * std::ldexp(derivative.factor, derivative.exponent - exponent) -
                           LongDouble{order} * x * std::ldexp(c.factor, c.exponent - exponent);
    c = {order == 1 ? sum / sine : sum, exponent};
  }
  const Result factor = associated_factor(m, degree, sine, part == Part::in_variable ? 2 : 0);
  return nearest_double(factor * c);
}

}  // namespace ndfn::math::polynomials
