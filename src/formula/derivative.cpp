// The chain rule, applied forwards from the variable.
//
// Where `where` or `max` passes over an argument, that argument's slope may be NaN, and a later
// step's partial derivative may be infinite. Multiplying by zero would not remove either, so each
// slope comes with a condition that says for which elements it counts.
#include "formula/derivative.hpp"

#include <fmt/core.h>

#include "formula/parse.hpp"
#include "formula/spelling.hpp"

namespace ndfn::formula {
namespace {

struct Slope {
  NodeId value;
  std::optional<NodeId> counts{};  // empty for everywhere; elsewhere the value is 0
};

class Differentiator {
 public:
  explicit Differentiator(Graph& graph) : graph_(graph) {}

  // Empty if the call does not vary.
  std::optional<Slope> of_call(const Node& call, std::span<const std::optional<Slope>> slopes) {
    std::optional<Slope> total;
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      const std::optional<Slope>& inner = slopes[call.arguments[a]];
      if (!inner || call.function->derivatives.at(a) == "0") continue;
      const Slope term = chained(partial(call, a), *inner, call.function->chooses);
      total = total ? added(*total, term) : term;
    }
    return total;
  }

 private:
  NodeId partial(const Node& call, std::size_t index) {
    const math::Function& function = *call.function;
    const std::string_view rule = function.derivatives.at(index);
    if (rule.empty()) {
      const math::Argument& argument = function.arguments[index];
      call.place.fail(
          fmt::format("{} has no derivative in {}{}", function.name, argument.name,
                      argument.whole ? ", a whole number" + real_order_hint(function) : ""));
    }
    Scope scope;
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      scope.declare(Place::whole({std::string(function.arguments[a].name)}), call.arguments[a],
                    false);
    }
    return parse({.content = std::string(rule), .typed = false}, graph_, scope).value;
  }

  Slope chained(NodeId outer, const Slope& inner, bool chooses) {
    Slope term{times(outer, inner.value), inner.counts};
    if (chooses) {
      const NodeId chosen = graph_.call("!=", {outer, graph_.constant(0)});
      term.counts = inner.counts ? graph_.call("and", {chosen, *inner.counts}) : chosen;
    }
    if (term.counts) {
      term.value = graph_.call("where", {*term.counts, term.value, graph_.constant(0)});
    }
    return term;
  }

  Slope added(const Slope& a, const Slope& b) {
    Slope sum{graph_.call("+", {a.value, b.value})};
    if (a.counts && b.counts) sum.counts = graph_.call("or", {*a.counts, *b.counts});
    return sum;
  }

  NodeId times(NodeId a, NodeId b) {
    if (graph_[a].constant == 1) return b;
    return graph_[b].constant == 1 ? a : graph_.call("*", {a, b});
  }

  Graph& graph_;
};

}  // namespace

NodeId derivative(Graph& graph, NodeId root, NodeId variable) {
  const std::vector<bool> reached = graph.reached_from({&root, 1});
  std::vector<std::optional<Slope>> slopes(reached.size());
  slopes[variable] = Slope{graph.constant(1)};
  for (NodeId id = 0; id < reached.size(); ++id) {
    if (!reached[id] || !graph[id].is_call()) continue;
    const Node call = graph[id];  // a copy, since the graph grows
    slopes[id] = Differentiator(graph).of_call(call, slopes);
  }
  const std::optional<Slope>& slope = slopes[root];
  return slope ? slope->value : graph.constant(0);
}

}  // namespace ndfn::formula
