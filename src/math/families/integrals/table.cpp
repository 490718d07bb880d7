#include "math/families.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/families/integrals/kernel_list.hpp"
#include "math/precise/long_double_path.hpp"

namespace ndfn::math {
namespace integrals {
namespace {

constexpr Argument exponential_x{"x", 0.01, 30};
constexpr Argument oscillating_x{"x", 0.01, 50};
constexpr Argument fresnel_x{"x", -10, 10};

// A derivative that grows as e^x / x is a product of halves, so that it does not overflow early.
std::vector<Function> exponential_integrals() {
  constexpr std::string_view expn_derivative = "-expn(where(n == rint(n), n - 1, nan), x)";
  return {
      {.name = "exp1",
       .arguments = {exponential_x},
       .definition = "Exponential integral E1, the integral of exp(-t) / t from x to inf.",
       .domain = "x >= 0.",
       .special_values = "inf at 0 and 0 at inf; NaN for x < 0.",
       .derivatives = {"where(x < 0, nan, -exp(-x)/abs(x))"},
       .kernel = Kernels::of<Exp1>(),
       .careful = long_double_path<exp1>},
      {.name = "expi",
       .arguments = {exponential_x},
       .definition = "Exponential integral Ei, the principal value of the integral of exp(t) / t "
                     "from -inf to x.",
       .domain = "Any x.",
       .special_values = "-inf at 0; 0 at -inf and inf at inf.",
       .derivatives = {"t = min(x, 1000); r = exp(0.5*t); r/t*r"},
       .kernel = Kernels::of<Expi>(),
       .careful = long_double_path<expi>},
      {.name = "expn",
       .arguments = {{"n", 0, 10, true}, exponential_x},
       .definition = "Exponential integral En, the integral of exp(-x t) / t^n from 1 to inf.",
       .domain = "Any whole n, and x >= 0.",
       .special_values = "At x = 0, 1 / (n - 1) for n > 1 and otherwise inf; 0 at inf; NaN for "
                         "x < 0.",
       .note = "SciPy gives NaN for n < 0.",
       .derivatives = {"", expn_derivative},
       .kernel = Kernels::of<Expn>(),
       .careful = careful_path<careful_expn>},
      {.name = "shi",
       .arguments = {exponential_x},
       .definition = "Hyperbolic sine integral, the integral of sinh(t) / t from 0 to x.",
       .domain = "Any x.",
       .special_values = "0 at 0; -inf at -inf and inf at inf.",
       .note = "The first result of SciPy's shichi.",
       .derivatives = {"t = min(abs(x), 1000); where(t < 1e-9, 1, 2*sinh(0.5*t)/t*cosh(0.5*t))"},
       .kernel = Kernels::of<Shi>(),
       .careful = long_double_path<shi>},
      {.name = "chi",
       .arguments = {exponential_x},
       .definition = "Hyperbolic cosine integral, Euler's constant + log|x| + the integral of "
                     "(cosh(t) - 1) / t from 0 to x.",
       .domain = "Any x.",
       .special_values = "-inf at 0; inf at -inf and inf.",
       .note = "The second result of SciPy's shichi. For x < 0 it is the real part.",
       .derivatives =
           {"t = clip(x, -1000, 1000); s = sinh(0.5*t); where(t == 0, 0, 2*s/t*s) + 1/t"},
       .kernel = Kernels::of<Chi>(),
       .careful = long_double_path<chi>},
  };
}

std::vector<Function> other_integrals() {
  // The phase x^2 / 2 is reduced in two parts, q and r. It is even from 1e18 on.
  constexpr std::string_view fresnel_s_derivative =
      "t = min(abs(x), 1e18); q = 0.5*t*t; r = fma(0.5*t, t, -q);"
      "s = sinpi((q - 2*rint(0.5*q)) + (r - 2*rint(0.5*r)));"
      "where(isinf(x), nan, where(t < 1e-9, pi/2*t*t, s))";
  constexpr std::string_view fresnel_c_derivative =
      "t = min(abs(x), 1e18); q = 0.5*t*t; r = fma(0.5*t, t, -q);"
      "where(isinf(x), nan, cospi((q - 2*rint(0.5*q)) + (r - 2*rint(0.5*r))))";
  constexpr std::string_view fresnel_values = "0 at 0; -1/2 at -inf and 1/2 at inf.";
  constexpr std::string_view fresnel_amplitude = "For the derivative, 1 where |x| > 1/2.";
  return {
      {.name = "si",
       .arguments = {oscillating_x},
       .definition = "Sine integral, the integral of sin(t) / t from 0 to x.",
       .domain = "Any x.",
       .special_values = "0 at 0; -pi / 2 at -inf and pi / 2 at inf.",
       .note = "The first result of SciPy's sici.",
       .derivatives = {"where(x == 0, 1, where(isinf(x), 0, sin(x)/x))"},
       .kernel = Kernels::of<Si>(),
       .careful = long_double_path<si>},
      {.name = "ci",
       .arguments = {oscillating_x},
       .definition = "Cosine integral, minus the integral of cos(t) / t from |x| to inf.",
       .domain = "Any x.",
       .special_values = "-inf at 0; 0 at -inf and inf.",
       .amplitude = "1 / |x| where |x| > 1/2.",
       .note = "The second result of SciPy's sici. For x < 0 it is the real part.",
       .derivatives = {"where(isinf(x), 0, cos(x)/x)"},
       .kernel = Kernels::of<Ci>(),
       .careful = long_double_path<ci>},
      {.name = "fresnel_s",
       .arguments = {fresnel_x},
       .definition = "Fresnel's sine integral, the integral of sin(pi t^2 / 2) from 0 to x.",
       .domain = "Any x.",
       .special_values = fresnel_values,
       .amplitude = fresnel_amplitude,
       .note = "The first result of SciPy's fresnel.",
       .derivatives = {fresnel_s_derivative},
       .kernel = Kernels::of<FresnelS>(),
       .careful = long_double_path<fresnel_s>},
      {.name = "fresnel_c",
       .arguments = {fresnel_x},
       .definition = "Fresnel's cosine integral, the integral of cos(pi t^2 / 2) from 0 to x.",
       .domain = "Any x.",
       .special_values = fresnel_values,
       .amplitude = fresnel_amplitude,
       .note = "The second result of SciPy's fresnel.",
       .derivatives = {fresnel_c_derivative},
       .kernel = Kernels::of<FresnelC>(),
       .careful = long_double_path<fresnel_c>},
      {.name = "spence",
       .arguments = {{"x", 0, 20}},
       .definition = "Spence's function, the integral of log(t) / (1 - t) from 1 to x.",
       .domain = "x >= 0.",
       .special_values = "pi^2 / 6 at 0, 0 at 1 and -inf at inf; NaN for x < 0.",
       .note = "As in SciPy, it is the dilogarithm of 1 - x.",
       .derivatives = {"where(x == 1, -1, where(x == inf, 0, log(x)/(1 - x)))"},
       .kernel = Kernels::of<Spence>(),
       .careful = long_double_path<spence>},
  };
}

}  // namespace
}  // namespace integrals

Family integrals_family() {
  return {"integrals", joined({integrals::exponential_integrals(), integrals::other_integrals()})};
}

}  // namespace ndfn::math
