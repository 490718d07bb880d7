// One node of a formula's graph: what it does, and what is known of its values.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "formula/reducers.hpp"
#include "formula/text.hpp"
#include "math/function.hpp"
#include "math/lanes/grade.hpp"
#include "tensor/extent.hpp"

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
  Extent extent{};
  // Whether it is a condition that the formula itself tests, unlike a bool operand. Such a result
  // is stored as true or false, and has no derivative.
  bool is_test = false;
  bool is_transposed =
      false;      // whether matching by name has reordered the axes of an operand in it
  int depth = 0;  // of the reductions that it needs, one after another
  int order = 0;  // of the derivatives in it
  std::optional<std::complex<double>> complex_number{};  // of an input that is one

  static Type of_number(double value, Precision precision = Precision::float64);

  [[nodiscard]] bool is_condition() const { return kind == Kind::condition; }
  [[nodiscard]] bool is_whole() const { return kind == Kind::whole; }
  [[nodiscard]] bool is_real() const { return kind == Kind::real; }
  [[nodiscard]] bool is_complex() const { return kind == Kind::complex; }
  // Whether it is a number that takes the precision of the operand beside it.
  [[nodiscard]] bool is_weak() const { return number && precision == Precision::float64; }
};

struct Constant {
  double value;
};

// After the parts pass, a node that would be complex is its real part (0) or its imaginary one (1).
using PartIndex = std::optional<std::size_t>;

struct Input {
  std::size_t index;
  PartIndex part{};
};

struct Call {
  const math::Function* function;
  NodeIds arguments;
  math::Grade grade = math::Grade::full;
  PartIndex part{};  // with one, each complex argument is two nodes
};

// A reduction as the parser finds it. The types pass makes it of Reduce nodes and calls.
struct WrittenReduce {
  // The places of its arguments. Only a trapezoid has coordinates, and only if they are an operand.
  enum Argument : std::size_t { terms, condition, weights, ddof, coordinates };

  struct Axis {
    Place place;
    std::optional<double> number{};  // without one, it is named as it is spelled
  };

  Reducer reducer;
  std::optional<std::vector<Axis>> axes;  // empty for all
  NodeIds arguments;
};

// The last two take their terms in order, along one axis, and a running sum keeps that axis.
enum class Accumulator { sum, mean, greatest, product, running_sum };

// How terms are joined, and along which axes.
struct Reduction {
  Accumulator accumulator;
  Axes axes;
  bool is_zero_if_empty = false;  // otherwise a value whose terms are all skipped is missing

  // If none can be skipped, the mark of a missing element is a NaN like any other.
  bool skips_marks = true;

  [[nodiscard]] bool is_in_order() const { return accumulator >= Accumulator::product; }
  [[nodiscard]] Axes dropped_axes() const {
    return accumulator == Accumulator::running_sum ? Axes{} : axes;
  }
};

struct Reduce {
  // A term is skipped unless the condition holds, and where it or its partner is missing. The
  // missing pass works out the last argument, which says where that is.
  enum Argument : std::size_t { terms, condition, partner, missing };

  Reduction reduction;
  Extent extent;  // of the terms, which need not vary along all of it
  NodeIds arguments;
  std::optional<std::size_t> coordinates{};  // the input from which a trapezoid's widths come
};

// The derivative of its one argument. This and the next two end with the derivative pass.
struct Derive {
  std::size_t variable;  // an input
  NodeIds arguments;
  PartIndex part{};  // of a complex variable; without one, the argument must be holomorphic in it
};

// Its one argument, which derivatives take for a constant.
struct Held {
  NodeIds arguments;
};

// A function's first or second partial derivative, which stands for a rule of the table.
struct Partial {
  const math::Function* function;
  std::vector<std::size_t> in;  // the arguments, in rising order
  NodeIds arguments;
};

struct Node {
  std::variant<Constant, Input, Call, WrittenReduce, Reduce, Derive, Held, Partial> operation;
  Place place{};  // where it is first written
  Type type{};    // set by the graph

  // These are empty or null for another operation.
  template <class Operation>
  [[nodiscard]] const Operation* as() const {
    return std::get_if<Operation>(&operation);
  }
  [[nodiscard]] std::optional<double> constant() const;
  [[nodiscard]] std::optional<std::size_t> input() const;
  [[nodiscard]] const Call* call() const { return as<Call>(); }
  [[nodiscard]] const Reduce* reduce() const { return as<Reduce>(); }

  [[nodiscard]] bool is_call() const { return call() != nullptr; }
  // Whether it is an array that a stage reads: an input, or what an earlier stage has reduced.
  [[nodiscard]] bool is_leaf() const { return input() || reduce() != nullptr; }
  [[nodiscard]] bool calls(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] bool calls(std::initializer_list<Operator> operators) const;

  [[nodiscard]] std::span<const NodeId> arguments() const;
  [[nodiscard]] std::span<NodeId> arguments();
  // The first of the arguments that a call's value is made of. That skips the condition of `where`.
  [[nodiscard]] std::size_t first_value_argument() const { return calls({"where"}) ? 1 : 0; }
};

// What the call's kernel gives for one element, which has the bits that it would have in an array.
// The call is real, or a part.
double value_of(const Call& call, std::span<const double> arguments, math::Isa isa);

}  // namespace ndfn::formula
