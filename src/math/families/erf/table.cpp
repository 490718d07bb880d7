#include "math/families.hpp"
#include "math/families/erf/careful.hpp"
#include "math/families/erf/kernel_list.hpp"
#include "math/precise/long_double_path.hpp"

namespace ndfn::math {
namespace erf {
namespace {

std::vector<Function> error_functions() {
  // From 16 on, the differential equation cancels by too much.
  constexpr std::string_view erfcx_derivative =
      "where(x < 16, 2*x*erfcx(x) - 2/sqrt(pi), 2/sqrt(pi)*gaussian_excess(-0.5/x/x))";
  return {
      {.name = "erf",
       .arguments = {{"x", -4, 4}},
       .definition = "Error function, 2 / sqrt(pi) times the integral of exp(-t^2) from 0 to x.",
       .domain = "Any x.",
       .special_values = "0 at 0; -1 at -inf and 1 at inf.",
       .derivatives = {"2/sqrt(pi)*exp(-x*x)"},
       .kernel = Kernels::of<Erf>(),
       .careful = long_double_path<::erfl>},
      {.name = "erfc",
       .arguments = {{"x", -4, 9}},
       .definition = "Complementary error function, 1 - erf(x).",
       .domain = "Any x.",
       .special_values = "1 at 0; 2 at -inf and 0 at inf.",
       .derivatives = {"-2/sqrt(pi)*exp(-x*x)"},
       .kernel = Kernels::of<Erfc>(),
       .careful = long_double_path<::erfcl>},
      {.name = "erfcx",
       .arguments = {{"x", -4, 30}},
       .definition = "Scaled complementary error function, exp(x^2) erfc(x).",
       .domain = "Any x.",
       .special_values = "1 at 0; inf at -inf and 0 at inf.",
       .derivatives = {erfcx_derivative},
       .kernel = Kernels::of<Erfcx>(),
       .careful = long_double_path<erfcx>},
      {.name = "erfi",
       .arguments = {{"x", -6, 6}},
       .definition = "Imaginary error function, -i erf(i x).",
       .domain = "Any x.",
       .special_values = "0 at 0; -inf at -inf and inf at inf.",
       .derivatives = {"2/sqrt(pi)*exp(x*x)"},
       .kernel = Kernels::of<Erfi>(),
       .careful = long_double_path<erfi>},
      {.name = "dawsn",
       .arguments = {{"x", -20, 20}},
       .definition = "Dawson's integral, exp(-x^2) times the integral of exp(t^2) from 0 to x.",
       .domain = "Any x.",
       .special_values = "0 at 0, -inf and inf.",
       .amplitude = "For the derivative, 1/4 where |x| < 2.",
       .derivatives = {"dawsn_derivative(x)"},
       .kernel = Kernels::of<Dawsn>(),
       .careful = long_double_path<dawsn>},
  };
}

std::vector<Function> normal_distribution() {
  constexpr std::string_view owen_in_h =
      "k = where((isinf(a) and h == 0) or (isinf(h) and a == 0), 0, a*h);"
      "-exp(-0.5*h*h)*(erf(k*sqrt(0.5))/sqrt(8*pi))";
  constexpr std::string_view owen_in_a =
      "k = where((isinf(a) and h == 0) or (isinf(h) and a == 0), 0, a*h); r = hypot(1, a);"
      "exp(-0.5*(h*h + k*k))/(2*pi)/r/r";
  return {
      {.name = "ndtr",
       .aliases = {"normcdf"},
       .arguments = {{"x", -10, 6}},
       .definition = "Standard normal distribution function, erfc(-x / sqrt(2)) / 2.",
       .domain = "Any x.",
       .special_values = "1/2 at 0; 0 at -inf and 1 at inf.",
       .derivatives = {"exp(-0.5*x*x)/sqrt(2*pi)"},
       .kernel = Kernels::of<Ndtr>(),
       .careful = long_double_path<ndtr>},
      {.name = "log_ndtr",
       .arguments = {{"x", -30, 6}},
       .definition = "log(ndtr(x)), without underflow.",
       .domain = "Any x.",
       .special_values = "-inf at -inf and 0 at inf.",
       .derivatives = {"log_ndtr_derivative(x)"},
       .kernel = Kernels::of<LogNdtr>(),
       .careful = long_double_path<log_ndtr>},
      {.name = "owens_t",
       .arguments = {{"h", -4, 4}, {"a", 0, 5}},
       .definition = "Owen's T function, the integral of exp(-h^2 (1 + t^2) / 2) / (2 pi (1 + "
                     "t^2)) from 0 to a.",
       .domain = "Any h and a.",
       .special_values = "0 at a = 0 and at infinite h; ndtr(-|h|) / 2 at a = inf.",
       .derivatives = {owen_in_h, owen_in_a},
       .kernel = Kernels::of<OwensT>(),
       .careful = careful_path<careful_owens_t>},
  };
}

std::vector<Function> inverses() {
  // In a tail, exp(z^2 / 2) would magnify the error of the inverse z, and erfcx does not.
  constexpr std::string_view ndtri_exp_derivative =
      "z = ndtri_exp(y); ratio = sqrt(pi/2)*erfcx(abs(z)*sqrt(0.5));"
      "where(y == 0, inf, where(z < 0, ratio, ratio/expm1(-y)))";
  return {
      {.name = "erfinv",
       .arguments = {{"x", -1, 1}},
       .definition = "Inverse of erf.",
       .domain = "-1 <= x <= 1.",
       .special_values = "0 at 0; -inf at -1 and inf at 1; NaN beyond them.",
       .derivatives = {"z = erfinv(x); sqrt(pi)/2*exp(z*z)"},
       .kernel = Kernels::of<Erfinv>(),
       .careful = long_double_path<erfinv>},
      {.name = "erfcinv",
       .arguments = {{"x", 0, 2}},
       .definition = "Inverse of erfc.",
       .domain = "0 <= x <= 2.",
       .special_values = "inf at 0, 0 at 1 and -inf at 2; NaN for x < 0 or x > 2.",
       .derivatives = {"erfcinv_derivative(x)"},
       .kernel = Kernels::of<Erfcinv>(),
       .careful = long_double_path<erfcinv>},
      {.name = "ndtri",
       .aliases = {"normcdfinv"},
       .arguments = {{"p", 0, 1}},
       .definition = "Standard normal quantile function: the inverse of ndtr.",
       .domain = "0 <= p <= 1.",
       .special_values = "-inf at 0, 0 at 1/2 and inf at 1; NaN for p < 0 or p > 1.",
       .derivatives = {"ndtri_derivative(p)"},
       .kernel = Kernels::of<Ndtri>(),
       .careful = long_double_path<ndtri>},
      {.name = "ndtri_exp",
       .arguments = {{"y", -500, -0.01}},
       .definition = "ndtri(exp(y)), without underflow: the inverse of log_ndtr.",
       .domain = "y <= 0.",
       .special_values = "-inf at -inf and inf at 0; NaN for y > 0.",
       .derivatives = {ndtri_exp_derivative},
       .kernel = Kernels::of<NdtriExp>(),
       .careful = long_double_path<ndtri_exp>},
  };
}

template <class K, auto Careful>
Function derivative(std::string_view name, Argument argument) {
  return {.name = name,
          .arguments = {argument},
          .kernel = Kernels::of<K>(),
          .careful = long_double_path<Careful>};
}

std::vector<Function> hidden_derivatives() {
  return {
      {.name = "gaussian_excess",
       .arguments = {{"u", -0x1p-9, 0x1p-9}},
       .kernel = Kernels::of<GaussianExcess>()},
      derivative<DawsnDerivative, dawsn_derivative>("dawsn_derivative", {"x", -20, 20}),
      derivative<LogNdtrDerivative, log_ndtr_derivative>("log_ndtr_derivative", {"x", -30, 6}),
      derivative<ErfcinvDerivative, erfcinv_derivative>("erfcinv_derivative", {"x", 0, 2}),
      derivative<NdtriDerivative, ndtri_derivative>("ndtri_derivative", {"p", 0, 1}),
  };
}

}  // namespace
}  // namespace erf

Family erf_family() {
  return {"erf", joined({erf::error_functions(), erf::normal_distribution(), erf::inverses()}),
          erf::hidden_derivatives()};
}

}  // namespace ndfn::math
