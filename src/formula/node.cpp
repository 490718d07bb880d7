#include "formula/node.hpp"

#include <algorithm>
#include <cmath>

#include "math/runtime/block_evaluator.hpp"

namespace ndfn::formula {
namespace {

template <class Id, class Operation>
std::span<Id> arguments_of(Operation& operation) {
  const auto of_kind = [](auto& kind) -> std::span<Id> {
    if constexpr (requires { kind.arguments; }) return kind.arguments;
    return {};
  };
  return std::visit(of_kind, operation);
}

}  // namespace

Type Type::of_number(double value, Precision precision) {
  const bool whole = std::isfinite(value) && value == std::floor(value);
  return {whole ? Kind::whole : Kind::real, precision, value};
}

std::optional<double> Node::constant() const {
  const auto* constant = std::get_if<Constant>(&operation);
  return constant != nullptr ? std::optional(constant->value) : std::nullopt;
}

std::optional<std::size_t> Node::input() const {
  const auto* input = std::get_if<Input>(&operation);
  return input != nullptr ? std::optional(input->index) : std::nullopt;
}

bool Node::calls(std::initializer_list<std::string_view> names) const {
  return is_call() && std::find(names.begin(), names.end(), call()->function->name) != names.end();
}

bool Node::calls(std::initializer_list<Operator> operators) const {
  return is_call() &&
         std::find(operators.begin(), operators.end(), call()->function->op) != operators.end();
}

std::span<const NodeId> Node::arguments() const {
  return arguments_of<const NodeId>(operation);
}

std::span<NodeId> Node::arguments() {
  return arguments_of<NodeId>(operation);
}

double value_of(const Call& call, std::span<const double> arguments, math::Isa isa) {
  std::array<std::array<double, math::block_padding>, math::max_arity + 2> blocks{};
  math::BlockArguments inputs{};
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    blocks[a].fill(arguments[a]);
    inputs[a] = blocks[a].data();
  }
  const auto results = std::span(blocks).last(2);
  const math::BlockOutput out(results[0].data(), call.part ? results[1].data() : nullptr);
  math::BlockEvaluator(isa, 1).evaluate(*call.function, call.grade, inputs, out, 1);
  return results[call.part.value_or(0)][0];
}

}  // namespace ndfn::formula
