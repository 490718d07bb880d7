#include "math/families.hpp"
#include "math/families/airy/careful.hpp"
#include "math/families/airy/kernel_list.hpp"

namespace ndfn::math {
namespace airy {
namespace {

template <Kind K, bool Derivative>
double careful_airy(double x) {
  return static_cast<double>(airy_l<K, Derivative>(x));
}

double careful_aip_derivative(double x) {
  return x == infinity ? 0 : static_cast<double>(x * ai_l(x).value);
}

constexpr Argument variable_x{"x", -20, 10};

std::vector<Function> functions() {
  constexpr std::string_view of_values =
      "For x < 0, sqrt(Ai^2 + Bi^2); for the derivative, sqrt(Ai'^2 + Bi'^2).";
  constexpr std::string_view of_derivatives =
      "For x < 0, sqrt(Ai'^2 + Bi'^2); for the derivative, |x| sqrt(Ai^2 + Bi^2).";
  return {
      {.name = "airy_ai",
       .arguments = {variable_x},
       .definition = "Airy function Ai, the solution of w'' = x w that decays as x grows.",
       .domain = "Any x.",
       .special_values = "0 at -inf and inf.",
       .amplitude = of_values,
       .derivatives = {"airy_aip(x)"},
       .kernel = Kernels::of<Ai>(),
       .careful = careful_path<careful_airy<Kind::ai, false>>},
      {.name = "airy_aip",
       .arguments = {variable_x},
       .definition = "The derivative of the Airy function Ai.",
       .domain = "Any x.",
       .special_values = "-0 at inf; NaN at -inf, where it has no limit.",
       .amplitude = of_derivatives,
       .derivatives = {"airy_aip_derivative(x, airy_ai(x))"},
       .kernel = Kernels::of<Aip>(),
       .careful = careful_path<careful_airy<Kind::ai, true>>},
      {.name = "airy_bi",
       .arguments = {variable_x},
       .definition = "Airy function Bi, the solution of w'' = x w that oscillates a quarter period "
                     "from Ai, with its amplitude.",
       .domain = "Any x.",
       .special_values = "0 at -inf; inf at inf.",
       .amplitude = of_values,
       .derivatives = {"airy_bip(x)"},
       .kernel = Kernels::of<Bi>(),
       .careful = careful_path<careful_airy<Kind::bi, false>>},
      {.name = "airy_bip",
       .arguments = {variable_x},
       .definition = "The derivative of the Airy function Bi.",
       .domain = "Any x.",
       .special_values = "inf at inf; NaN at -inf, where it has no limit.",
       .amplitude = of_derivatives,
       .derivatives = {"x*airy_bi(x)"},
       .kernel = Kernels::of<Bip>(),
       .careful = careful_path<careful_airy<Kind::bi, true>>},
  };
}

// Its kernel multiplies the two arguments, and its careful path starts afresh from x.
Function second_derivative() {
  return {.name = "airy_aip_derivative",
          .arguments = {variable_x, {"ai", -1, 1}},
          .kernel = Kernels::of<AipDerivative>(),
          .careful = careful_path<careful_aip_derivative>};
}

}  // namespace
}  // namespace airy

Family airy_family() {
  return {"airy", airy::functions(), {airy::second_derivative()}};
}

}  // namespace ndfn::math
