#include "math/families.hpp"
#include "math/families/struve/careful.hpp"
#include "math/families/struve/kernel_list.hpp"

namespace ndfn::math {

Family struve_family() {
  using namespace struve;
  constexpr std::string_view domain = "Any v and x >= 0; any x if v is whole.";
  constexpr std::string_view unsolved = "Some points with |v| > 1e18.";
  return {"struve",
          {
              {.name = "struve",
               .arguments = {parameter("v", 0, 5), {"x", 0.1, 50}},
               .definition = "Struve function H_v(x).",
               .domain = domain,
               .unsolved = unsolved,
               .special_values =
                   "At x = 0: 0 for v > -1, 2 / pi for v = -1, and below that infinite, or 0 at a "
                   "half-integer. At x = inf: 0 for v < 1, 2 / pi for v = 1, and otherwise inf.",
               .amplitude = "For |x| > max(|v|, 1), sqrt(2 / (pi |x|)). For the derivative in x, "
                            "also |v struve(v, x) / x|.",
               .bound = long_sum_bound,
               .derivatives = {in_rule_book, in_rule_book},
               .kernel = Kernels::of<Struve>(),
               .careful = careful_path<careful_struve<struve::Kind::h, 0>>},
              {.name = "modstruve",
               .arguments = {parameter("v", 0, 5), {"x", 0.1, 30}},
               .definition = "Modified Struve function L_v(x).",
               .domain = domain,
               .unsolved = unsolved,
               .special_values = "At x = 0, as for struve. inf at x = inf.",
               .amplitude = "For the derivative in x, |v modstruve(v, x) / x|.",
               .bound = long_sum_bound,
               .derivatives = {in_rule_book, in_rule_book},
               .kernel = Kernels::of<Modstruve>(),
               .careful = careful_path<careful_struve<struve::Kind::l, 0>>},
          }};
}

}  // namespace ndfn::math
