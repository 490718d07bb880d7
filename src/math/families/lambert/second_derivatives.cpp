#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace lambert::second {
namespace {

using namespace fallback;

// W'' = -W'^2 (1 + q), with q = 1 / (1 + W). Beside the branch point, where that sum cancels, q is
// x W' / W (DLMF 4.13.4).
SecondRule of_branch(std::string_view name) {
  return {name, "x x",
          fmt::format("w = {0}(x); d = {0}_derivative(x);"
                      "q = where(abs(1 + w) < 0.5, d*x/w, 1/(1 + w)); -(d*(1 + q))*d",
                      name)};
}

SecondRules rules() {
  return {
      of_branch("lambertw"),
      of_branch("lambertw_m1"),
      {"wrightomega", "x x", "w = wrightomega(x); where(isinf(w), 0, w/(1 + w)/(1 + w)/(1 + w))"},
  };
}

}  // namespace
}  // namespace lambert::second

SecondRules lambert_second_rules() {
  return lambert::second::rules();
}

}  // namespace ndfn::math
