#include "math/families/fallback/differences.hpp"
#include "math/families/polylog/careful.hpp"

namespace ndfn::math {

SecondRules polylog_second_rules() {
  using polylog::careful_in_order;
  using polylog::Form;
  // The order is the exponent of t, which lies between 1 - x and log(-x).
  return {
      fallback::by_differences("polylog",
                               {"polylog_varying({}, x)", "s",
                                "where(s < 200 and x < 1, min(s/5, 1/(12*(2 + where(x > 0, "
                                "-log1p(-x), log1p(log1p(-x)))))), nan)"},
                               careful_in_order<Form::polylog>),
      {"polylog", "x x", "polylog_in_x_twice(s, x)"},
      fallback::by_differences(
          "fermi_dirac",
          {"fermi_dirac_varying({}, x)", "j",
           "where(j < 200, min((j + 1)/5, 1/(12*(2 + log1p(max(x, 0))))), nan)"},
          careful_in_order<Form::fermi_dirac>),
      {"fermi_dirac", "x x", "fermi_dirac_in_x_twice(j, x)"},
  };
}

}  // namespace ndfn::math
