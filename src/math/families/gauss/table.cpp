#include "math/families.hpp"
#include "math/families/gauss/careful.hpp"
#include "math/families/gauss/kernel_list.hpp"
#include "math/families/summation/limits.hpp"

namespace ndfn::math {
namespace gauss {
namespace {

std::vector<Argument> of_gauss() {
  return {parameter("a", 0.1, 4), parameter("b", 0.1, 4), parameter("c", 0.5, 6), {"x", -5, 0.99}};
}

std::vector<Argument> of_tricomi() {
  return {parameter("a", 0.1, 5), parameter("b", 0.1, 5), {"x", 0.05, 30}};
}

std::vector<Function> functions() {
  return {
      {.name = "hyp2f1",
       .arguments = of_gauss(),
       .definition = "Gauss's hypergeometric function, the sum of (a)_k (b)_k x^k / ((c)_k k!).",
       .domain =
           "x <= 1, or any x where the function is rational because a, b, c - a or c - b is one "
           "of 0, -1, -2, ... Any a and b, and any c but those poles. A pole is allowed if the "
           "sum ends before it.",
       .unsolved = "As for hyperu. Also some polynomials of a degree over 1000, where x > 1 or c "
                   "is at a pole.",
       .special_values =
           "1 at x = 0, at a = 0 or b = 0, and at c = inf. At x = 1, Gauss's sum if c > a + b, "
           "and otherwise infinite. NaN at the poles.",
       .amplitude = summation::amplitude_of_saddles,
       .bound = long_sum_bound,
       .note = "SciPy gives inf at the poles and for x > 1.",
       .derivatives = {in_rule_book, in_rule_book, in_rule_book, "hyp2f1_in_x(a, b, c, x)"},
       .kernel = Kernels::of<Hyp2f1<0>>(),
       .careful = careful_path<careful_hyp2f1<0>>},
      {.name = "hyperu",
       .arguments = of_tricomi(),
       .definition = "Tricomi's confluent hypergeometric function of the second kind, U(a, b, x).",
       .domain = "Any a and b, and x >= 0.",
       .unsolved = summation::unsolved_by_saddles,
       .special_values =
           "1 at a = 0. At x = 0, gamma(1 - b) / gamma(a - b + 1) for b < 1, and otherwise "
           "infinite unless it is a polynomial. At x = inf, 0 for a > 0 and inf for a < 0.",
       .amplitude = summation::amplitude_of_saddles,
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, in_rule_book, "hyperu_in_x(a, b, x)"},
       .kernel = Kernels::of<Hyperu<0>>(),
       .careful = careful_path<careful_hyperu<0>>},
      {.name = "pbdv",
       .arguments = {parameter("v", -5, 5), {"x", -6, 6}},
       .definition = "Parabolic cylinder function D_v(x) of Weber and Whittaker.",
       .domain = "Any v and x.",
       .unsolved = "Some points with |v| > 1e12, or with v > 5000 and |x| < 1e-10. For the "
                   "derivative in v, some with |v| > 1e6.",
       .special_values =
           "0 at x = inf. At x = -inf, 0 for v = 0, 1, 2, ... and otherwise infinite.",
       .amplitude =
           "For v > 0 and x^2 < 4 v + 2, sqrt(gamma(v + 1) / sqrt(v + 1)) / 2. For the derivative "
           "in x, sqrt(v + 1) times that, or |x pbdv(v, x)| / 2.",
       .bound = long_sum_bound,
       .note = "The first result of SciPy's pbdv. The second is the derivative in x.",
       .derivatives = {in_rule_book, in_rule_book},
       .kernel = Kernels::of<Pbdv>(),
       .careful = careful_path<careful_pbdv<0>>},
  };
}

template <class K, auto Careful>
Function hidden(std::string_view name, const std::vector<Argument>& arguments) {
  return {.name = name,
          .arguments = arguments,
          .kernel = Kernels::of<K>(),
          .careful = careful_path<Careful>};
}

std::vector<Function> hidden_derivatives() {
  return {
      hidden<Hyp2f1<1>, careful_hyp2f1<1>>("hyp2f1_in_x", of_gauss()),
      hidden<Hyp2f1<2>, careful_hyp2f1<2>>("hyp2f1_in_x_twice", of_gauss()),
      hidden<Hyp2f1Varying, careful_hyp2f1<0>>("hyp2f1_varying", of_gauss()),
      hidden<Hyperu<1>, careful_hyperu<1>>("hyperu_in_x", of_tricomi()),
      hidden<Hyperu<2>, careful_hyperu<2>>("hyperu_in_x_twice", of_tricomi()),
  };
}

}  // namespace
}  // namespace gauss

Family gauss_family() {
  return {"hypergeometric", gauss::functions(), gauss::hidden_derivatives()};
}

}  // namespace ndfn::math
