// The derivative in x of a polynomial is a multiple of one of the next lower degree, whose
// parameters are higher by 1 (DLMF 18.9.15, 18.9.19, 18.9.23 and 18.9.25). These rules
// differentiate that.
#include "math/families/fallback/writing.hpp"
#include "math/families/polynomials/careful_methods.hpp"

namespace ndfn::math {
namespace polynomials::second {
namespace {

using namespace fallback;

bool is_solved_degree(LongDouble n) {
  return is_whole(n) && std::fabs(n) < 0x1p53L;
}

Result times(Result a, LongDouble factor) {
  return {factor == 0 && !std::isnan(a.factor) ? 0 : a.factor * factor, a.exponent};
}

Result plus(Result a, Result b) {
  if (a.factor == 0 || b.factor == 0) return a.factor == 0 ? b : a;
  const int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
  return {std::ldexp(a.factor, a.exponent - exponent) + std::ldexp(b.factor, b.exponent - exponent),
          exponent};
}

// The derivative in `part` of the derivative in x.
Result of_derivative(Kind kind, Part part, double n, LongDouble alpha, LongDouble beta,
                     LongDouble x) {
  if (!is_solved_degree(n) || std::isinf(alpha) || std::isinf(beta)) return unsolved_result;
  if (n <= 0) return {0};
  const bool is_jacobi = kind == Kind::jacobi;
  const auto lowered = [&](Part wanted) {
    return solve({kind, wanted, n - 1, alpha + 1, is_jacobi ? beta + 1 : 0, x});
  };
  if (kind == Kind::laguerre) return times(lowered(part), -1);
  const Result term = times(lowered(part), is_jacobi ? (alpha + beta + (n + 1)) / 2 : 2 * alpha);
  if (part == Part::in_variable) return term;
  return plus(term, times(lowered(Part::value), is_jacobi ? 0.5L : 2));
}

template <Kind K, Part P>
LongDouble of_one_parameter(double n, double alpha, double x) {
  return unscaled(of_derivative(K, P, n, alpha, 0, x));
}

template <Part P>
LongDouble of_jacobi(double n, double alpha, double beta, double x) {
  return unscaled(of_derivative(Kind::jacobi, P, n, alpha, beta, x));
}

// With s^2 = 1 - x^2, the second derivative of s^m C is
//
//   s^(m - 4) (s^4 C'' - 2 m x s^2 C' + m (m - 2 - (m - 1) s^2) C)
LongDouble of_associated(double m, double n, double x) {
  if (std::isnan(careful_lpmv(Part::value, m, n, x))) return not_a_number;
  const double degree = n < 0 ? -n - 1 : n;
  const LongDouble order = std::fabs(m);
  if (order > degree) return 0;
  const auto rest = static_cast<double>(degree - order);
  const LongDouble alpha = order + 0.5L;
  const Result c2 = of_derivative(Kind::gegenbauer, Part::in_variable, rest, alpha, 0, x);
  if (m == 0) return unscaled(c2);
  const Result c1 = solve({Kind::gegenbauer, Part::in_variable, rest, alpha, 0, x});
  const Result c = solve({Kind::gegenbauer, Part::value, rest, alpha, 0, x});
  const LongDouble square = (1.0L - x) * (1.0L + x);
  const LongDouble sine = std::sqrt(square);
  const Result inner = plus(times(c2, square), times(c1, -2 * order * x));
  const Result factor = associated_factor(m, degree, sine, 4);
  if (order == 2) return unscaled(factor * plus(inner, times(c, -2)));
  const Result sum =
      plus(times(inner, square), times(c, order * (order - 2 - (order - 1) * square)));
  return unscaled(factor * times(sum, order < 4 ? std::pow(sine, order - 4) : 1));
}

// Beside its zero at 0, a Gegenbauer kernel's error is relative only for such an x.
constexpr const char* not_subnormal = "not 0 < abs(x) < 1e-290";

// A step in n could round a fractional or huge degree to a good one.
SecondRules without_parameters() {
  const std::string whole = "solved = n == rint(n) and abs(n) < 2**53;";
  const auto hermite = [](std::string_view name, int factor) {
    return SecondRule{
        name, "x x",
        fmt::format(
            "solved = n == rint(n) and n >= 0 and (n <= 100000 or (isinf(x) and n < 2**53));"
            "where(solved, {}*n*(n - 1)*{}(max(n - 2, 0), x), nan)",
            factor, name)};
  };
  return {
      {"eval_legendre",
       "x x",
       whole + "degree = where(solved, where(n < 0, -n - 1, n), nan);"
               "gegenbauer_derivative(degree - 1, 1.5, x)",
       not_subnormal,
       path<of_one_parameter<Kind::gegenbauer, Part::in_variable>>,
       {"degree", "0.5", "x"}},
      {"eval_chebyt", "x x",
       whole + "where(solved, abs(n)*gegenbauer_derivative(abs(n) - 1, 1, x), nan)"},
      {"eval_chebyu", "x x",
       whole + "d = gegenbauer_derivative(where(n < 0, -n - 3, n - 1), 2, x);"
               "where(solved, where(n < 0, -2, 2)*d, nan)"},
      hermite("eval_hermite", 4),
      hermite("eval_hermitenorm", 1),
      {"eval_laguerre", "x x", whole + "where(solved, -genlaguerre_derivative(n - 1, 1, x), nan)"},
  };
}

SecondRules with_parameters() {
  using enum Kind;
  using enum Part;
  const std::string usual =
      "n == rint(n) and 0 <= n < 2**53 and abs(alpha) < 1e4 and abs(estimate) < 1e290";
  const std::string of_gegenbauer = usual + " and abs(alpha) > 1e-30 and " + not_subnormal;
  const std::string of_two = usual + " and abs(beta) < 1e4";
  const std::string jacobi_factor = "((alpha + 1) + (beta + 1) + (n - 1))/2*";
  const std::string lowered = "(n - 1, alpha + 1, beta + 1, x)";
  const auto jacobi_mixed = [&](std::string_view name) {
    return fmt::format("eval_jacobi{0}/2 + {1}jacobi_{2}_derivative{0}", lowered, jacobi_factor,
                       name);
  };
  // Legendre's equation (DLMF 14.2.2) cancels by 1 / (n^2 s) beside x = -1 and 1 for m = 0 and 2.
  const std::string associated =
      "s = (1 - x)*(1 + x); f = lpmv(m, n, x);"
      "(2*x*lpmv_derivative(m, n, x) - (n*(n + 1) - m*m/s)*f)/s";
  return {
      {"eval_genlaguerre", "x x", "-genlaguerre_derivative(n - 1, alpha + 1, x)", usual,
       path<of_one_parameter<laguerre, in_variable>>},
      {"eval_genlaguerre", "alpha x", "-genlaguerre_alpha_derivative(n - 1, alpha + 1, x)", usual,
       path<of_one_parameter<laguerre, in_parameter>>},
      {"eval_gegenbauer", "x x", "2*alpha*gegenbauer_derivative(n - 1, alpha + 1, x)",
       of_gegenbauer, path<of_one_parameter<gegenbauer, in_variable>>},
      {"eval_gegenbauer", "alpha x",
       "2*(eval_gegenbauer(n - 1, alpha + 1, x) +"
       "alpha*gegenbauer_alpha_derivative(n - 1, alpha + 1, x))",
       of_gegenbauer, path<of_one_parameter<gegenbauer, in_parameter>>},
      {"eval_jacobi", "x x", jacobi_factor + "jacobi_derivative" + lowered, of_two,
       path<of_jacobi<in_variable>>},
      {"eval_jacobi", "alpha x", jacobi_mixed("alpha"), of_two, path<of_jacobi<in_parameter>>},
      {"eval_jacobi", "beta x", jacobi_mixed("beta"), of_two, path<of_jacobi<in_second_parameter>>},
      {"lpmv", "x x", associated,
       "n > 1 and abs(m) <= 50 and n*n*s > 1/16 and " + sized({"f"}, 1e-200, 1e200),
       path<of_associated>},
  };
}

SecondRules rules() {
  SecondRules all = without_parameters();
  append(all, with_parameters());
  return all;
}

}  // namespace
}  // namespace polynomials::second

SecondRules polynomials_second_rules() {
  return polynomials::second::rules();
}

}  // namespace ndfn::math
