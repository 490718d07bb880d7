#include "math/families.hpp"
#include "math/families/polynomials/careful.hpp"
#include "math/families/polynomials/kernel_list.hpp"

namespace ndfn::math {
namespace polynomials {
namespace {

template <auto F, Part P>
double of_three(const double* args) {
  return F(P, args[0], args[1], args[2]);
}

template <Part P>
double of_jacobi(const double* args) {
  return careful_jacobi(P, args[0], args[1], args[2], args[3]);
}

constexpr Argument degree_n{"n", 0, 20, true};
constexpr Argument interval_x{"x", -1, 1};
constexpr Argument hermite_x{"x", -5, 5};
constexpr Argument laguerre_x{"x", 0, 20};
constexpr Argument weight_alpha = parameter("alpha", 0, 5);
constexpr Argument weight_beta = parameter("beta", 0, 5);
constexpr Argument gegenbauer_alpha = parameter("alpha", 0.5, 5);
constexpr Argument order_m{"m", 0, 4, true};
constexpr Argument associated_n{"n", 4, 20, true};

constexpr std::string_view peak = "Among the zeros, the neighbouring peak.";
constexpr std::string_view whole_degree_note = "SciPy also takes a fractional n.";

std::vector<Function> without_parameters() {
  constexpr std::string_view any_degree = "Whole n and any x.";
  constexpr std::string_view past_doubles = "|n| >= 2^53.";
  constexpr std::string_view hermite_domain = "Whole n >= 0 and any x.";
  constexpr std::string_view hermite_values = "An infinity on overflow; NaN for n < 0.";
  constexpr std::string_view hermite_unsolved = "n > 100,000 at finite x, and n >= 2^53.";
  // A step in n could round a fractional or huge degree to a good one.
  constexpr std::string_view legendre_derivative =
      "derivative = gegenbauer_derivative(where(n < 0, -n - 1, n), 0.5, x);"
      "where(n == rint(n) and abs(n) < 2**53, derivative, nan)";
  constexpr std::string_view chebyt_derivative =
      "where(n == rint(n) and abs(n) < 2**53, abs(n)*eval_chebyu(abs(abs(n) - 1)*(n != 0), x), "
      "nan)";
  constexpr std::string_view chebyu_derivative =
      "derivative = gegenbauer_derivative(where(n < 0, -n - 2, n), 1, x);"
      "where(n == rint(n) and abs(n) < 2**53, where(n < -2, -derivative, derivative), nan)";
  constexpr std::string_view hermite_derivative =
      "solved = n == rint(n) and n >= 0 and (n <= 100000 or (isinf(x) and n < 2**53));"
      "where(solved, 2*n*eval_hermite(n - (n > 0), x), nan)";
  constexpr std::string_view hermitenorm_derivative =
      "solved = n == rint(n) and n >= 0 and (n <= 100000 or (isinf(x) and n < 2**53));"
      "where(solved, n*eval_hermitenorm(n - (n > 0), x), nan)";
  return {
      {.name = "eval_legendre",
       .arguments = {degree_n, interval_x},
       .definition = "Legendre polynomial P_n(x).",
       .domain = any_degree,
       .unsolved = past_doubles,
       .special_values = "1 at x = 1; P_(-n-1)(x) for n < 0.",
       .amplitude = peak,
       .note = whole_degree_note,
       .derivatives = {"", legendre_derivative},
       .kernel = Kernels::of<Legendre>(),
       .careful = careful_path<careful_legendre>},
      {.name = "eval_chebyt",
       .arguments = {degree_n, interval_x},
       .definition = "Chebyshev polynomial of the first kind, T_n(cos t) = cos(n t).",
       .domain = any_degree,
       .unsolved = past_doubles,
       .special_values = "1 at x = 1; T_(-n)(x) for n < 0.",
       .amplitude = peak,
       .note = whole_degree_note,
       .derivatives = {"", chebyt_derivative},
       .kernel = Kernels::of<ChebyshevT>(),
       .careful = careful_path<careful_chebyt>},
      {.name = "eval_chebyu",
       .arguments = {degree_n, interval_x},
       .definition =
           "Chebyshev polynomial of the second kind, U_n(cos t) = sin((n + 1) t) / sin(t).",
       .domain = any_degree,
       .unsolved = past_doubles,
       .special_values = "n + 1 at x = 1; 0 for n = -1, and -U_(-n-2)(x) for n < -1.",
       .amplitude = peak,
       .note = whole_degree_note,
       .derivatives = {"", chebyu_derivative},
       .kernel = Kernels::of<ChebyshevU>(),
       .careful = careful_path<careful_chebyu>},
      {.name = "eval_hermite",
       .arguments = {degree_n, hermite_x},
       .definition = "Physicists' Hermite polynomial H_n(x), for the weight exp(-x^2).",
       .domain = hermite_domain,
       .unsolved = hermite_unsolved,
       .special_values = hermite_values,
       .amplitude = peak,
       .derivatives = {"", hermite_derivative},
       .kernel = Kernels::of<Hermite>(),
       .careful = careful_path<careful_hermite>},
      {.name = "eval_hermitenorm",
       .arguments = {degree_n, hermite_x},
       .definition = "Probabilists' Hermite polynomial He_n(x), for the weight exp(-x^2 / 2).",
       .domain = hermite_domain,
       .unsolved = hermite_unsolved,
       .special_values = hermite_values,
       .amplitude = peak,
       .derivatives = {"", hermitenorm_derivative},
       .kernel = Kernels::of<HermiteNorm>(),
       .careful = careful_path<careful_hermitenorm>},
      {.name = "eval_laguerre",
       .arguments = {degree_n, laguerre_x},
       .definition = "Laguerre polynomial L_n(x).",
       .domain = any_degree,
       .unsolved = "n > 100,000 at finite x, and |n| >= 2^53.",
       .special_values = "1 at x = 0; 0 for n < 0.",
       .amplitude = peak,
       .note = whole_degree_note,
       .derivatives = {"", "genlaguerre_derivative(n, 0, x)"},
       .kernel = Kernels::of<Laguerre>(),
       .careful = careful_path<careful_laguerre>},
  };
}

std::vector<Function> with_parameters() {
  constexpr std::string_view one_parameter = "Whole n, and any alpha and x, at most one infinite.";
  return {
      {.name = "eval_genlaguerre",
       .arguments = {degree_n, weight_alpha, laguerre_x},
       .definition = "Generalised Laguerre polynomial L_n^(alpha)(x).",
       .domain = one_parameter,
       .unsolved = "|n| >= 2^53; n > 100,000 at finite x; and n > 500 unless -1 < alpha <= 1e6.",
       .special_values = "binom(n + alpha, n) at x = 0; 0 for n < 0.",
       .amplitude = peak,
       .note = "SciPy gives NaN for alpha <= -1, and also takes a fractional n.",
       .derivatives = {"", "genlaguerre_alpha_derivative(n, alpha, x)",
                       "genlaguerre_derivative(n, alpha, x)"},
       .kernel = Kernels::of<GenLaguerre>(),
       .careful = of_three<careful_genlaguerre, Part::value>},
      {.name = "eval_gegenbauer",
       .arguments = {degree_n, gegenbauer_alpha, interval_x},
       .definition = "Gegenbauer polynomial C_n^(alpha)(x), the coefficient of t^n in "
                     "(1 - 2 x t + t^2)^-alpha.",
       .domain = one_parameter,
       .unsolved = "|n| >= 2^53; n > 1,000 unless -1/2 < alpha <= 1e6; n > 100,000 for alpha > "
                   "50.5 and for the derivative in alpha; and that derivative at infinite x for n "
                   "> 1,000 and alpha < 0.",
       .special_values = "1 for n = 0; otherwise 0 at alpha = 0 and for n < 0.",
       .amplitude = peak,
       .note = "SciPy also takes a fractional n, and may give 0 at n = alpha = 0.",
       .derivatives = {"", "gegenbauer_alpha_derivative(n, alpha, x)",
                       "gegenbauer_derivative(n, alpha, x)"},
       .kernel = Kernels::of<Gegenbauer>(),
       .careful = of_three<careful_gegenbauer, Part::value>},
      {.name = "eval_jacobi",
       .arguments = {degree_n, weight_alpha, weight_beta, interval_x},
       .definition = "Jacobi polynomial P_n^(alpha, beta)(x).",
       .domain = "Whole n, and any alpha, beta and x, at most one infinite.",
       .unsolved = "|n| >= 2^53; n > 500 unless both parameters are over -1 and at most 1e6; and n "
                   "> 100,000 for a parameter over 50.5 and for the derivatives in parameters.",
       .special_values = "binom(n + alpha, n) at x = 1; 0 for n < 0.",
       .amplitude = peak,
       .note = "SciPy gives NaN at some whole parameters, and also takes a fractional n.",
       .derivatives = {"", "jacobi_alpha_derivative(n, alpha, beta, x)",
                       "jacobi_beta_derivative(n, alpha, beta, x)",
                       "jacobi_derivative(n, alpha, beta, x)"},
       .kernel = Kernels::of<Jacobi>(),
       .careful = of_jacobi<Part::value>},
      {.name = "lpmv",
       .arguments = {order_m, associated_n, interval_x},
       .definition =
           "Associated Legendre function P_n^m(x), with the Condon-Shortley phase (-1)^m.",
       .domain = "Whole m and n, with m >= -max(n, -n - 1); |x| <= 1 unless m = 0.",
       .unsolved = "|n| >= 2^53, and degrees over 100,000 for |m| > 50.",
       .special_values =
           "P_(-n-1)^m(x) for n < 0; 0 for m > n >= 0, and at x = -1 and 1 unless m = 0.",
       .amplitude = peak,
       .note = whole_degree_note,
       .derivatives = {"", "", "lpmv_derivative(m, n, x)"},
       .kernel = Kernels::of<AssociatedLegendre>(),
       .careful = of_three<careful_lpmv, Part::value>},
  };
}

// A derivative is in x, unless it names a parameter.
std::vector<Function> hidden_derivatives() {
  const std::vector laguerre_arguments{degree_n, weight_alpha, laguerre_x};
  const std::vector gegenbauer_arguments{degree_n, gegenbauer_alpha, interval_x};
  const std::vector jacobi_arguments{degree_n, weight_alpha, weight_beta, interval_x};
  return {
      {.name = "genlaguerre_derivative",
       .arguments = laguerre_arguments,
       .kernel = Kernels::of<GenLaguerreDerivative>(),
       .careful = of_three<careful_genlaguerre, Part::in_variable>},
      {.name = "genlaguerre_alpha_derivative",
       .arguments = laguerre_arguments,
       .kernel = Kernels::of<GenLaguerreAlphaDerivative>(),
       .careful = of_three<careful_genlaguerre, Part::in_parameter>},
      {.name = "gegenbauer_derivative",
       .arguments = gegenbauer_arguments,
       .kernel = Kernels::of<GegenbauerDerivative>(),
       .careful = of_three<careful_gegenbauer, Part::in_variable>},
      {.name = "gegenbauer_alpha_derivative",
       .arguments = gegenbauer_arguments,
       .kernel = Kernels::of<GegenbauerAlphaDerivative>(),
       .careful = of_three<careful_gegenbauer, Part::in_parameter>},
      {.name = "jacobi_derivative",
       .arguments = jacobi_arguments,
       .kernel = Kernels::of<JacobiDerivative>(),
       .careful = of_jacobi<Part::in_variable>},
      {.name = "jacobi_alpha_derivative",
       .arguments = jacobi_arguments,
       .kernel = Kernels::of<JacobiAlphaDerivative>(),
       .careful = of_jacobi<Part::in_parameter>},
      {.name = "jacobi_beta_derivative",
       .arguments = jacobi_arguments,
       .kernel = Kernels::of<JacobiBetaDerivative>(),
       .careful = of_jacobi<Part::in_second_parameter>},
      {.name = "lpmv_derivative",
       .arguments = {order_m, associated_n, interval_x},
       .kernel = Kernels::of<AssociatedDerivative>(),
       .careful = of_three<careful_lpmv, Part::in_variable>},
  };
}

}  // namespace
}  // namespace polynomials

Family polynomials_family() {
  return {"polynomials",
          joined({polynomials::without_parameters(), polynomials::with_parameters()}),
          polynomials::hidden_derivatives()};
}

}  // namespace ndfn::math
