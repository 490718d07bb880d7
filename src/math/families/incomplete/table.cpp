#include "math/families.hpp"
#include "math/families/incomplete/careful.hpp"
#include "math/families/incomplete/entries.hpp"
#include "math/families/incomplete/kernel_list.hpp"

namespace ndfn::math {
namespace incomplete {
namespace {

using enum Side;
using enum Part;

constexpr Argument shape_a = parameter("a", 0.5, 20);
constexpr Argument shape_b = parameter("b", 0.5, 20);
constexpr Argument large_shape = parameter("a", 0.5, 200);
constexpr Argument gamma_x{"x", 0, 40};
constexpr Argument large_x{"x", 0.01, 2000};
constexpr Argument beta_x{"x", 0, 1};
constexpr Argument probability{"p", 0, 1};
constexpr Argument wide_a = parameter("a", 0.5, 500);
constexpr Argument wide_b = parameter("b", 0.5, 500);
constexpr Argument inner_x{"x", 0.001, 0.999};

constexpr std::string_view gamma_domain = "a >= 0 and x >= 0, not both 0 or both inf.";
constexpr std::string_view gamma_inverse_domain = "a >= 0 and 0 <= p <= 1.";
constexpr std::string_view beta_domain = "a >= 0 and b >= 0, not both 0 or both inf; 0 <= x <= 1.";
constexpr std::string_view beta_inverse_domain =
    "a >= 0 and b >= 0, not both 0 or both inf; 0 <= p <= 1.";

std::vector<Function> gamma_functions() {
  return {
      {.name = "gammainc",
       .arguments = {shape_a, gamma_x},
       .definition = "Regularized lower incomplete gamma function P(a, x): the integral of "
                     "t^(a - 1) exp(-t) / Gamma(a) from 0 to x.",
       .domain = gamma_domain,
       .special_values = "0 at x = 0 or a = inf; 1 at x = inf or a = 0.",
       .derivatives = {"gammainc_in_a(a, x)", "gammainc_in_x(a, x)"},
       .kernel = Kernels::of<Gammainc>(),
       .careful = careful_part<gamma_tail, lower>},
      {.name = "gammaincc",
       .arguments = {shape_a, gamma_x},
       .definition = "Regularized upper incomplete gamma function Q(a, x) = 1 - gammainc(a, x).",
       .domain = gamma_domain,
       .special_values = "1 at x = 0 or a = inf; 0 at x = inf or a = 0.",
       .derivatives = {"-gammainc_in_a(a, x)", "-gammainc_in_x(a, x)"},
       .kernel = Kernels::of<Gammaincc>(),
       .careful = careful_part<gamma_tail, upper>},
      {.name = "gammaincinv",
       .arguments = {shape_a, probability},
       .definition = "Inverse of gammainc in x: the quantile of the gamma distribution.",
       .domain = gamma_inverse_domain,
       .special_values =
           "0 at p = 0 and inf at p = 1; between them, 0 at a = 0 and inf at a = inf.",
       .derivatives = {"gammaincinv_in_a(a, p)", "gammaincinv_in_p(a, p)"},
       .kernel = Kernels::of<Gammaincinv>(),
       .careful = careful_part<gamma_quantile, lower>},
      {.name = "gammainccinv",
       .arguments = {shape_a, probability},
       .definition = "Inverse of gammaincc in x: the upper quantile of the gamma distribution.",
       .domain = gamma_inverse_domain,
       .special_values =
           "inf at p = 0 and 0 at p = 1; between them, 0 at a = 0 and inf at a = inf.",
       .derivatives = {"gammainccinv_in_a(a, p)", "gammainccinv_in_p(a, p)"},
       .kernel = Kernels::of<Gammainccinv>(),
       .careful = careful_part<gamma_quantile, upper>},
      {.name = "log_gammainc",
       .arguments = {large_shape, large_x},
       .definition = "log(gammainc(a, x)), without underflow or cancellation.",
       .domain = gamma_domain,
       .special_values = "-inf at x = 0 or a = inf; 0 at x = inf or a = 0.",
       .derivatives = {"log_gammainc_in_a(a, x)", "log_gammainc_in_x(a, x)"},
       .kernel = Kernels::of<LogGammainc>(),
       .careful = careful_part<log_gamma_tail, lower>},
      {.name = "log_gammaincc",
       .arguments = {large_shape, large_x},
       .definition = "log(gammaincc(a, x)), without underflow or cancellation.",
       .domain = gamma_domain,
       .special_values = "0 at x = 0 or a = inf; -inf at x = inf or a = 0.",
       .derivatives = {"log_gammaincc_in_a(a, x)", "log_gammaincc_in_x(a, x)"},
       .kernel = Kernels::of<LogGammaincc>(),
       .careful = careful_part<log_gamma_tail, upper>},
  };
}

std::vector<Function> beta_functions() {
  return {
      {.name = "betainc",
       .arguments = {shape_a, shape_b, beta_x},
       .definition = "Regularized incomplete beta function I_x(a, b): the integral of "
                     "t^(a - 1) (1 - t)^(b - 1) / B(a, b) from 0 to x.",
       .domain = beta_domain,
       .special_values = "0 at x = 0 and 1 at x = 1; between them, 1 at a = 0 or b = inf, and 0 at "
                         "b = 0 or a = inf.",
       .derivatives = {"betainc_in_a(a, b, x)", "betainc_in_b(a, b, x)", "betainc_in_x(a, b, x)"},
       .kernel = Kernels::of<Betainc>(),
       .careful = careful_part<beta_tail, lower>},
      {.name = "betaincc",
       .arguments = {shape_a, shape_b, beta_x},
       .definition = "1 - betainc(a, b, x), without cancellation.",
       .domain = beta_domain,
       .special_values = "1 at x = 0 and 0 at x = 1; between them, 0 at a = 0 or b = inf, and 1 at "
                         "b = 0 or a = inf.",
       .derivatives = {"-betainc_in_a(a, b, x)", "-betainc_in_b(a, b, x)",
                       "-betainc_in_x(a, b, x)"},
       .kernel = Kernels::of<Betaincc>(),
       .careful = careful_part<beta_tail, upper>},
      {.name = "betaincinv",
       .arguments = {shape_a, shape_b, probability},
       .definition = "Inverse of betainc in x: the quantile of the beta distribution.",
       .domain = beta_inverse_domain,
       .special_values = "0 at p = 0 and 1 at p = 1; between them, 0 at a = 0 or b = inf, and 1 at "
                         "b = 0 or a = inf.",
       .derivatives = {"betaincinv_in_a(a, b, p)", "betaincinv_in_b(a, b, p)",
                       "betaincinv_in_p(a, b, p)"},
       .kernel = Kernels::of<Betaincinv>(),
       .careful = careful_part<beta_quantile, lower>},
      {.name = "betainccinv",
       .arguments = {shape_a, shape_b, probability},
       .definition = "Inverse of betaincc in x: the upper quantile of the beta distribution.",
       .domain = beta_inverse_domain,
       .special_values = "1 at p = 0 and 0 at p = 1; between them, 0 at a = 0 or b = inf, and 1 at "
                         "b = 0 or a = inf.",
       .derivatives = {"betainccinv_in_a(a, b, p)", "betainccinv_in_b(a, b, p)",
                       "betainccinv_in_p(a, b, p)"},
       .kernel = Kernels::of<Betainccinv>(),
       .careful = careful_part<beta_quantile, upper>},
      {.name = "log_betainc",
       .arguments = {wide_a, wide_b, inner_x},
       .definition = "log(betainc(a, b, x)), without underflow or cancellation.",
       .domain = beta_domain,
       .special_values = "-inf where betainc is exactly 0, and 0 where it is exactly 1.",
       .bound = long_sum_bound,
       .derivatives = {"log_betainc_in_a(a, b, x)", "log_betainc_in_b(a, b, x)",
                       "log_betainc_in_x(a, b, x)"},
       .kernel = Kernels::of<LogBetainc>(),
       .careful = careful_part<log_beta_tail, lower>},
      {.name = "log_betaincc",
       .arguments = {wide_a, wide_b, inner_x},
       .definition = "log(betaincc(a, b, x)), without underflow or cancellation.",
       .domain = beta_domain,
       .special_values = "-inf where betaincc is exactly 0, and 0 where it is exactly 1.",
       .bound = long_sum_bound,
       .derivatives = {"log_betaincc_in_a(a, b, x)", "log_betaincc_in_b(a, b, x)",
                       "log_betaincc_in_x(a, b, x)"},
       .kernel = Kernels::of<LogBetaincc>(),
       .careful = careful_part<log_beta_tail, upper>},
  };
}

std::vector<Function> hidden_derivatives() {
  const std::vector<Argument> of_gamma{shape_a, gamma_x};
  const std::vector<Argument> of_log{large_shape, large_x};
  const std::vector<Argument> of_gamma_inverse{shape_a, probability};
  const std::vector<Argument> of_beta{shape_a, shape_b, beta_x};
  const std::vector<Argument> of_log_beta{wide_a, wide_b, inner_x};
  const std::vector<Argument> of_beta_inverse{shape_a, shape_b, probability};
  return {
      derivative_entry<gamma_tail, lower, in_parameter>("gammainc_in_a", of_gamma,
                                                        Kernels::of<GammaincInA>()),
      derivative_entry<gamma_tail, lower, in_variable>("gammainc_in_x", of_gamma,
                                                       Kernels::of<GammaincInX>()),
      derivative_entry<gamma_quantile, lower, in_parameter>("gammaincinv_in_a", of_gamma_inverse,
                                                            Kernels::of<GammaincinvInA>()),
      derivative_entry<gamma_quantile, lower, in_variable>("gammaincinv_in_p", of_gamma_inverse,
                                                           Kernels::of<GammaincinvInP>()),
      derivative_entry<gamma_quantile, upper, in_parameter>("gammainccinv_in_a", of_gamma_inverse,
                                                            Kernels::of<GammainccinvInA>()),
      derivative_entry<gamma_quantile, upper, in_variable>("gammainccinv_in_p", of_gamma_inverse,
                                                           Kernels::of<GammainccinvInP>()),
      derivative_entry<log_gamma_tail, lower, in_parameter>("log_gammainc_in_a", of_log,
                                                            Kernels::of<LogGammaincInA>()),
      derivative_entry<log_gamma_tail, lower, in_variable>("log_gammainc_in_x", of_log,
                                                           Kernels::of<LogGammaincInX>()),
      derivative_entry<log_gamma_tail, upper, in_parameter>("log_gammaincc_in_a", of_log,
                                                            Kernels::of<LogGammainccInA>()),
      derivative_entry<log_gamma_tail, upper, in_variable>("log_gammaincc_in_x", of_log,
                                                           Kernels::of<LogGammainccInX>()),
      derivative_entry<beta_tail, lower, in_parameter>("betainc_in_a", of_beta,
                                                       Kernels::of<BetaincInA>()),
      derivative_entry<beta_tail, lower, in_second_parameter>("betainc_in_b", of_beta,
                                                              Kernels::of<BetaincInB>()),
      derivative_entry<beta_tail, lower, in_variable>("betainc_in_x", of_beta,
                                                      Kernels::of<BetaincInX>()),
      derivative_entry<beta_quantile, lower, in_parameter>("betaincinv_in_a", of_beta_inverse,
                                                           Kernels::of<BetaincinvInA>()),
      derivative_entry<beta_quantile, lower, in_second_parameter>(
          "betaincinv_in_b", of_beta_inverse, Kernels::of<BetaincinvInB>()),
      derivative_entry<beta_quantile, lower, in_variable>("betaincinv_in_p", of_beta_inverse,
                                                          Kernels::of<BetaincinvInP>()),
      derivative_entry<beta_quantile, upper, in_parameter>("betainccinv_in_a", of_beta_inverse,
                                                           Kernels::of<BetainccinvInA>()),
      derivative_entry<beta_quantile, upper, in_second_parameter>(
          "betainccinv_in_b", of_beta_inverse, Kernels::of<BetainccinvInB>()),
      derivative_entry<beta_quantile, upper, in_variable>("betainccinv_in_p", of_beta_inverse,
                                                          Kernels::of<BetainccinvInP>()),
      derivative_entry<log_beta_tail, lower, in_parameter>("log_betainc_in_a", of_log_beta,
                                                           Kernels::of<LogBetaincInA>()),
      derivative_entry<log_beta_tail, lower, in_second_parameter>("log_betainc_in_b", of_log_beta,
                                                                  Kernels::of<LogBetaincInB>()),
      derivative_entry<log_beta_tail, lower, in_variable>("log_betainc_in_x", of_log_beta,
                                                          Kernels::of<LogBetaincInX>()),
      derivative_entry<log_beta_tail, upper, in_parameter>("log_betaincc_in_a", of_log_beta,
                                                           Kernels::of<LogBetainccInA>()),
      derivative_entry<log_beta_tail, upper, in_second_parameter>("log_betaincc_in_b", of_log_beta,
                                                                  Kernels::of<LogBetainccInB>()),
      derivative_entry<log_beta_tail, upper, in_variable>("log_betaincc_in_x", of_log_beta,
                                                          Kernels::of<LogBetainccInX>()),
  };
}

}  // namespace
}  // namespace incomplete

Family incomplete_family() {
  return {"incomplete", joined({incomplete::gamma_functions(), incomplete::beta_functions()}),
          incomplete::hidden_derivatives()};
}

}  // namespace ndfn::math
