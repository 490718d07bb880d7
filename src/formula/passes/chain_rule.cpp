// Where `where` or `max` passes over an argument, that argument's derivative may be NaN, and a
// later step's partial derivative may be infinite. Multiplying by zero would not remove either, so
// each derivative comes with a condition that says for which elements it counts.
//
// The rule of a special function has cases for its limits and tails, whose own derivatives would be
// wrong. So it is never differentiated, and the table has rules for second derivatives too.
#include "formula/passes/chain_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formula/spelling.hpp"
#include "formula/table_formula.hpp"
#include "math/second_derivatives.hpp"
#include "ndfn/error.hpp"

namespace ndfn::formula {
namespace {

struct Derivative {
  NodeId value;
  std::optional<NodeId> counts{};  // empty for everywhere; elsewhere the value is 0
};

std::string_view rule_of(const Partial& partial) {
  const auto& [function, in, arguments] = partial;
  if (function->derivatives.empty()) return "";
  return in.size() == 1 ? math::first_derivative_of(*function, in[0])
                        : math::second_derivative_of(*function, in[0], in.at(1));
}

[[noreturn]] void refuse(const Partial& partial, const Place& place) {
  const math::Function& function = *partial.function;
  // Such an entry is itself a first derivative.
  if (function.derivatives.empty())
    throw Error(fmt::format("{} has no such second derivative", function.shown_name()));
  for (const std::size_t index : partial.in) {
    if (!function.derivatives[index].empty()) continue;
    const math::Argument& argument = function.arguments[index];
    place.fail(fmt::format("{} has no derivative in {}{}", function.shown_name(), argument.name,
                           argument.whole ? ", a whole number" + real_order_hint(function) : ""));
  }
  const std::string_view a = function.arguments[partial.in.front()].name;
  const std::string_view b = function.arguments[partial.in.back()].name;
  place.fail(fmt::format("{} has no second derivative in {}", function.name,
                         a == b ? std::string(a) : fmt::format("{} and {}", a, b)));
}

// The scope has any names that the rule may use beside its arguments.
NodeId parse_rule(const Partial& partial, Scope& scope, Graph& graph) {
  return add_table_formula(rule_of(partial), *partial.function, partial.arguments, graph, scope);
}

// Notes that the nodes from `first` on come from the derivative of this call.
void note_origin(NodeId first, const Partial& of, const Place& place, Graph& graph) {
  const NodeId end = graph.size();
  const NodeId call = graph.call(*of.function, of.arguments, place);
  for (NodeId id = first; id < end; ++id) {
    if (id != call && !graph[id].constant()) graph.origins.emplace(id, call);
  }
}

class ChainRule {
 public:
  explicit ChainRule(Graph& graph) : graph_(graph) {}

  // Empty if it does not vary. A call is given as a partial derivative in no argument.
  std::optional<Derivative> of(const Partial& outer, const Place& place,
                               std::span<const std::optional<Derivative>> derivatives) {
    const NodeId first = graph_.size();
    std::optional<Derivative> total;
    Seeds of_equivalent;
    for (std::size_t a = 0; a < outer.arguments.size(); ++a) {
      const std::optional<Derivative>& inner = derivatives[outer.arguments[a]];
      if (!inner) continue;
      Partial partial = outer;
      partial.in.insert(std::ranges::upper_bound(partial.in, a), a);
      if (rule_of(partial).empty()) refuse(partial, place);
      if (rule_of(partial) == "0") continue;
      if (rule_of(partial) == math::as_equivalent) {
        of_equivalent[outer.arguments[a]] = inner->value;
        continue;
      }
      const Derivative term = term_of(partial, place, *inner);
      total = total ? added(*total, term) : term;
    }
    if (!of_equivalent.empty()) total = through_equivalent(outer, of_equivalent, derivatives);
    if (total) note_origin(first, outer, place, graph_);
    return total;
  }

 private:
  // It counts wherever the derivative of any argument does.
  std::optional<Derivative> through_equivalent(const Partial& call, const Seeds& seeds,
                                               std::span<const std::optional<Derivative>> inner) {
    const auto value =
        add_derivative(add_equivalent(*call.function, call.arguments, graph_), seeds, graph_);
    if (!value) return std::nullopt;
    Derivative all = inner[seeds.begin()->first].value();
    for (const auto& [argument, derivative] : seeds) all = added(all, inner[argument].value());
    if (!all.counts) return Derivative{*value};
    return Derivative{graph_.call("where", {*all.counts, *value, graph_.constant(0)}), all.counts};
  }

  Derivative term_of(const Partial& partial, const Place& place, const Derivative& inner) {
    Scope scope;
    scope.declare(Place::whole({"chain"}), inner.value, false);
    const NodeId outer = partial.function->has_smooth_rules ? parse_rule(partial, scope, graph_)
                                                            : graph_.add({partial, place});
    Derivative term{scope.find("chain")->used ? outer : times(outer, inner.value), inner.counts};
    if (partial.function->chooses) {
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

std::optional<NodeId> add_derivative(NodeId root, const Seeds& seeds, Graph& graph) {
  const std::vector<bool> reached = graph.reached_from({&root, 1}, Reach::stage);
  std::vector<std::optional<Derivative>> derivatives(root + 1);
  for (NodeId id = 0; id <= root; ++id) {
    if (!reached[id]) continue;
    const Node& node = graph[id];
    if (const auto seed = seeds.find(id); seed != seeds.end()) {
      derivatives[id] = Derivative{seed->second};
    } else if (const Call* call = node.call()) {
      derivatives[id] =
          ChainRule(graph).of({call->function, {}, call->arguments}, node.place, derivatives);
    } else if (const auto* partial = node.as<Partial>()) {
      derivatives[id] = ChainRule(graph).of(*partial, node.place, derivatives);
    }
  }
  const std::optional<Derivative>& found = derivatives[root];
  return found ? std::optional(found->value) : std::nullopt;
}

NodeId add_rule(const Partial& partial, const Place& place, Graph& graph) {
  const NodeId first = graph.size();
  Scope scope;
  const NodeId value = parse_rule(partial, scope, graph);
  note_origin(first, partial, place, graph);
  return value;
}

}  // namespace ndfn::formula
