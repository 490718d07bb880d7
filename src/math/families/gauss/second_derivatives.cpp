// A step of the differences in a parameter follows from the integrals, in which that parameter is
// the exponent of a factor.
#include "math/families/fallback/differences.hpp"
#include "math/families/gauss/careful.hpp"

namespace ndfn::math {
namespace gauss::second {
namespace {

using namespace fallback;

// Beyond these sizes the function itself may need its careful path, eight times over.
std::string step_if_usual(std::string_view sizes, std::string_view step) {
  return fmt::format("where({} < 200, {}, nan)", sizes, step);
}

SecondRules rules() {
  const std::string_view of_gauss = "abs(a) + abs(b) + max(-c, 0)";
  const std::string upper =
      step_if_usual(of_gauss, "min(1/(12*abs(log1p(-x))*(1 + 4*(c < 0))), 1e9)");
  const std::string lower = step_if_usual(
      of_gauss,
      "min(where(c > 0, c, abs(c - rint(c)))/64, where(x > 0.5, 1/(12*abs(log1p(-x))), inf))");
  const std::string_view of_tricomi = "abs(a) + abs(b)";
  const std::string in_range_pbdv = sized({"f"}, 1e-250, 1e250) + " and abs(x) < 1e4";
  return {
      by_differences("hyp2f1", {"hyp2f1({}, b, c, x)", "a", upper},
                     careful_path<careful_hyp2f1_in<0>>),
      by_differences("hyp2f1", {"hyp2f1(a, {}, c, x)", "b", upper},
                     careful_path<careful_hyp2f1_in<1>>),
      by_differences("hyp2f1", {"hyp2f1_varying(a, b, {}, x)", "c", lower},
                     careful_path<careful_hyp2f1_in<2>>),
      {"hyp2f1", "x x", "hyp2f1_in_x_twice(a, b, c, x)"},
      by_differences(
          "hyperu",
          {"hyperu({}, b, x)", "a",
           step_if_usual(of_tricomi, "1/(12*(2.5 + abs(log(x)) + log1p(abs(a) + abs(b))))")},
          careful_path<careful_hyperu_in<0>>),
      by_differences("hyperu",
                     {"hyperu(a, {}, x)", "b",
                      step_if_usual(of_tricomi, "min(1/(12*log1p((abs(a) + abs(b) + 8)/x)), 1e9)")},
                     careful_path<careful_hyperu_in<1>>),
      {"hyperu", "x x", "hyperu_in_x_twice(a, b, x)"},
      by_differences(
          "pbdv",
          {"pbdv({}, x)", "v", step_if_usual("abs(v)", "1/(12*(3 + log1p(abs(x) + abs(v))))")},
          careful_path<careful_pbdv_in_v>),
      {"pbdv", "x", "f = pbdv(v, x); g = v*pbdv(v - 1, x); g - x/2*f",
       in_range_pbdv + " and v > -256 and abs(estimate) > 1e-5*abs(g)",
       careful_path<careful_pbdv<1>>},
      {"pbdv", "x x", "f = pbdv(v, x); w = fma(x/2, x/2, -v) - 0.5; w*f",
       in_range_pbdv + " and abs(w) > 1e-4", careful_path<careful_pbdv<2>>},
  };
}

}  // namespace
}  // namespace gauss::second

SecondRules gauss_second_rules() {
  return gauss::second::rules();
}

}  // namespace ndfn::math
