#include "formula/passes/types.hpp"

#include <algorithm>
#include <cmath>

#include "formula/passes/fold.hpp"

namespace ndfn::formula {
namespace {

bool is_rounding(const Node& call) {
  return call.calls({"floor", "ceil", "trunc", "rint", "round", "sign"});
}

bool keeps_precision(const Node& call) {
  return call.function->chooses || is_rounding(call) || call.calls({"negate", "abs", "copysign"});
}

bool keeps_whole_numbers(const Node& call) {
  return keeps_precision(call) ||
         call.calls({"+", "-", "*", "%", "mod", "fmod", "floor_divide", "whole_quotient", "pow"});
}

}  // namespace

Type Type::of_number(double value, Precision precision) {
  const bool whole = std::isfinite(value) && value == std::floor(value);
  return {whole ? Kind::whole : Kind::real, precision, value};
}

Type Types::operator[](NodeId id) {
  while (known_.size() <= id) {
    const Node& node = graph_[known_.size()];
    known_.push_back(node.constant ? Type::of_number(*node.constant)
                     : node.input  ? inputs_[*node.input]
                                   : of_call(node));
  }
  return known_[id];
}

Type Types::of_call(const Node& call) const {
  const std::span<const NodeId> arguments = value_arguments(call);
  const auto all = [&](auto test) {
    return std::all_of(arguments.begin(), arguments.end(),
                       [&](NodeId id) { return test(known_[id]); });
  };
  Type type;
  if (is_rounding(call) || is_bitwise(call) ||
      (keeps_whole_numbers(call) && all([](const Type& t) { return !t.is_real(); })))
    type.kind = Type::Kind::whole;

  std::vector<double> numbers;
  for (const NodeId id : call.arguments) {
    if (const auto& number = known_[id].number) numbers.push_back(*number);
  }
  if (numbers.size() == call.arguments.size())
    type = Type::of_number(value_of_call(call, numbers, math::chosen_isa()));

  if (call.is_condition ||
      (call.function->chooses && all([](const Type& t) { return t.is_condition(); })))
    type.kind = Type::Kind::condition;

  if (keeps_precision(call) && !all([](const Type& t) { return t.is_weak(); })) {
    type.precision = Type::Precision::float16;
    for (const NodeId id : arguments) {
      if (!known_[id].is_weak()) type.precision = std::max(type.precision, known_[id].precision);
    }
  }
  return type;
}

std::span<const NodeId> value_arguments(const Node& call) {
  return std::span(call.arguments).subspan(call.calls({"where"}) ? 1 : 0);
}

bool is_bitwise(const Node& call) {
  return call.calls({"bitwise_and", "bitwise_or", "bitwise_xor", "left_shift", "right_shift"});
}

}  // namespace ndfn::formula
