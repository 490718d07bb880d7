// What is known of each node's values before any is computed. All are held as float64 regardless.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

struct Type {
  enum class Kind { condition, whole, real };
  enum class Precision { float16, float32, float64 };

  Kind kind = Kind::real;
  // That of a floating operand, for as long as operations keep its values exactly.
  Precision precision = Precision::float64;
  std::optional<double> number{};  // the value, if it depends on no array

  static Type of_number(double value, Precision precision = Precision::float64);

  [[nodiscard]] bool is_condition() const { return kind == Kind::condition; }
  [[nodiscard]] bool is_whole() const { return kind == Kind::whole; }
  [[nodiscard]] bool is_real() const { return kind == Kind::real; }
  // Whether it is a number that takes the precision of the operand beside it.
  [[nodiscard]] bool is_weak() const { return number && precision == Precision::float64; }
};

// The types of a graph's nodes, including those that are added later.
class Types {
 public:
  Types(const Graph& graph, std::span<const Type> inputs) : graph_(graph), inputs_(inputs) {}

  Type operator[](NodeId id);

 private:
  [[nodiscard]] Type of_call(const Node& call) const;

  const Graph& graph_;
  std::span<const Type> inputs_;
  std::vector<Type> known_;
};

// The arguments that a call's value is made of, which leaves out the condition of `where`.
std::span<const NodeId> value_arguments(const Node& call);

// Whether it is a call of a function on the bits of whole numbers.
bool is_bitwise(const Node& call);

}  // namespace ndfn::formula
