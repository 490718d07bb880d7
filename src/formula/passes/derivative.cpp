// The chain rule, applied forwards from the variable.
//
// Where `where` or `max` passes over an argument, that argument's derivative may be NaN, and a
// later step's partial derivative may be infinite. Multiplying by zero would not remove either, so
// each derivative comes with a condition that says for which elements it counts.
#include "formula/passes/derivative.hpp"

#include <fmt/core.h>

#include "formula/spelling.hpp"
#include "formula/syntax/parse.hpp"

namespace ndfn::formula {
namespace {

struct Derivative {
  NodeId value;
  std::optional<NodeId> counts{};  // empty for everywhere; elsewhere the value is 0
};

class Differentiator {
 public:
  explicit Differentiator(Graph& graph) : graph_(graph) {}

  // Empty if the call does not vary.
  std::optional<Derivative> of_call(const Call& call, const Place& place,
                                    std::span<const std::optional<Derivative>> derivatives) {
    std::optional<Derivative> total;
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      const std::optional<Derivative>& inner = derivatives[call.arguments[a]];
      if (!inner || call.function->derivatives.at(a) == "0") continue;
      const Derivative term = term_of(call, place, a, *inner);
      total = total ? added(*total, term) : term;
    }
    return total;
  }

 private:
  Derivative term_of(const Call& call, const Place& place, std::size_t index,
                     const Derivative& inner) {
    const math::Function& function = *call.function;
    const std::string_view rule = function.derivatives.at(index);
    if (rule.empty()) {
      const math::Argument& argument = function.arguments[index];
      place.fail(fmt::format("{} has no derivative in {}{}", function.name, argument.name,
                             argument.whole ? ", a whole number" + real_order_hint(function) : ""));
    }
    Scope scope;
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      scope.declare(Place::whole({std::string(function.arguments[a].name)}), call.arguments[a],
                    false);
    }
    scope.declare(Place::whole({"chain"}), inner.value, false);
    const NodeId outer = parse({.content = std::string(rule), .typed = false}, graph_, scope).value;
    Derivative term{scope.find("chain")->used ? outer : times(outer, inner.value), inner.counts};
    if (function.chooses) {
      const NodeId chosen = graph_.call(Operator::unequal, {outer, graph_.constant(0)});
      term.counts =
          inner.counts ? graph_.call(Operator::logical_and, {chosen, *inner.counts}) : chosen;
    }
    if (term.counts) {
      term.value = graph_.call("where", {*term.counts, term.value, graph_.constant(0)});
    }
    return term;
  }

  Derivative added(const Derivative& a, const Derivative& b) {
    Derivative sum{graph_.call(Operator::add, {a.value, b.value})};
    if (a.counts && b.counts)
      sum.counts = graph_.call(Operator::logical_or, {*a.counts, *b.counts});
    return sum;
  }

  NodeId times(NodeId a, NodeId b) {
    if (graph_[a].constant() == 1) return b;
    return graph_[b].constant() == 1 ? a : graph_.call(Operator::multiply, {a, b});
  }

  Graph& graph_;
};

}  // namespace

Graph differentiated(Graph graph, std::size_t variable) {
  const NodeIds terms = graph.terms();
  const NodeId input = graph.input(variable);
  const std::vector<bool> reached = graph.reached_from(terms);
  std::vector<std::optional<Derivative>> derivatives(reached.size());
  derivatives[input] = Derivative{graph.constant(1)};
  for (NodeId id = 0; id < reached.size(); ++id) {
    const Call* call = graph[id].call();
    if (!reached[id] || call == nullptr) continue;
    NodeId added = graph.size();
    derivatives[id] = Differentiator(graph).of_call(*call, graph[id].place, derivatives);
    for (; added < graph.size(); ++added) graph.derivation.origins.emplace(added, id);
  }
  graph.derivation.originals = terms;
  for (std::size_t i = 0; i < terms.size(); ++i)
    graph.set_terms(i, derivatives[terms[i]].value_or(Derivative{graph.constant(0)}).value);
  return graph;
}

}  // namespace ndfn::formula
