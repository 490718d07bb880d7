#include "math/families.hpp"
#include "math/families/gamma/careful.hpp"
#include "math/families/gamma/kernel_list.hpp"

namespace ndfn::math {
namespace gamma {
namespace {

constexpr Argument short_x{"x", 0.1, 30};
constexpr Argument long_x{"x", 0.1, 100};
constexpr Argument beta_a{"a", 0.5, 20};
constexpr Argument beta_b{"b", 0.5, 20};
constexpr Argument poch_x{"x", 0.5, 20};
constexpr Argument poch_m{"m", 0, 8};
constexpr Argument binom_n{"n", 10, 40};
constexpr Argument binom_k{"k", 0, 10};

std::vector<Function> gamma_and_logarithms() {
  constexpr std::string_view derivative_amplitude =
      "For the derivative at x < 0, the function's size.";
  // The shift keeps gamma from underflowing before its derivative does.
  constexpr std::string_view gamma_in_x =
      "far = x < -160; shifted = gamma(where(far, x + 16, x))*digamma(x);"
      "shifted/poch(where(far, x, 1), where(far, 16, 0))";
  // From 2^53 on, n is even and n + 1 is not a float64 number.
  constexpr std::string_view polygamma_in_x =
      "p = polygamma(n, x); huge = where(x > 0, abs(p)*(n/x), inf);"
      "where(isnan(p), nan, where(n < 2**53, polygamma(n + 1, x), huge))";
  return {
      {.name = "gamma",
       .aliases = {"tgamma"},
       .arguments = {short_x},
       .definition = "Gamma function, which is (x - 1)! at whole x.",
       .domain = "Any x but the negative whole numbers.",
       .special_values = "inf at 0 and inf; -inf at -0; NaN at the other poles and at -inf.",
       .amplitude = derivative_amplitude,
       .derivatives = {gamma_in_x},
       .kernel = Kernels::of<Gamma>(),
       .careful = careful_path<careful_gamma>},
      {.name = "rgamma",
       .arguments = {short_x},
       .definition = "Reciprocal gamma function, 1 / gamma(x).",
       .domain = "Any x.",
       .special_values = "0 at 0, the negative whole numbers and inf; NaN at -inf.",
       .amplitude = derivative_amplitude,
       .derivatives = {"rgamma_derivative(x)"},
       .kernel = Kernels::of<Rgamma>(),
       .careful = careful_path<careful_rgamma>},
      {.name = "gammaln",
       .aliases = {"lgamma"},
       .arguments = {long_x},
       .definition = "log|gamma(x)|.",
       .domain = "Any x.",
       .special_values = "0 at 1 and 2; inf at 0, the negative whole numbers, -inf and inf.",
       .amplitude = "1 for x < 0, and for the derivative there.",
       .derivatives = {"digamma(x)"},
       .kernel = Kernels::of<Gammaln>(),
       .careful = careful_path<careful_gammaln>},
      {.name = "gammasgn",
       .arguments = {{"x", -20, 20}},
       .definition = "Sign of gamma(x): 1 or -1.",
       .domain = "Any x but the negative whole numbers.",
       .special_values = "1 at 0 and inf; -1 at -0; NaN at the other poles and at -inf.",
       .derivatives = {"where(isnan(gammasgn(x)), nan, 0)"},
       .kernel = Kernels::of<Gammasgn>()},
      {.name = "digamma",
       .aliases = {"psi"},
       .arguments = {long_x},
       .definition = "Digamma function, the derivative of gammaln.",
       .domain = "Any x but the negative whole numbers.",
       .special_values = "-inf at 0; inf at -0 and inf; NaN at the other poles and at -inf.",
       .amplitude = "1 for x < 0.",
       .derivatives = {"where(x < 0 and x == rint(x), nan, polygamma(1, x))"},
       .kernel = Kernels::of<Digamma>(),
       .careful = careful_path<careful_digamma>},
      {.name = "polygamma",
       .arguments = {{"n", 1, 5, true}, {"x", 0.1, 50}},
       .definition = "Polygamma function, the nth derivative of digamma.",
       .domain = "n >= 0 and any x.",
       .unsolved = "n > 2^60, at the rare x beside n / e where the result is finite and not 0.",
       .special_values =
           "For odd n, inf at every pole. For even n, -inf at 0, inf at -0 and NaN at "
           "the other poles. 0 at inf for n > 0; NaN at -inf.",
       .amplitude = "1 for x < 0 where the order, of the function or its derivative, is even.",
       .derivatives = {"", polygamma_in_x},
       .kernel = Kernels::of<Polygamma>(),
       .careful = careful_path<careful_polygamma>},
  };
}

std::vector<Function> gamma_quotients() {
  constexpr std::string_view derivative_amplitude =
      "For a derivative where a gamma function's argument is negative, the function's size.";
  return {
      {.name = "beta",
       .arguments = {beta_a, beta_b},
       .definition = "Beta function, gamma(a) gamma(b) / gamma(a + b).",
       .domain = "Any a and b, apart from the poles.",
       .special_values = "inf where an argument is 0, -inf where it is -0, and NaN at the other "
                         "poles. For whole a <= -b and whole b > 0, the limit in a. 0 where a + b "
                         "alone is a pole, and at inf if the other argument is positive.",
       .amplitude = derivative_amplitude,
       .note = "SciPy gives an infinity at every pole, though the sign changes there.",
       .derivatives = {"beta_derivative(a, b)", "beta_derivative(b, a)"},
       .kernel = Kernels::of<Beta>(),
       .careful = careful_path<careful_beta>},
      {.name = "betaln",
       .arguments = {beta_a, beta_b},
       .definition = "log|beta(a, b)|.",
       .domain = "Any a and b.",
       .special_values = "inf at the poles of beta, and -inf where beta is 0.",
       .amplitude = "1; and for a derivative, 1 where a or b is negative.",
       .derivatives = {"betaln_derivative(a, b)", "betaln_derivative(b, a)"},
       .kernel = Kernels::of<Betaln>(),
       .careful = careful_path<careful_betaln>},
      {.name = "poch",
       .arguments = {poch_x, poch_m},
       .definition = "Pochhammer symbol, or rising factorial: gamma(x + m) / gamma(x).",
       .domain = "Any x and m, apart from the poles.",
       .special_values =
           "1 for m = 0. 0 where x alone is a pole of gamma, NaN where x + m alone is, "
           "and the limit in x where both are.",
       .amplitude = derivative_amplitude,
       .note = "SciPy gives inf at a pole, though the sign changes there.",
       .derivatives = {"poch_derivative(x, m)", "poch_m_derivative(x, m)"},
       .kernel = Kernels::of<Poch>(),
       .careful = careful_path<careful_poch>},
      {.name = "binom",
       .arguments = {binom_n, binom_k},
       .definition = "Binomial coefficient, gamma(n + 1) / (gamma(k + 1) gamma(n - k + 1)).",
       .domain = "Any n and k, but a negative whole n needs a whole k, and has no derivative in k.",
       .special_values =
           "0 where k or n - k is a negative whole number. At a negative whole n it is "
           "the coefficient of x^k in (1 + x)^n, or for k <= n that of x^(n - k). Exact for whole "
           "n and k while it is under 2^53.",
       .amplitude = derivative_amplitude,
       .derivatives = {"binom_derivative(n, k)", "binom_k_derivative(n, k)"},
       .kernel = Kernels::of<Binom>(),
       .careful = careful_path<careful_binom>},
      {.name = "factorial",
       .arguments = {{"n", 0, 30}},
       .definition = "n!, which is gamma(n + 1) for a fractional n.",
       .domain = "Any n.",
       .special_values =
           "0 for n < 0, as in SciPy. Correctly rounded for a whole n, and inf from 171 on.",
       .amplitude = "For the derivative, the function's size.",
       .derivatives = {"factorial(n)*digamma(where(n < 0, 1, n) + 1)"},
       .kernel = Kernels::of<Factorial>(),
       .careful = careful_path<careful_factorial>},
      {.name = "comb",
       .arguments = {{"n", 20, 50}, {"k", 0, 20}},
       .definition =
           "The number of combinations of k things out of n: binom(n, k) where 0 <= k <= n.",
       .domain = "Any n and k.",
       .special_values = "0 where k < 0 or k > n, as in SciPy. Exact for whole n and k while it is "
                         "under 2^53.",
       .amplitude = derivative_amplitude,
       .derivatives = {as_equivalent, as_equivalent},
       .equivalent =
           "none = k < 0 and n == n or k > n; where(none, 0, binom(where(none, nan, n), k))"},
  };
}

std::vector<Function> hidden_derivatives() {
  return {
      {.name = "rgamma_derivative",
       .arguments = {short_x},
       .kernel = Kernels::of<RgammaDerivative>(),
       .careful = careful_path<careful_rgamma_derivative>},
      {.name = "beta_derivative",
       .arguments = {beta_a, beta_b},
       .kernel = Kernels::of<BetaDerivative>(),
       .careful = careful_path<careful_beta_derivative>},
      {.name = "betaln_derivative",
       .arguments = {beta_a, beta_b},
       .kernel = Kernels::of<BetalnDerivative>(),
       .careful = careful_path<careful_betaln_derivative>},
      {.name = "poch_derivative",
       .arguments = {poch_x, poch_m},
       .kernel = Kernels::of<PochDerivative>(),
       .careful = careful_path<careful_poch_derivative>},
      {.name = "poch_m_derivative",
       .arguments = {poch_x, poch_m},
       .kernel = Kernels::of<PochMDerivative>(),
       .careful = careful_path<careful_poch_m_derivative>},
      {.name = "binom_derivative",
       .arguments = {binom_n, binom_k},
       .kernel = Kernels::of<BinomDerivative>(),
       .careful = careful_path<careful_binom_derivative>},
      {.name = "binom_k_derivative",
       .arguments = {binom_n, binom_k},
       .kernel = Kernels::of<BinomKDerivative>(),
       .careful = careful_path<careful_binom_k_derivative>},
  };
}

}  // namespace
}  // namespace gamma

Family gamma_family() {
  return {"gamma", joined({gamma::gamma_and_logarithms(), gamma::gamma_quotients()}),
          gamma::hidden_derivatives()};
}

}  // namespace ndfn::math
