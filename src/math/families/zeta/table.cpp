#include "math/families.hpp"
#include "math/families/zeta/careful.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/families/zeta/kernel_list.hpp"
#include "math/precise/long_double_path.hpp"

namespace ndfn::math {
namespace zeta {
namespace {

constexpr Argument riemann_s{"s", 1.01, 30};
constexpr Argument hurwitz_s = parameter("s", 1.01, 12);
constexpr Argument hurwitz_q{"q", 0.1, 30};

std::vector<Function> zeta_functions() {
  return {
      {.name = "zeta",
       .arguments = {riemann_s},
       .definition = "Riemann zeta function: the sum of k^-s over k >= 1, continued to s < 1.",
       .domain = "Any s but 1.",
       .special_values = "-1/2 at 0; 0 at the negative even numbers; 1 at inf; NaN at 1 and -inf.",
       .amplitude = "For the derivative at s < 0, the function's size.",
       .note = "SciPy gives inf at 1, though the sign changes there. As there, zeta(s, q) is "
               "hurwitz_zeta(s, q).",
       .derivatives = {"zeta_derivative(s)"},
       .kernel = Kernels::of<Zeta>(),
       .careful = careful_path<careful_zeta>,
       .other_form = "hurwitz_zeta"},
      {.name = "zetac",
       .arguments = {{"x", 1.1, 40}},
       .definition = "Riemann zeta function less 1, without cancellation.",
       .domain = "Any x but 1.",
       .special_values = "-3/2 at 0; -1 at the negative even numbers; 0 at inf; NaN at 1 and -inf.",
       .amplitude = "1 for x < 0. For the derivative there, the size of zeta.",
       .derivatives = {as_equivalent},
       .equivalent = "zeta(x) - 1",
       .kernel = Kernels::of<Zetac>(),
       .careful = long_double_path<zeta_less_one>},
      {.name = "hurwitz_zeta",
       .arguments = {hurwitz_s, hurwitz_q},
       .definition = "Hurwitz zeta function, the sum of (q + k)^-s over k >= 0.",
       .domain = "s >= 1 and q >= 0, or whole s >= 1 and any q. The derivative in s needs q >= 0.",
       .special_values =
           "inf for s = 1 and at q = 0; 0 at q = inf. For odd s, -inf at q = -0 and NaN "
           "at the negative whole q; for even s, inf there.",
       .amplitude =
           "1 for q < 0 and odd s, or even s in the derivative in q. For the derivative in "
           "s, |log(q)| q^-s.",
       .derivatives = {"hurwitz_zeta_derivative(s, q)", "hurwitz_zeta_q_derivative(s, q)"},
       .kernel = Kernels::of<HurwitzZeta>(),
       .careful = careful_path<careful_hurwitz_zeta>},
  };
}

std::vector<Function> hidden_derivatives() {
  return {
      {.name = "zeta_derivative",
       .arguments = {riemann_s},
       .kernel = Kernels::of<ZetaDerivative>(),
       .careful = careful_path<careful_zeta_derivative>},
      {.name = "hurwitz_zeta_derivative",
       .arguments = {hurwitz_s, hurwitz_q},
       .kernel = Kernels::of<HurwitzZetaDerivative>(),
       .careful = careful_path<careful_hurwitz_zeta_derivative>},
      {.name = "hurwitz_zeta_q_derivative",
       .arguments = {hurwitz_s, hurwitz_q},
       .kernel = Kernels::of<HurwitzZetaQDerivative>(),
       .careful = careful_path<careful_hurwitz_zeta_q_derivative>},
  };
}

}  // namespace
}  // namespace zeta

Family zeta_family() {
  return {"zeta", zeta::zeta_functions(), zeta::hidden_derivatives()};
}

}  // namespace ndfn::math
