#include "math/families.hpp"
#include "math/families/information/careful.hpp"
#include "math/families/information/kernel_list.hpp"

namespace ndfn::math {
namespace information {
namespace {

constexpr Argument line_x{"x", -20, 20};
constexpr Argument probability{"p", 0, 1};
constexpr Argument weight_x{"x", 0.01, 10};
constexpr Argument weight_y{"y", 0.01, 10};
constexpr Argument forward_lmbda{"lmbda", -2, 2};
constexpr Argument transformed_y{"y", 0, 4};
constexpr Argument inverse_lmbda{"lmbda", 0, 2};

std::vector<Function> functions_of_one() {
  return {
      {.name = "expit",
       .aliases = {"sigmoid"},
       .arguments = {line_x},
       .definition = "Logistic function, 1 / (1 + exp(-x)).",
       .domain = "Any x.",
       .special_values = "1/2 at 0; 0 at -inf and 1 at inf.",
       .derivatives = {"t = exp(-abs(x)); t/((1 + t)*(1 + t))"},
       .kernel = Kernels::of<Expit>(),
       .careful = careful_path<careful_expit>},
      {.name = "log_expit",
       .arguments = {line_x},
       .definition = "log(expit(x)), without underflow.",
       .domain = "Any x.",
       .special_values = "-inf at -inf and 0 at inf.",
       .derivatives = {"expit(-x)"},
       .kernel = Kernels::of<LogExpit>(),
       .careful = careful_path<careful_log_expit>},
      {.name = "softplus",
       .arguments = {{"x", -30, 30}},
       .definition = "log(1 + exp(x)), without overflow.",
       .domain = "Any x.",
       .special_values = "0 at -inf and inf at inf.",
       .derivatives = {"expit(x)"},
       .has_smooth_rules = true,
       .equivalent = "logaddexp(x, 0)"},
      {.name = "logit",
       .arguments = {probability},
       .definition = "Log-odds, log(p / (1 - p)): the inverse of expit.",
       .domain = "0 <= p <= 1.",
       .special_values = "-inf at 0, 0 at 1/2 and inf at 1; NaN for p < 0 or p > 1.",
       .derivatives = {"where(p < 0 or p > 1, nan, 1/(abs(p)*(1 - p)))"},
       .kernel = Kernels::of<Logit>(),
       .careful = careful_path<careful_logit>},
      {.name = "exprel",
       .arguments = {line_x},
       .definition = "(exp(x) - 1) / x.",
       .domain = "Any x.",
       .special_values = "1 at 0; 0 at -inf; inf at inf.",
       .derivatives = {"exprel_derivative(x)"},
       .kernel = Kernels::of<Exprel>(),
       .careful = careful_path<careful_exprel>},
      {.name = "sinc",
       .arguments = {line_x},
       .definition = "Normalised sinc, sin(pi x) / (pi x).",
       .domain = "Any x.",
       .special_values = "1 at 0; 0 at the other whole numbers, -inf and inf.",
       .amplitude = "For the derivative, 1 / |x| where |x| > 1.",
       .derivatives = {"sinc_derivative(x)"},
       .kernel = Kernels::of<Sinc>(),
       .careful = careful_path<careful_sinc>},
      {.name = "entr",
       .arguments = {probability},
       .definition = "A term of the entropy, -p log(p).",
       .domain = "Any p. The derivative needs p >= 0.",
       .special_values = "0 at 0 and 1; -inf for p < 0 and at inf.",
       .derivatives = {"-rel_entr_derivative(p, 1)"},
       .kernel = Kernels::of<Entr>(),
       .careful = careful_path<careful_entr>},
  };
}

std::vector<Function> logarithmic_terms() {
  constexpr std::string_view divergence_domain =
      "Any x and y. The derivatives need x >= 0 and y >= 0.";
  constexpr std::string_view xlogy_in_x =
      "l = log(y); where(isnan(x) or (isinf(x) and l == 0), nan, l)";
  constexpr std::string_view xlogy_in_y =
      "where(x == 0 and not isnan(y), 0, where(y < 0 or (isinf(x) and y == 1), nan, x/abs(y)))";
  constexpr std::string_view xlog1py_in_x =
      "l = log1p(y); where(isnan(x) or (isinf(x) and l == 0), nan, l)";
  constexpr std::string_view xlog1py_in_y =
      "where(x == 0 and not isnan(y), 0, where(y < -1 or (isinf(x) and y == 0), nan, x/(1 + y)))";
  constexpr std::string_view rel_entr_in_y =
      "where(x >= 0 and y >= 0, where(x == 0, 0, -x/abs(y)), nan)";
  constexpr std::string_view kl_div_in_y =
      "where(x >= 0 and y >= 0, where(x == 0 or (isinf(y) and x < y), 1, (y - x)/abs(y)), nan)";
  return {
      {.name = "xlogy",
       .arguments = {weight_x, weight_y},
       .definition = "x log(y), and 0 where x is 0.",
       .domain = "Any x and y >= 0, or x = 0 and any y.",
       .special_values = "0 at x = 0 unless y is NaN; otherwise NaN for y < 0.",
       .derivatives = {xlogy_in_x, xlogy_in_y},
       .kernel = Kernels::of<Xlogy>(),
       .careful = careful_path<careful_xlogy>},
      {.name = "xlog1py",
       .arguments = {weight_x, weight_y},
       .definition = "x log1p(y), and 0 where x is 0.",
       .domain = "Any x and y >= -1, or x = 0 and any y.",
       .special_values = "0 at x = 0 unless y is NaN; otherwise NaN for y < -1.",
       .derivatives = {xlog1py_in_x, xlog1py_in_y},
       .kernel = Kernels::of<Xlog1py>(),
       .careful = careful_path<careful_xlog1py>},
      {.name = "rel_entr",
       .arguments = {weight_x, weight_y},
       .definition = "A term of the relative entropy, x log(x / y).",
       .domain = divergence_domain,
       .special_values = "0 for x = 0 and y >= 0; otherwise inf for x <= 0 or y <= 0.",
       .derivatives = {"rel_entr_derivative(x, y)", rel_entr_in_y},
       .kernel = Kernels::of<RelEntr>(),
       .careful = careful_path<careful_rel_entr>},
      {.name = "kl_div",
       .arguments = {weight_x, weight_y},
       .definition = "A term of the Kullback-Leibler divergence, x log(x / y) - x + y.",
       .domain = divergence_domain,
       .special_values =
           "y for x = 0 and y >= 0; otherwise inf for x <= 0 or y <= 0, and if just one is inf.",
       .derivatives = {"log_ratio(x, y)", kl_div_in_y},
       .kernel = Kernels::of<KlDiv>(),
       .careful = careful_path<careful_kl_div>},
  };
}

std::vector<Function> transforms_and_losses() {
  constexpr Argument delta{"delta", 0.1, 3};
  constexpr Argument r{"r", -10, 10};
  constexpr std::string_view loss_domain = "Any delta and r. The derivatives need delta >= 0.";
  constexpr std::string_view loss_values =
      "0 at r = 0 and at delta = 0; r^2 / 2 at delta = inf; inf for delta < 0.";
  constexpr std::string_view boxcox_in_x =
      "where(x >= 0 and not isnan(lmbda), pow(abs(x), lmbda - 1), nan)";
  constexpr std::string_view huber_in_delta =
      "where(delta >= 0, where(abs(r) <= delta, 0, abs(r) - delta), nan)";
  constexpr std::string_view huber_in_r = "where(delta >= 0, clip(r, -delta, delta), nan)";
  // With h = hypot(delta, r), these are (h - delta)^2 / h and delta r / h, in factors of at most 1.
  constexpr std::string_view smooth_in_delta =
      "c = abs(hypot_derivative(r, delta)); q = c/(1 + hypot_derivative(delta, r));"
      "where(delta >= 0, abs(r)*c*q*q, nan)";
  constexpr std::string_view smooth_in_r =
      "derivative = where(abs(r) < delta, r*hypot_derivative(delta, r), delta*hypot_derivative(r, "
      "delta));"
      "where(delta >= 0, derivative, nan)";
  return {
      {.name = "boxcox",
       .arguments = {weight_x, forward_lmbda},
       .definition = "Box-Cox transform, (x^lmbda - 1) / lmbda.",
       .domain = "x >= 0 and any lmbda.",
       .special_values = "log(x) at lmbda = 0; at x = 0, -1 / lmbda for lmbda > 0 and otherwise "
                         "-inf; NaN for x < 0.",
       .derivatives = {boxcox_in_x, "boxcox_lmbda_derivative(x, lmbda)"},
       .kernel = Kernels::of<Boxcox>(),
       .careful = careful_path<careful_boxcox>},
      {.name = "inv_boxcox",
       .arguments = {transformed_y, inverse_lmbda},
       .definition = "Inverse of the Box-Cox transform, (1 + lmbda y)^(1 / lmbda).",
       .domain = "lmbda y >= -1.",
       .special_values =
           "exp(y) at lmbda = 0; at lmbda y = -1, 0 for lmbda > 0 and otherwise inf; NaN beyond.",
       .derivatives = {"inv_boxcox_derivative(y, lmbda)", "inv_boxcox_lmbda_derivative(y, lmbda)"},
       .kernel = Kernels::of<InvBoxcox>(),
       .careful = careful_path<careful_inv_boxcox>},
      {.name = "boxcox1p",
       .arguments = {{"x", -0.9, 20}, {"lmbda", -2, 2}},
       .definition = "Box-Cox transform of 1 + x, without the rounding of that sum.",
       .domain = "x >= -1 and any lmbda.",
       .special_values = "log1p(x) at lmbda = 0; at x = -1, -1 / lmbda for lmbda > 0 and otherwise "
                         "-inf; NaN for x < -1.",
       .derivatives = {"where(x >= -1, exp(xlog1py(lmbda - 1, x)), nan)", in_rule_book},
       .kernel = Kernels::of<Boxcox1p>(),
       .careful = careful_path<careful_boxcox1p>},
      {.name = "inv_boxcox1p",
       .arguments = {{"y", -0.4, 0.4}, {"lmbda", -2, 2}},
       .definition = "Inverse of the Box-Cox transform of 1 + x, (1 + lmbda y)^(1 / lmbda) - 1.",
       .domain = "lmbda y >= -1.",
       .special_values = "expm1(y) at lmbda = 0; at lmbda y = -1, -1 for lmbda > 0 and otherwise "
                         "inf; NaN beyond.",
       .derivatives = {as_equivalent, as_equivalent},
       .equivalent = "inv_boxcox(y, lmbda) - 1",
       .kernel = Kernels::of<InvBoxcox1p>(),
       .careful = careful_path<careful_inv_boxcox1p>},
      {.name = "huber",
       .arguments = {delta, r},
       .definition = "Huber loss: r^2 / 2 for |r| <= delta, and delta (|r| - delta / 2) beyond.",
       .domain = loss_domain,
       .special_values = loss_values,
       .derivatives = {huber_in_delta, huber_in_r},
       .kernel = Kernels::of<Huber>(),
       .careful = careful_path<careful_huber>},
      {.name = "pseudo_huber",
       .arguments = {delta, r},
       .definition = "Pseudo-Huber loss, delta^2 (sqrt(1 + (r / delta)^2) - 1).",
       .domain = loss_domain,
       .special_values = loss_values,
       .derivatives = {smooth_in_delta, smooth_in_r},
       .kernel = Kernels::of<PseudoHuber>(),
       .careful = careful_path<careful_pseudo_huber>},
  };
}

std::vector<Function> hidden_derivatives() {
  return {
      {.name = "exprel_derivative",
       .arguments = {line_x},
       .kernel = Kernels::of<ExprelDerivative>(),
       .careful = careful_path<careful_exprel_derivative>},
      {.name = "sinc_derivative",
       .arguments = {line_x},
       .kernel = Kernels::of<SincDerivative>(),
       .careful = careful_path<careful_sinc_derivative>},
      {.name = "log_ratio",
       .arguments = {weight_x, weight_y},
       .kernel = Kernels::of<LogRatio>(),
       .careful = careful_path<careful_log_ratio>},
      {.name = "rel_entr_derivative",
       .arguments = {weight_x, weight_y},
       .kernel = Kernels::of<RelEntrDerivative>(),
       .careful = careful_path<careful_rel_entr_derivative>},
      {.name = "boxcox_lmbda_derivative",
       .arguments = {weight_x, forward_lmbda},
       .kernel = Kernels::of<BoxcoxLmbdaDerivative>(),
       .careful = careful_path<careful_boxcox_lmbda_derivative>},
      {.name = "inv_boxcox_derivative",
       .arguments = {transformed_y, inverse_lmbda},
       .kernel = Kernels::of<InvBoxcoxDerivative>(),
       .careful = careful_path<careful_inv_boxcox_derivative>},
      {.name = "inv_boxcox_lmbda_derivative",
       .arguments = {transformed_y, inverse_lmbda},
       .kernel = Kernels::of<InvBoxcoxLmbdaDerivative>(),
       .careful = careful_path<careful_inv_boxcox_lmbda_derivative>},
  };
}

}  // namespace
}  // namespace information

Family information_family() {
  return {"information",
          joined({information::functions_of_one(), information::logarithmic_terms(),
                  information::transforms_and_losses()}),
          information::hidden_derivatives()};
}

}  // namespace ndfn::math
