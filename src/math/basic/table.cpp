#include "math/basic/careful.hpp"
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

// For a function that NumPy lacks, or has with another meaning.
Function as_in_libdevice(Function function, std::string_view special_values,
                         std::string_view note = "") {
  function.special_values = special_values;
  function.note = note;
  return function;
}

Function also_named(std::string_view alias, Function function) {
  function.aliases = {alias};
  return function;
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
      also_named("nearbyint",
                 entry<Rint>("rint", x, "The nearest whole number, ties to even.", {"0"})),
      as_in_libdevice(
          entry<Round>("round", x, "The nearest whole number, ties away from zero.", {"0"}),
          "Those of C.", "NumPy's round takes ties to even, as rint does."),
      as_in_libdevice(entry<Saturate>("saturate", x, "x, held between 0 and 1.",
                                      {"where(isnan(x), nan, 0 <= x <= 1)"}),
                      "+0 for NaN and for -0."),
      as_in_libdevice(entry<Fdim>("fdim", xy, "x - y if that is positive, and otherwise 0.",
                                  {"where(isnan(fdim(x, y)), nan, x > y)",
                                   "where(isnan(fdim(x, y)), nan, 0 - (x > y))"}),
                      "NaN if either is NaN."),
      as_in_libdevice(
          entry<Remainder>(
              "remainder", xy,
              "x - n y, where n is the whole number nearest to x / y, ties to even.",
              {"where(isnan(remainder(x, y)), nan, 1)", "rint((remainder(x, y) - x)/y)"},
              careful_path<careful_remainder>),
          "NaN if y is 0 or x is infinite; x if only y is infinite.",
          "NumPy's remainder has the sign of y, and is x % y here."),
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

std::vector<Function> of_encodings() {
  Function ldexp =
      entry<Ldexp>("ldexp", {"x", "n"}, "x 2^n, for a whole n.",
                   {"where(isnan(x), nan, ldexp(chain, n))", ""}, careful_path<careful_ldexp>);
  ldexp.arguments[1].whole = true;
  constexpr std::string_view exponent = "The binary exponent, floor(log2(|x|)).";
  return {
      also_named("scalbn", ldexp),
      as_in_libdevice(entry<Logb>("logb", {"x"}, exponent, {"0"}, careful_path<careful_logb>),
                      "-inf at 0; inf at -inf and inf."),
      as_in_libdevice(entry<Logb>("ilogb", {"x"}, exponent, {"0"}, careful_path<careful_ilogb>),
                      "-2^31 at 0 and for NaN; 2^31 - 1 at -inf and inf.",
                      "The result is floating unless --dtype int32 is given."),
      as_in_libdevice(
          entry<NextAfter>(
              "nextafter", {"x", "y"},
              "The number after x in the direction of y, in the result's floating type.",
              {"where(isnan(x) or isnan(y), nan, 1)", "0"}, careful_path<careful_nextafter>),
          "y if they are equal. x is first rounded to the result's type.",
          "NumPy's steps in the type of its operands. With a bool or integer result, this one "
          "steps in float64."),
      condition<SignBit>("signbit", {"x"}, "Whether the sign bit of x is set, as it is for -0."),
  };
}

// An entry NAME:TYPE stands in for NAME when the result has that type.
std::vector<Function> narrower_steps() {
  const std::vector<Argument> xy{{"x", -10, 10}, {"y", -10, 10}};
  return {{.name = "nextafter:float32",
           .arguments = xy,
           .careful = careful_path<careful_nextafter_float32>},
          {.name = "nextafter:float16",
           .arguments = xy,
           .careful = careful_path<careful_nextafter_float16>}};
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
  return {"basic", joined({basic::named(), basic::of_encodings()}),
          joined({basic::operators(), basic::narrower_steps()})};
}

}  // namespace ndfn::math
