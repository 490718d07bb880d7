#include <cmath>

#include "math/basic/kernel_list.hpp"
#include "math/families.hpp"

namespace ndfn::math {
namespace basic {
namespace {

using Texts = std::vector<std::string_view>;

// The rule "0" marks an argument in which the function is constant but for its jumps.
template <class K>
Function entry(std::string_view name, const Texts& arguments, std::string_view definition,
               const Texts& derivatives, CarefulPath careful = nullptr) {
  Function function{.name = name,
                    .definition = definition,
                    .domain = "Any numbers.",
                    .special_values = "Those of NumPy.",
                    .derivatives = derivatives,
                    .kernel = Kernels::of<K>(),
                    .careful = careful};
  for (const std::string_view argument : arguments) {
    function.arguments.push_back({argument, -10, 10});
  }
  return function;
}

template <class K>
Function condition(std::string_view name, const Texts& arguments,
                   std::string_view definition = "") {
  Function function = entry<K>(name, arguments, definition, Texts(arguments.size(), "0"));
  function.is_condition = true;
  return function;
}

// Each rule is 1 where its argument is the one chosen, and 0 where it is not.
template <class K>
Function choice(std::string_view name, const Texts& arguments, std::string_view definition,
                const Texts& derivatives) {
  Function function = entry<K>(name, arguments, definition, derivatives);
  function.chooses = true;
  return function;
}

double careful_fma(double x, double y, double z) {
  return std::fma(x, y, z);
}

double careful_fmod(double x, double y) {
  return std::fmod(x, y);
}

double careful_modulo(double x, double y) {
  const double rest = std::fmod(x, y);
  return std::copysign(rest * std::copysign(1.0, y) < 0 ? rest + y : rest, y);
}

std::vector<Function> named() {
  const Texts x{"x"};
  const Texts xy{"x", "y"};
  return {
      choice<Where>("where", {"c", "a", "b"}, "a where c is neither 0 nor NaN, and b elsewhere.",
                    {"0", "where(c, 1, 0)", "where(c, 0, 1)"}),
      choice<Clip>("clip", {"x", "low", "high"}, "min(max(x, low), high).",
                   {"where(isnan(clip(x, low, high)), nan, low <= x <= high)",
                    "where(isnan(clip(x, low, high)), nan, x < low <= high)",
                    "where(isnan(clip(x, low, high)), nan, max(x, low) > high)"}),
      choice<Min>("min", xy, "The smaller, or NaN if either is NaN.",
                  {"where(isnan(min(x, y)), nan, x <= y)", "where(isnan(min(x, y)), nan, x > y)"}),
      choice<Max>("max", xy, "The larger, or NaN if either is NaN.",
                  {"where(isnan(max(x, y)), nan, x >= y)", "where(isnan(max(x, y)), nan, x < y)"}),
      entry<Abs>("abs", x, "The absolute value.", {"sign(x)"}),
      entry<Sign>("sign", x, "-1, 0 or 1.", {"0"}),
      entry<CopySign>("copysign", xy, "The size of x with the sign of y.",
                      {"sign(x)*copysign(1, y)", "0"}),
      entry<Floor>("floor", x, "Rounded down to a whole number.", {"0"}),
      entry<Ceil>("ceil", x, "Rounded up to a whole number.", {"0"}),
      entry<Trunc>("trunc", x, "Rounded towards zero to a whole number.", {"0"}),
      entry<Rint>("rint", x, "The nearest whole number, ties to even.", {"0"}),
      entry<Fmod>("fmod", xy, "The remainder of x / y, with the sign of x.",
                  {"where(isnan(fmod(x, y)), nan, 1)", "rint((fmod(x, y) - x)/y)"},
                  careful_path<careful_fmod>),
      entry<Fma>("fma", {"x", "y", "z"}, "x y + z, rounded once.", {"y", "x", "1"},
                 careful_path<careful_fma>),
      condition<IsNan>("isnan", x, "Whether x is NaN."),
      condition<IsInf>("isinf", x, "Whether x is infinite."),
      condition<IsFinite>("isfinite", x, "Whether x is neither infinite nor NaN."),
  };
}

std::vector<Function> operators() {
  const Texts xy{"x", "y"};
  return {
      entry<Negate>("negate", {"x"}, "", {"-1"}),
      entry<Add>("+", xy, "", {"1", "1"}),
      entry<Subtract>("-", xy, "", {"1", "-1"}),
      entry<Multiply>("*", xy, "", {"y", "x"}),
      entry<Divide>("/", xy, "", {"chain/y", "-(x/y)*(chain/y)"}),
      entry<Modulo>("%", xy, "", {"where(isnan(x % y), nan, 1)", "rint((x % y - x)/y)"},
                    careful_path<careful_modulo>),
      condition<Less>("<", xy),
      condition<LessOrEqual>("<=", xy),
      condition<Equal>("==", xy),
      condition<Unequal>("!=", xy),
      condition<And>("and", xy),
      condition<Or>("or", xy),
      condition<Not>("not", {"x"}),
  };
}

}  // namespace
}  // namespace basic

Family basic_family() {
  return {"basic", basic::named(), basic::operators()};
}

}  // namespace ndfn::math
