#include "math/families.hpp"
#include "math/families/polylog/careful.hpp"

namespace ndfn::math {
namespace polylog {
namespace {

std::vector<Argument> arguments_of(Form form) {
  if (form == Form::polylog) return {parameter("s", 1, 6), {"x", -20, 1}};
  return {parameter("j", -0.5, 4), {"x", -20, 60}};
}

std::vector<Function> functions() {
  return {
      {.name = "polylog",
       .arguments = arguments_of(Form::polylog),
       .definition =
           "Polylogarithm Li_s(x), the sum of x^k / k^s over k >= 1, continued to x < -1. "
           "At x = exp(m) it is the Bose-Einstein integral.",
       .domain = "s > 0 and x <= 1.",
       .unsolved = "For the derivative in s, some points with s > 100 and x < -1.",
       .special_values =
           "At x = 1, zeta(s) for s > 1 and otherwise inf. -inf at x = -inf; x at s = inf.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, "polylog_in_x(s, x)"},
       .kernel = Kernels::of<Polylog<Form::polylog, Wanted::value>>(),
       .careful = careful_part<Form::polylog, Wanted::value>},
      {.name = "fermi_dirac",
       .arguments = arguments_of(Form::fermi_dirac),
       .definition = "Complete Fermi-Dirac integral of t^j / (exp(t - x) + 1) over t > 0, divided "
                     "by gamma(j + 1).",
       .domain = "j > -1, and any x.",
       .unsolved = "For the derivative in j, some points with j > 100 and x > 0.",
       .special_values = "0 at x = -inf and inf at x = inf; exp(x) at j = inf.",
       .bound = long_sum_bound,
       .note = "It is -polylog(j + 1, -exp(x)). Some tables leave out the division.",
       .derivatives = {in_rule_book, "fermi_dirac_in_x(j, x)"},
       .kernel = Kernels::of<Polylog<Form::fermi_dirac, Wanted::value>>(),
       .careful = careful_part<Form::fermi_dirac, Wanted::value>},
  };
}

template <Form F, Wanted W>
Function hidden(std::string_view name) {
  return {.name = name,
          .arguments = arguments_of(F),
          .kernel = Kernels::of<Polylog<F, W>>(),
          .careful = careful_part<F, W>};
}

std::vector<Function> hidden_parts() {
  using enum Wanted;
  return {
      hidden<Form::polylog, first>("polylog_in_x"),
      hidden<Form::polylog, second>("polylog_in_x_twice"),
      hidden<Form::polylog, varying>("polylog_varying"),
      hidden<Form::fermi_dirac, first>("fermi_dirac_in_x"),
      hidden<Form::fermi_dirac, second>("fermi_dirac_in_x_twice"),
      hidden<Form::fermi_dirac, varying>("fermi_dirac_varying"),
  };
}

}  // namespace
}  // namespace polylog

Family polylog_family() {
  return {"zeta", polylog::functions(), polylog::hidden_parts()};
}

}  // namespace ndfn::math
