// The function table. Commands, help, docs, accuracy tests and benchmarks all read it.
#pragma once

#include <complex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math {

struct Argument {
  std::string_view name;
  // The working range, on which the accuracy contract is strictest and speed is measured.
  double low;
  double high;
  bool whole = false;
  bool is_parameter = false;  // a real order or shape, whose derivative has the looser bound
  bool is_complex = false;    // then a kernel takes its two parts, and a real value will do too
};

constexpr Argument parameter(std::string_view name, double low, double high) {
  return {name, low, high, false, true};
}

constexpr Argument complex_argument(std::string_view name, double low = -50, double high = 50) {
  return {name, low, high, false, false, true};
}

// Scalar, in wider precision, and right at any input. It never throws.
using CarefulPath = double (*)(const double* args);
using ComplexPath = std::complex<double> (*)(const double* args);

// What a value can be. Each kind includes those before it. A complex value is held as two float64
// numbers, and any other as one.
enum class Kind { condition, whole, real, complex };

enum class Precision { float16, float32, float64 };

// The kind of a function's result.
enum class Yields { real, whole_from_whole, whole, condition, complex };

// The entries that a formula writes as a sign or a keyword. `//`, `**`, `<<` and `>>` are only
// other spellings of named functions.
enum class Operator {
  none,
  negate,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  less,
  less_or_equal,
  equal,
  unequal,
  logical_and,
  logical_or,
  logical_not,
  ampersand,
  bar,
  tilde
};

// Another entry that takes a function's place for some types.
struct Overload {
  std::string_view function;
  Kind arguments = Kind::real;        // the widest kind that it takes
  std::optional<Precision> stored{};  // the formula's result must be stored in this, if it is given
};

// The rule for an argument in which a function has the derivatives of its equivalent formula.
inline constexpr std::string_view as_equivalent = "equivalent";

// The rule for a derivative that is too long to be made at every start. It stands among the
// family's rules for second derivatives, and may have a careful path as they do.
inline constexpr std::string_view in_rule_book = "rule book";

// The float64 bound on the working range of a function that is summed from many terms.
inline constexpr double long_sum_bound = 1e-13;

struct Function {
  std::string_view name{};
  std::vector<std::string_view> aliases{};
  std::vector<Argument> arguments{};
  std::string_view definition{};
  std::string_view domain{};
  std::string_view unsolved{};  // where the result or a derivative is NaN for want of a method
  std::string_view special_values{};
  // Where a float64 error is taken against a local amplitude, and what that is.
  std::string_view amplitude{};
  std::string_view accuracy{};    // if it is not the usual contract
  double bound = 0;               // relative, in the place of the usual one in ULP
  std::string_view note{};        // such as how a namesake in NumPy or SciPy differs
  std::string_view real_order{};  // its counterpart for fractional orders
  // For each argument, the partial derivative as a formula over the arguments' names, or "" if
  // there is none. A rule gives NaN wherever the function does. One that names `chain`, the
  // argument's own derivative, gives its product with that, where the factor alone could overflow.
  std::vector<std::string_view> derivatives{};
  // Whether the rules may be differentiated in their turn. If not, second derivatives have rules of
  // their own.
  bool has_smooth_rules = false;
  // The function whose derivative in its last argument this is. Its second derivatives are this
  // one's rules, where those are `in_rule_book`.
  std::string_view derivative_of{};
  // A formula that has the same value. It is computed in the place of an entry that has neither a
  // kernel nor a careful path.
  std::string_view equivalent{};
  KernelByIsa kernel{};                   // null where the careful path does all the work
  CarefulPath careful = nullptr;          // null for a TotalKernel
  ComplexPath careful_complex = nullptr;  // in its place, for a complex result
  // Whether it takes complex arguments as it takes real ones, and the parts pass works it out.
  bool is_generic = false;
  bool is_holomorphic = true;  // in its complex arguments
  bool chooses = false;  // whether its result is one of its arguments, the others having no say
  bool keeps_precision = false;  // whether its result fits any floating type that its arguments fit
  Yields yields = Yields::real;
  Operator op = Operator::none;
  std::span<const Overload> overloads{};  // the first that fits is taken
  std::string_view written_as{};          // what messages call an overload
  std::string_view other_form{};  // the entry for a call that has another number of arguments
  std::optional<std::size_t> operation{};  // its number in a stretch, if one may hold it
  std::string_view family{};               // set by families()

  // What messages call it.
  [[nodiscard]] std::string_view shown_name() const {
    return written_as.empty() ? name : written_as;
  }
  [[nodiscard]] bool has_careful_path() const {
    return careful != nullptr || careful_complex != nullptr;
  }
  [[nodiscard]] bool is_computed() const { return kernel[0] != nullptr || has_careful_path(); }
  // How many real numbers its kernel takes, and how many it gives.
  [[nodiscard]] std::size_t arity() const;
  [[nodiscard]] std::size_t result_count() const { return yields == Yields::complex ? 2 : 1; }
};

struct Family {
  std::string_view name;
  std::vector<Function> functions;
  std::vector<Function> hidden{};  // for derivative rules and operators; users cannot name them
};

std::span<const Family> families();

// The kernel that runs a Stretch.
KernelByIsa stretch_kernel();

// By name or alias; null if there is none.
const Function* find_function(std::string_view name);

// The same, among the hidden functions too.
const Function* find_any_function(std::string_view name);

const Function& function_of(Operator op);

// The entry for arguments of this kind or a narrower one. It is `function` if no overload fits.
const Function& overload_for(const Function& function, Kind arguments,
                             std::optional<Precision> stored = {});

// The entry that takes a function's place if an argument is complex, or null. It is the hidden one
// that has "complex_" before the function's name.
const Function* complex_form_of(const Function& function);

// The function, or its other form if that has so many arguments.
const Function& form_for(const Function& function, std::size_t argument_count);

// Without aliases.
std::vector<std::string_view> function_names();

// As a formula: "yn(n, x)".
std::string signature_of(const Function& function);

namespace detail {
template <class... Args, std::size_t... A>
double spread(double (*function)(Args...), const double* args, std::index_sequence<A...> /*all*/) {
  return function(args[A]...);
}

template <class... Args>
constexpr auto argument_indices(double (* /*function*/)(Args...)) {
  return std::index_sequence_for<Args...>{};
}
}  // namespace detail

// The CarefulPath of a function with a plain signature.
template <auto F>
double careful_path(const double* args) {
  return detail::spread(F, args, detail::argument_indices(F));
}

}  // namespace ndfn::math
