#include "math/families.hpp"
#include "math/families/lambert/careful.hpp"
#include "math/families/lambert/kernel_list.hpp"

namespace ndfn::math {
namespace lambert {
namespace {

constexpr Argument principal_x{"x", -0.36, 100};
constexpr Argument lower_x{"x", -0.36, -0.0001};

template <auto F, Branch B>
double on_branch(const double* args) {
  return static_cast<double>(F(B, args[0]));
}

double careful_wrightomega(double x) {
  return static_cast<double>(wright_omega(x));
}

std::vector<Function> lambert_functions() {
  constexpr std::string_view branch_point_note =
      "The float32 and float64 numbers nearest to -1/e lie just below it, and give NaN. SciPy's "
      "lambertw is always complex, as lambertw(x, k) is here.";
  return {
      {.name = "lambertw",
       .arguments = {principal_x},
       .definition = "Lambert W function, principal branch: the w >= -1 with w exp(w) = x.",
       .domain = "x >= -1/e.",
       .special_values = "0 at 0, with its sign; inf at inf; NaN for x < -1/e.",
       .note = branch_point_note,
       .derivatives = {"lambertw_derivative(x)"},
       .kernel = Kernels::of<Lambertw>(),
       .careful = on_branch<lambert_w, Branch::principal>,
       .other_form = "lambertw_of_branch"},
      {.name = "lambertw_m1",
       .arguments = {lower_x},
       .definition = "Lambert W function, branch -1: the w <= -1 with w exp(w) = x.",
       .domain = "-1/e <= x <= 0.",
       .special_values = "-inf at 0; NaN for x < -1/e or x > 0.",
       .note = branch_point_note,
       .derivatives = {"lambertw_m1_derivative(x)"},
       .kernel = Kernels::of<LambertwM1>(),
       .careful = on_branch<lambert_w, Branch::lower>},
      {.name = "wrightomega",
       .arguments = {{"x", -20, 100}},
       .definition = "Wright omega function: the w with w + log(w) = x, or lambertw(exp(x)).",
       .domain = "Any x.",
       .special_values = "1 at 1; 0 at -inf; inf at inf.",
       .derivatives = {"w = wrightomega(x); where(isinf(w), 1, w/(1 + w))"},
       .kernel = Kernels::of<Wrightomega>(),
       .careful = careful_path<careful_wrightomega>},
  };
}

// In a formula, 1 + w would cancel beside the branch point.
std::vector<Function> hidden_derivatives() {
  return {
      {.name = "lambertw_derivative",
       .arguments = {principal_x},
       .kernel = Kernels::of<LambertwDerivative>(),
       .careful = on_branch<lambert_w_derivative, Branch::principal>},
      {.name = "lambertw_m1_derivative",
       .arguments = {lower_x},
       .kernel = Kernels::of<LambertwM1Derivative>(),
       .careful = on_branch<lambert_w_derivative, Branch::lower>},
  };
}

}  // namespace
}  // namespace lambert

Family lambert_family() {
  return {"lambert", lambert::lambert_functions(), lambert::hidden_derivatives()};
}

}  // namespace ndfn::math
