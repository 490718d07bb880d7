// The function table. Commands, help, docs, accuracy tests and benchmarks all read it.
#pragma once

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
};

constexpr Argument parameter(std::string_view name, double low, double high) {
  return {name, low, high, false, true};
}

// Scalar, in wider precision, and right at any input. It never throws.
using CarefulPath = double (*)(const double* args);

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
  std::string_view note{};        // such as how a namesake in NumPy or SciPy differs
  std::string_view real_order{};  // its counterpart for fractional orders
  // For each argument, the partial derivative as a formula over the arguments' names, or "" if
  // there is none. A rule gives NaN wherever the function does. One that names `chain`, the
  // argument's own derivative, gives its product with that, where the factor alone could overflow.
  std::vector<std::string_view> derivatives{};
  KernelByIsa kernel{};           // null where the careful path does all the work
  CarefulPath careful = nullptr;  // null for a TotalKernel
  bool chooses = false;  // whether its result is one of its arguments, the others having no say
  bool is_condition = false;  // whether its result is true or false
};

struct Family {
  std::string_view name;
  std::vector<Function> functions;
  std::vector<Function> hidden{};  // for derivative rules and operators; users cannot name them
};

std::span<const Family> families();

// By name or alias; null if there is none.
const Function* find_function(std::string_view name);

// The same, among the hidden functions too.
const Function* find_any_function(std::string_view name);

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
