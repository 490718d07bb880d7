#include <array>

#include "math/families.hpp"
#include "math/families/basic/careful.hpp"
#include "math/families/basic/kernel_list.hpp"

namespace ndfn::math {
namespace basic {
namespace {

using Texts = std::vector<std::string_view>;

constexpr std::array floor_divide_overloads{Overload{"whole_quotient", Kind::whole}};
constexpr std::array nextafter_overloads{
    Overload{.function = "nextafter_float32", .stored = Precision::float32},
    Overload{.function = "nextafter_float16", .stored = Precision::float16}};
constexpr std::array ampersand_overloads{Overload{"and", Kind::condition},
                                         Overload{"bitwise_and", Kind::whole}};
constexpr std::array bar_overloads{Overload{"or", Kind::condition},
                                   Overload{"bitwise_or", Kind::whole}};
// Bits are inverted by an exclusive or with -1.
constexpr std::array tilde_overloads{Overload{"not", Kind::condition},
                                     Overload{"bitwise_xor", Kind::whole}};

// The rule "0" marks an argument in which the function is constant but for its jumps.
template <class K>
Function entry(std::string_view name, const Texts& arguments, std::string_view definition,
               const Texts& derivatives, CarefulPath careful = nullptr) {
  Function function{.name = name,
                    .definition = definition,
                    .domain = "Any numbers.",
                    .special_values = "Those of NumPy.",
                    .derivatives = derivatives,
                    .has_smooth_rules = true,
                    .kernel = Kernels::of<K>(),
                    .careful = careful};
  function.operation = CheapOperations::position_of<K>();
  for (const std::string_view argument : arguments) {
    function.arguments.push_back({argument, -10, 10});
  }
  return function;
}

template <class K>
Function condition(std::string_view name, const Texts& arguments,
                   std::string_view definition = "") {
  Function function = entry<K>(name, arguments, definition, Texts(arguments.size(), "0"));
  function.yields = Yields::condition;
  return function;
}

Function generic(Function function) {
  function.is_generic = true;
  return function;
}

Function keeping_whole(Function function) {
  function.yields = Yields::whole_from_whole;
  return function;
}

// For a function whose result is one of its arguments, but for its sign.
Function keeping_size(Function function) {
  function.keeps_precision = true;
  return keeping_whole(std::move(function));
}

template <class K>
Function rounding(std::string_view name, std::string_view definition) {
  Function function = entry<K>(name, {"x"}, definition, {"0"});
  function.keeps_precision = true;
  function.yields = Yields::whole;
  return function;
}

Function overloaded(Function function, std::span<const Overload> overloads) {
  function.overloads = overloads;
  return function;
}

// Each rule is 1 where its argument is the one chosen, and 0 where it is not.
template <class K>
Function choice(std::string_view name, const Texts& arguments, std::string_view definition,
                const Texts& derivatives) {
  Function function = entry<K>(name, arguments, definition, derivatives);
  function.chooses = true;
  return keeping_size(std::move(function));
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
  return keeping_whole(entry<Modulo>(
      name, {"x", "y"}, "The remainder of x / y, with the sign of y: x % y.",
      {"where(isnan(x % y), nan, 1)", "rint((x % y - x)/y)"}, careful_path<careful_modulo>));
}

std::vector<Function> named() {
  const Texts x{"x"};
  const Texts xy{"x", "y"};
  return {
      generic(choice<Where>("where", {"c", "a", "b"},
                            "a where c is neither 0 nor NaN, and b elsewhere.",
                            {"0", "where(c, 1, 0)", "where(c, 0, 1)"})),
      unlike_numpy(
          generic(choice<Coalesce>("coalesce", {"a", "b"}, "a, or b where a is missing or NaN.",
                                   {"not isnan(a)", "isnan(a)"})),
          "Missing where it takes b and b is missing."),
      choice<Clip>("clip", {"x", "low", "high"}, "min(max(x, low), high).",
                   {"where(isnan(clip(x, low, high)), nan, low <= x <= high)",
                    "where(isnan(clip(x, low, high)), nan, x < low <= high)",
                    "where(isnan(clip(x, low, high)), nan, max(x, low) > high)"}),
      choice<Min>("min", xy, "The smaller, or NaN if either is NaN.",
                  {"where(isnan(min(x, y)), nan, x <= y)", "where(isnan(min(x, y)), nan, x > y)"}),
      choice<Max>("max", xy, "The larger, or NaN if either is NaN.",
                  {"where(isnan(max(x, y)), nan, x >= y)", "where(isnan(max(x, y)), nan, x < y)"}),
      keeping_size(entry<Abs>("abs", x, "The absolute value.", {"sign(x)"})),
      rounding<Sign>("sign", "-1, 0 or 1."),
      keeping_size(entry<CopySign>("copysign", xy, "The size of x with the sign of y.",
                                   {"sign(x)*copysign(1, y)", "0"})),
      rounding<Floor>("floor", "Rounded down to a whole number."),
      rounding<Ceil>("ceil", "Rounded up to a whole number."),
      rounding<Trunc>("trunc", "Rounded towards zero to a whole number."),
      also_named("nearbyint", rounding<Rint>("rint", "The nearest whole number, ties to even.")),
      unlike_numpy(rounding<Round>("round", "The nearest whole number, ties away from zero."),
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
      overloaded(keeping_whole(entry<FloorDivide>("floor_divide", xy,
                                                  "The quotient x / y, rounded down: x // y.",
                                                  {"0", "0"}, careful_path<careful_floor_divide>)),
                 floor_divide_overloads),
      keeping_whole(entry<Fmod>("fmod", xy, "The remainder of x / y, with the sign of x.",
                                {"where(isnan(fmod(x, y)), nan, 1)", "rint((fmod(x, y) - x)/y)"},
                                careful_path<careful_fmod>)),
      entry<Fma>("fma", {"x", "y", "z"}, "x y + z, rounded once.", {"y", "x", "1"},
                 careful_path<careful_fma>),
      also_named("deg2rad",
                 entry<Radians>("radians", x, "x degrees in radians: x times the float64 pi / 180.",
                                {"where(isnan(x), nan, pi/180)"})),
      also_named("rad2deg",
                 entry<Degrees>("degrees", x, "x radians in degrees: x times the float64 180 / pi.",
                                {"where(isnan(x), nan, 180/pi)"})),
      unlike_numpy(generic(condition<IsMissing>("ismissing", x, "Whether x is a missing element.")),
                   "False for a NaN that its file does not mark as missing."),
      generic(condition<IsNan>("isnan", x, "Whether x is NaN or missing.")),
      generic(condition<IsInf>("isinf", x, "Whether x is infinite.")),
      generic(
          condition<IsFinite>("isfinite", x, "Whether x is neither infinite, NaN nor missing.")),
  };
}

// On real arguments. The complex forms are in complex_elementary/table.cpp.
std::vector<Function> of_parts() {
  const Texts z{"z"};
  return {
      keeping_size(entry<Identity>("real", z, "The real part.", {"1"})),
      keeping_size(entry<Zero>("imag", z, "The imaginary part.", {"0"})),
      also_named("conjugate",
                 keeping_size(entry<Identity>("conj", z, "The complex conjugate.", {"1"}))),
      entry<AngleOfReal>("angle", z, "The phase, from -pi to pi: atan2(imag(z), real(z)).", {"0"}),
  };
}

Texts nextafter_derivatives() {
  return {"where(isnan(x) or isnan(y), nan, 1)", "0"};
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
      unlike_numpy(entry<Ilogb>("ilogb", {"x"}, exponent, {"0"}, careful_path<careful_ilogb>),
                   "-2^31 at 0 and for NaN; 2^31 - 1 at -inf and inf.",
                   "The result is floating unless a dtype such as int32 is given."),
      unlike_numpy(
          overloaded(entry<NextAfter>(
                         "nextafter", {"x", "y"},
                         "The number after x in the direction of y, in the result's floating type.",
                         nextafter_derivatives(), careful_path<careful_nextafter>),
                     nextafter_overloads),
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
  function.yields = Yields::whole;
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
std::vector<Function> conversions() {
  const auto conversion = [](std::string_view name, CarefulPath careful) {
    return Function{
        .name = name, .arguments = {{"x", -10, 10}}, .derivatives = {"0"}, .careful = careful};
  };
  return {conversion("as_float32", careful_path<careful_as_float32>),
          conversion("as_float16", careful_path<careful_as_float16>)};
}

// The overloads of named functions.
std::vector<Function> overloads() {
  const auto nextafter = [](std::string_view name, CarefulPath careful) {
    return Function{.name = name,
                    .arguments = {{"x", -10, 10}, {"y", -10, 10}},
                    .derivatives = nextafter_derivatives(),
                    .has_smooth_rules = true,
                    .careful = careful,
                    .written_as = "nextafter"};
  };
  // The // of integer operands gives NaN where float64 would alter the quotient.
  Function quotient = keeping_whole(entry<FloorDivide>("whole_quotient", {"x", "y"}, "", {"0", "0"},
                                                       careful_path<careful_whole_quotient>));
  quotient.written_as = "//";
  Function next_float32 = nextafter("nextafter_float32", careful_path<careful_nextafter_float32>);
  next_float32.kernel = Kernels::of<NextAfterFloat32>();
  return {quotient, next_float32,
          nextafter("nextafter_float16", careful_path<careful_nextafter_float16>)};
}

Function as_operator(Operator op, Function function, std::span<const Overload> overloads = {}) {
  function.op = op;
  function.overloads = overloads;
  return function;
}

std::vector<Function> operators() {
  using enum Operator;
  const Texts xy{"x", "y"};
  return {
      as_operator(negate, keeping_size(generic(entry<Negate>("negate", {"x"}, "", {"-1"})))),
      as_operator(add, keeping_whole(generic(entry<Add>("+", xy, "", {"1", "1"})))),
      as_operator(subtract, keeping_whole(generic(entry<Subtract>("-", xy, "", {"1", "-1"})))),
      as_operator(multiply, keeping_whole(generic(entry<Multiply>("*", xy, "", {"y", "x"})))),
      as_operator(divide, generic(entry<Divide>("/", xy, "", {"chain/y", "-(x/y)*(chain/y)"}))),
      as_operator(modulo, basic::modulo("%")),
      as_operator(less, condition<Less>("<", xy)),
      as_operator(less_or_equal, condition<LessOrEqual>("<=", xy)),
      as_operator(equal, generic(condition<Equal>("==", xy))),
      as_operator(unequal, generic(condition<Unequal>("!=", xy))),
      as_operator(logical_and, condition<And>("and", xy)),
      as_operator(logical_or, condition<Or>("or", xy)),
      as_operator(logical_not, condition<Not>("not", {"x"})),
      as_operator(ampersand, condition<And>("&", xy), ampersand_overloads),
      as_operator(bar, condition<Or>("|", xy), bar_overloads),
      as_operator(tilde, condition<Not>("~", {"x"}), tilde_overloads),
  };
}

}  // namespace
}  // namespace basic

KernelByIsa stretch_kernel() {
  return basic::Kernels::of<basic::Stretches>();
}

Family basic_family() {
  return {"basic",
          joined({basic::named(), basic::of_parts(), basic::of_encodings(), basic::of_bits()}),
          joined({basic::operators(), basic::conversions(), basic::overloads()})};
}

}  // namespace ndfn::math
