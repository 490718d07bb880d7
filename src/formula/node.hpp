// One node of a formula's graph: what it does, and what is known of its values.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "formula/text.hpp"
#include "math/function.hpp"
#include "math/lanes/grade.hpp"
#include "tensor/axes.hpp"

namespace ndfn::formula {

using math::Kind;
using math::Operator;
using math::Precision;

using NodeId = std::size_t;
using NodeIds = std::vector<NodeId>;

// What is known of a node's values before any array is read.
struct Type {
  Kind kind = Kind::real;
  // That of a floating operand, for as long as operations keep its values exactly.
  Precision precision = Precision::float64;
  std::optional<double> number{};  // the value, if it depends on no array
  Axes axes{};                     // along which it varies
  // Whether it is a condition that the formula itself tests, unlike a bool operand. Such a result
  // is stored as true or false, and has no derivative.
  bool is_test = false;

  static Type of_number(double value, Precision precision = Precision::float64);

  [[nodiscard]] bool is_condition() const { return kind == Kind::condition; }
  [[nodiscard]] bool is_whole() const { return kind == Kind::whole; }
  [[nodiscard]] bool is_real() const { return kind == Kind::real; }
  // Whether it is a number that takes the precision of the operand beside it.
  [[nodiscard]] bool is_weak() const { return number && precision == Precision::float64; }
};

struct Constant {
  double value;
};

struct Input {
  std::size_t index;
};

struct Call {
  const math::Function* function;
  NodeIds arguments;
  math::Grade grade = math::Grade::full;
};

enum class Accumulator { sum };

// How terms are joined, and along which axes. Masked and missing terms are skipped.
struct Reduction {
  Accumulator accumulator;
  Axes axes;
};

struct Reduce {
  Reduction reduction;
  NodeIds arguments;  // the terms, and then their weights if they have any
};

struct Node {
  std::variant<Constant, Input, Call, Reduce> operation;
  Place place{};  // where a call is first written
  Type type{};    // set by the graph

  // These four are empty or null for another operation.
  [[nodiscard]] std::optional<double> constant() const;
  [[nodiscard]] std::optional<std::size_t> input() const;
  [[nodiscard]] const Call* call() const { return std::get_if<Call>(&operation); }
  [[nodiscard]] const Reduce* reduce() const { return std::get_if<Reduce>(&operation); }

  [[nodiscard]] bool is_call() const { return call() != nullptr; }
  [[nodiscard]] bool calls(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] bool calls(std::initializer_list<Operator> operators) const;

  [[nodiscard]] std::span<const NodeId> arguments() const;
  [[nodiscard]] std::span<NodeId> arguments();
  // The first of the arguments that a call's value is made of. That skips the condition of `where`.
  [[nodiscard]] std::size_t first_value_argument() const { return calls({"where"}) ? 1 : 0; }
};

// What the call's kernel gives for one element, which has the bits that it would have in an array.
double value_of(const Call& call, std::span<const double> arguments, math::Isa isa);

}  // namespace ndfn::formula
