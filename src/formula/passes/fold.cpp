#include "formula/passes/fold.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formula/passes/rewrite.hpp"
#include "formula/spelling.hpp"

namespace ndfn::formula {
namespace {

using KnownValues = std::vector<std::optional<double>>;  // of each node

// For a `where` whose condition is known, the argument that it takes.
std::optional<std::size_t> branch_taken(const Node& node, const KnownValues& known) {
  if (!node.calls({"where"})) return std::nullopt;
  const std::optional<double>& condition = known[node.arguments()[0]];
  if (!condition) return std::nullopt;
  return std::fabs(*condition) > 0 ? 1 : 2;
}

// The arguments, with the branch that is taken in the place of the one that is dropped.
NodeIds live_arguments(const Node& node, const KnownValues& known) {
  NodeIds arguments(node.arguments().begin(), node.arguments().end());
  if (const auto taken = branch_taken(node, known)) arguments[1] = arguments[2] = arguments[*taken];
  return arguments;
}

// These go beyond the types' numbers only where a dropped branch has an array.
KnownValues known_values(const Graph& graph) {
  KnownValues known(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Node& node = graph[id];
    known[id] = node.type.number;
    if (known[id] || !node.is_call() || node.type.is_complex() ||
        !node.call()->function->is_computed())
      continue;
    std::vector<double> numbers;
    for (const NodeId argument : live_arguments(node, known)) {
      if (const std::optional<double>& number = known[argument]) numbers.push_back(*number);
    }
    if (numbers.size() == node.arguments().size())
      known[id] = value_of(*node.call(), numbers, graph.isa());
  }
  return known;
}

void require_whole_arguments(const Call& call, const Place& place, const KnownValues& known) {
  for (std::size_t a = 0; a < call.arguments.size(); ++a) {
    const math::Argument& argument = call.function->arguments[a];
    const double value = known[call.arguments[a]].value_or(0);
    if (!argument.whole || !std::isfinite(value) || value == std::floor(value)) continue;
    place.fail(fmt::format("{} takes a whole number for {}, not {}{}", call.function->shown_name(),
                           argument.name, value, real_order_hint(*call.function)));
  }
}

}  // namespace

Graph folded(const Graph& graph) {
  const KnownValues known = known_values(graph);
  Graph result(graph.input_types(), graph.isa());
  rewrite(graph, result, [&](NodeId id, Node node) {
    if (const std::optional<double>& value = known[id]) return result.constant(*value);
    const std::span<NodeId> arguments = node.arguments();
    if (const auto taken = branch_taken(graph[id], known))
      arguments[1] = arguments[2] = arguments[*taken];
    return result.add(std::move(node));
  });
  return result;
}

void require_whole_numbers(const Graph& graph, std::span<const NodeId> roots) {
  const KnownValues known = known_values(graph);
  std::vector<bool> is_live(graph.size());
  for (const NodeId id : roots) is_live[id] = true;
  for (NodeId id = graph.size(); id-- > 0;) {
    if (!is_live[id]) continue;
    for (const NodeId argument : live_arguments(graph[id], known)) is_live[argument] = true;
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (is_live[id] && graph[id].is_call())
      require_whole_arguments(*graph[id].call(), graph[id].place, known);
  }
}

}  // namespace ndfn::formula
