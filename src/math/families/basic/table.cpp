#include "math/families.hpp"
#include "math/families/basic/careful.hpp"
#include "math/families/basic/kernel_list.hpp"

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
Function unlike_numpy(Function function, std::string_view special_values,
                      std::string_view note = "") {
  function.special_values = special_values;
  function.note = note;
  return function;
}

Function also_named(std::string_view alias, Function function) {
  function.aliases = {alias};
  return function;
}

// As `mod`, and as the operator.
Function modulo(std::string_view name) {
  return entry<Modulo>(name, {"x", "y"}, "The remainder of x / y, with the sign of y: x % y.",
                       {"where(isnan(x % y), nan, 1)", "rint((x % y - x)/y)"},
                       careful_path<careful_modulo>);
}

std::vector<Function> named() {
  const Texts x{"x"};
  const Texts xy{"x", "y"};
  return {
      choice<Where>("where", {"c", "a", "b"}, "a where c is neither 0 nor NaN, and b elsewhere.",
                    {"0", "where(c, 1, 0)", "where(c, 0, 1)"}),
      unlike_numpy(choice<Coalesce>("coalesce", {"a", "b"}, "a, or b where a is missing or NaN.",
                                    {"not isnan(a)", "isnan(a)"}),
                   "Missing where it takes b and b is missing."),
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
      unlike_numpy(
          entry<Round>("round", x, "The nearest whole number, ties away from zero.", {"0"}),
          "Those of C.", "NumPy's round takes ties to even, as rint does."),
      unlike_numpy(entry<Saturate>("saturate", x, "x, held between 0 and 1.",
                                   {"where(isnan(x), nan, 0 <= x <= 1)"}),
                   "+0 for NaN and for -0."),
      unlike_numpy(entry<Fdim>("fdim", xy, "x - y if that is positive, and otherwise 0.",
                               {"where(isnan(fdim(x, y)), nan, x > y)",
                                "where(isnan(fdim(x, y)), nan, 0 - (x > y))"}),
                   "NaN if either is NaN."),
      unlike_numpy(entry<Remainder>(
                       "remainder", xy,
                       "x - n y, where n is the whole number nearest to x / y, ties to even.",
                       {"where(isnan(remainder(x, y)), nan, 1)", "rint((remainder(x, y) - x)/y)"},
                       careful_path<careful_remainder>),
                   "NaN if y is 0 or x is infinite; x if only y is infinite.",
                   "NumPy's remainder has the sign of y, and is mod(x, y) or x % y here."),
      modulo("mod"),
      entry<FloorDivide>("floor_divide", xy, "The quotient x / y, rounded down: x // y.",
                         {"0", "0"}, careful_path<careful_floor_divide>),
      entry<Fmod>("fmod", xy, "The remainder of x / y, with the sign of x.",
                  {"where(isnan(fmod(x, y)), nan, 1)", "rint((fmod(x, y) - x)/y)"},
                  careful_path<careful_fmod>),
      entry<Fma>("fma", {"x", "y", "z"}, "x y + z, rounded once.", {"y", "x", "1"},
                 careful_path<careful_fma>),
      also_named("deg2rad",
                 entry<Radians>("radians", x, "x degrees in radians: x times the float64 pi / 180.",
                                {"where(isnan(x), nan, pi/180)"})),
      also_named("rad2deg",
                 entry<Degrees>("degrees", x, "x radians in degrees: x times the float64 180 / pi.",
                                {"where(isnan(x), nan, 180/pi)"})),
      unlike_numpy(condition<IsMissing>("ismissing", x, "Whether x is a missing element."),
                   "False for a NaN that its file does not mark as missing."),
      condition<IsNan>("isnan", x, "Whether x is NaN or missing."),
      condition<IsInf>("isinf", x, "Whether x is infinite."),
      condition<IsFinite>("isfinite", x, "Whether x is neither infinite, NaN nor missing."),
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
      unlike_numpy(entry<Logb>("logb", {"x"}, exponent, {"0"}, careful_path<careful_logb>),
                   "-inf at 0; inf at -inf and inf."),
      unlike_numpy(entry<Logb>("ilogb", {"x"}, exponent, {"0"}, careful_path<careful_ilogb>),
                   "-2^31 at 0 and for NaN; 2^31 - 1 at -inf and inf.",
                   "The result is floating unless --dtype int32 is given."),
      unlike_numpy(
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

template <class K>
Function bitwise(std::string_view name, std::string_view definition, CarefulPath careful) {
  Function function = entry<K>(name, {"x", "y"}, definition, {"", ""}, careful);
  function.domain = "Whole numbers under 2^126 in size. Negative ones are in two's complement.";
  function.special_values = "NaN for a fraction, and for a result that float64 would alter.";
  for (Argument& argument : function.arguments) argument.whole = true;
  return function;
}

template <class K>
Function shift(std::string_view name, std::string_view definition, CarefulPath careful) {
  Function function = bitwise<K>(name, definition, careful);
  function.arguments[1] = {"n", 0, 10, true};
  function.domain = "A whole x, and a whole n >= 0.";
  function.special_values = "NaN for a fraction, and for a negative n.";
  return function;
}

std::vector<Function> of_bits() {
  Function left =
      shift<LeftShift>("left_shift", "x 2^n: x << n.", careful_path<careful_left_shift>);
  left.note = "NumPy's drops the bits that leave its operand's type. This one keeps them.";
  return {
      bitwise<BitwiseAnd>("bitwise_and", "The bits that are set in both: x & y.",
                          careful_path<careful_bitwise_and>),
      bitwise<BitwiseOr>("bitwise_or", "The bits that are set in either: x | y.",
                         careful_path<careful_bitwise_or>),
      bitwise<BitwiseXor>("bitwise_xor", "The bits that are set in just one.",
                          careful_path<careful_bitwise_xor>),
      left,
      shift<RightShift>("right_shift", "x / 2^n, rounded down: x >> n.",
                        careful_path<careful_right_shift>),
  };
}

// For a number that is compared with an operand of the type. Folding removes every call.
std::vector<Function> roundings() {
  const auto rounding = [](std::string_view name, CarefulPath careful) {
    return Function{
        .name = name, .arguments = {{"x", -10, 10}}, .derivatives = {"0"}, .careful = careful};
  };
  return {rounding("as_float32", careful_path<careful_as_float32>),
          rounding("as_float16", careful_path<careful_as_float16>)};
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
      modulo("%"),
      // The // of integer operands, which gives NaN where float64 would alter the quotient.
      entry<FloorDivide>("whole_quotient", xy, "", {"0", "0"},
                         careful_path<careful_whole_quotient>),
      condition<Less>("<", xy),
      condition<LessOrEqual>("<=", xy),
      condition<Equal>("==", xy),
      condition<Unequal>("!=", xy),
      condition<And>("and", xy),
      condition<Or>("or", xy),
      condition<Not>("not", {"x"}),
      // These stand for a logical or a bitwise function until the operands' types are known.
      condition<And>("&", xy),
      condition<Or>("|", xy),
      condition<Not>("~", {"x"}),
  };
}

}  // namespace
}  // namespace basic

Family basic_family() {
  return {"basic", joined({basic::named(), basic::of_encodings(), basic::of_bits()}),
          joined({basic::operators(), basic::roundings(), basic::narrower_steps()})};
}

}  // namespace ndfn::math
