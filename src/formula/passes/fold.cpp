#include "formula/passes/fold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formula/spelling.hpp"
#include "math/runtime/block_evaluator.hpp"

namespace ndfn::formula {
namespace {

std::optional<double> value_of(const Node& call, const Graph& graph, math::Isa isa) {
  std::vector<double> arguments;
  for (const NodeId id : call.arguments) {
    const std::optional<double>& value = graph[id].constant;
    if (!value) return std::nullopt;
    arguments.push_back(*value);
  }
  return value_of_call(call, arguments, isa);
}

}  // namespace

double value_of_call(const Node& call, std::span<const double> arguments, math::Isa isa) {
  std::array<std::array<double, math::block_padding>, math::max_arity + 1> blocks{};
  math::BlockArguments inputs{};
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    blocks[a].fill(arguments[a]);
    inputs[a] = blocks[a].data();
  }
  math::BlockEvaluator(isa, 1).evaluate(*call.function, call.grade, inputs, blocks.back().data(),
                                        1);
  return blocks.back()[0];
}

void fold_constants(Graph& graph, std::span<const std::optional<double>> numbers, math::Isa isa) {
  for (NodeId id = 0; id < graph.size(); ++id) {
    Node& node = graph.edit(id);
    if (node.input && numbers[*node.input]) {
      node.constant = numbers[*node.input];
      node.input.reset();
    }
    if (!node.is_call()) continue;
    if (const auto condition = graph[node.arguments[0]].constant;
        condition && node.function->name == "where") {
      node.arguments[1] = node.arguments[2] = node.arguments[std::fabs(*condition) > 0 ? 1 : 2];
    }
    node.constant = value_of(node, graph, isa);
  }
}

void require_whole_numbers(const Graph& graph, std::span<const NodeId> roots) {
  const std::vector<bool> reached = graph.reached_from(roots, true);
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& call = graph[id];
    for (std::size_t a = 0; reached[id] && a < call.arguments.size(); ++a) {
      const math::Argument& argument = call.function->arguments[a];
      const double value = graph[call.arguments[a]].constant.value_or(0);
      if (!argument.whole || !std::isfinite(value) || value == std::floor(value)) continue;
      call.place.fail(fmt::format("{} takes a whole number for {}, not {}{}", call.function->name,
                                  argument.name, value, real_order_hint(*call.function)));
    }
  }
}

}  // namespace ndfn::formula
