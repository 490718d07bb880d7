#include "math/families.hpp"
#include "math/families/hypergeometric/careful.hpp"
#include "math/families/hypergeometric/kernel_list.hpp"
#include "math/families/summation/limits.hpp"

namespace ndfn::math {
namespace hypergeometric {
namespace {

constexpr Argument upper = parameter("a", 0.5, 10);
constexpr Argument lower = parameter("b", 0.5, 10);
constexpr Argument limit_x{"x", 0, 50};
constexpr Argument kummer_x{"x", 0, 30};

std::vector<Function> confluent_functions() {
  return {
      {.name = "hyp0f1",
       .arguments = {lower, limit_x},
       .definition = "Confluent hypergeometric limit function, the sum of x^k / ((b)_k k!).",
       .domain = "Any x, and any b but the poles 0, -1, -2, ...",
       .unsolved = "Some points with b < -2500 and |x| > 300 |b|.",
       .special_values = "1 at x = 0 and at b = inf. Otherwise infinite at b = 0, by the sign of "
                         "the zero, and NaN at the other poles. At x = -inf, 0 for b > 1/2.",
       .amplitude = "For x < -(b - 1)^2 / 4, the function and its derivatives oscillate, and are "
                    "judged against their neighbouring peaks.",
       .derivatives = {"hyp0f1_b_derivative(b, x)", "hyp0f1_derivative(b, x)"},
       .kernel = Kernels::of<Hyp0f1>(),
       .careful = careful_path<careful_hyp0f1>},
      {.name = "hyp1f1",
       .arguments = {upper, lower, kummer_x},
       .definition = "Kummer's confluent hypergeometric function, the sum of "
                     "(a)_k x^k / ((b)_k k!).",
       .domain = "Any a and x, and any b but the poles 0, -1, -2, ... A pole is allowed if a is "
                 "whole and b <= a <= 0, where the sum ends before it.",
       .unsolved = summation::unsolved_by_saddles,
       .special_values = "1 at x = 0, at a = 0 and at b = inf; exp(x) at a = b. Otherwise infinite "
                         "at b = 0, by the sign of the zero, and NaN at the other poles.",
       .amplitude = "For (b / 2 - a) x > 10000, the function and its derivatives oscillate, and "
                    "are judged against their neighbouring peaks. So they are where they oscillate "
                    "with a or b over 1000 in size.",
       .note = "SciPy gives inf at every pole.",
       .derivatives = {"hyp1f1_a_derivative(a, b, x)", "hyp1f1_b_derivative(a, b, x)",
                       "hyp1f1_derivative(a, b, x)"},
       .kernel = Kernels::of<Hyp1f1>(),
       .careful = careful_path<careful_hyp1f1>},
  };
}

std::vector<Function> hidden_derivatives() {
  const std::vector two{lower, limit_x};
  const std::vector three{upper, lower, kummer_x};
  return {
      {.name = "hyp0f1_derivative",
       .arguments = two,
       .kernel = Kernels::of<Hyp0f1InX>(),
       .careful = careful_path<careful_hyp0f1_derivative>},
      {.name = "hyp0f1_b_derivative",
       .arguments = two,
       .kernel = Kernels::of<Hyp0f1InB>(),
       .careful = careful_path<careful_hyp0f1_b_derivative>},
      {.name = "hyp1f1_derivative",
       .arguments = three,
       .kernel = Kernels::of<Hyp1f1InX>(),
       .careful = careful_path<careful_hyp1f1_derivative>},
      {.name = "hyp1f1_a_derivative",
       .arguments = three,
       .kernel = Kernels::of<Hyp1f1InA>(),
       .careful = careful_path<careful_hyp1f1_a_derivative>},
      {.name = "hyp1f1_b_derivative",
       .arguments = three,
       .kernel = Kernels::of<Hyp1f1InB>(),
       .careful = careful_path<careful_hyp1f1_b_derivative>},
  };
}

}  // namespace
}  // namespace hypergeometric

Family hypergeometric_family() {
  return {"hypergeometric", hypergeometric::confluent_functions(),
          hypergeometric::hidden_derivatives()};
}

}  // namespace ndfn::math
