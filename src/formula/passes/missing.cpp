#include "formula/passes/missing.hpp"

#include <algorithm>
#include <set>

#include "math/lanes/lanes.hpp"

namespace ndfn::formula {
namespace {

// More than this many are joined into one, so that a long formula takes little memory.
constexpr std::size_t most_reasons = 32;

// Conditions, of which any one makes an element missing.
using Reasons = std::set<NodeId>;

struct Traced {
  NodeId value;        // in which the tests and `coalesce` see every missing element
  Reasons untested{};  // from values that the formula does not test
  Reasons tested{};    // from those that it tests, and yet uses

  [[nodiscard]] Reasons all() const {
    Reasons both = untested;
    both.insert(tested.begin(), tested.end());
    return both;
  }
};

// The values that the root tests with isnan, isfinite or ismissing.
NodeIds tested_values(const Graph& graph, NodeId root) {
  const std::vector<bool> reached = graph.reached_from({&root, 1});
  NodeIds tested;
  for (NodeId id = 0; id <= root; ++id) {
    if (reached[id] && graph[id].calls({"isnan", "isfinite", "ismissing"}))
      tested.push_back(graph[id].arguments()[0]);
  }
  return tested;
}

NodeId any_of(Graph& graph, const Reasons& reasons) {
  std::optional<NodeId> any;
  for (const NodeId reason : reasons)
    any = any ? graph.call(Operator::logical_or, {*any, reason}) : reason;
  return any ? *any : graph.constant(0);
}

Reasons without(Reasons reasons, const Reasons& dropped) {
  std::erase_if(reasons, [&](NodeId reason) { return dropped.contains(reason); });
  return reasons;
}

class MissingTracer {
 public:
  MissingTracer(Graph& graph, const std::vector<bool>& can_be_missing)
      : graph_(graph),
        can_be_missing_(can_be_missing),
        is_tested_(graph.size()),
        traced_(graph.size()) {}

  Traced trace(NodeId root) && {
    for (const NodeId id : tested_values(graph_, root)) is_tested_[id] = true;
    const std::vector<bool> reached = graph_.reached_from({&root, 1});
    for (NodeId id = 0; id <= root; ++id) {
      if (reached[id]) traced_[id] = of_node(id);
    }
    return traced_[root];
  }

 private:
  Traced of_node(NodeId id) {
    const Node& node = graph_[id];
    Traced traced = node.is_call() ? of_call(node) : Traced{id};
    if (const auto input = node.input(); input && can_be_missing_[*input])
      traced.untested = {graph_.call("ismissing", {id})};
    if (is_tested_[id]) traced = {with_nan_where_missing(traced), {}, traced.all()};
    for (Reasons* reasons : {&traced.untested, &traced.tested}) {
      if (reasons->size() > most_reasons) *reasons = {any_of(graph_, *reasons)};
    }
    return traced;
  }

  Traced of_call(Node call) {
    const NodeIds written = call.call()->arguments;
    const auto argument = [&](std::size_t a) -> const Traced& { return traced_[written[a]]; };
    if (call.calls({"ismissing"})) return {any_of(graph_, argument(0).all())};
    if (call.calls({"coalesce"})) {
      const NodeId first = with_nan_where_missing(argument(0));
      return choice(graph_.call("coalesce", {first, argument(1).value}, call.place),
                    {graph_.call("isnan", {first})}, argument(1), {first});
    }
    for (NodeId& each : call.arguments()) each = traced_[each].value;
    Traced result{graph_.add(call)};
    if (call.calls({"where"})) return choice(result.value, argument(0), argument(1), argument(2));
    for (const NodeId each : written) {
      result.untested.insert(traced_[each].untested.begin(), traced_[each].untested.end());
      if (call.call()->function->yields != math::Yields::condition)
        result.tested.insert(traced_[each].tested.begin(), traced_[each].tested.end());
    }
    return result;
  }

  Traced choice(NodeId value, const Traced& condition, const Traced& a, const Traced& b) {
    return {value, chosen(condition.value, condition.untested, a.untested, b.untested),
            chosen(condition.value, {}, a.tested, b.tested)};
  }

  // The reasons that hold either way stay apart, so that `where(x > 0, x, 0)` has only that of x.
  Reasons chosen(NodeId condition, Reasons always, const Reasons& a, const Reasons& b) {
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(),
                          std::inserter(always, always.end()));
    const Reasons if_true = without(a, always);
    const Reasons if_false = without(b, always);
    if (if_true.empty() && if_false.empty()) return always;
    const NodeId in_a = any_of(graph_, if_true);
    always.insert(graph_.call("where", {condition, in_a, any_of(graph_, if_false)}));
    return always;
  }

  // An operand has NaN there already. A value made from it, such as `x > 0`, may not.
  NodeId with_nan_where_missing(const Traced& traced) {
    const Reasons reasons = traced.all();
    if (reasons.empty() || graph_[traced.value].input()) return traced.value;
    const NodeId missing = any_of(graph_, reasons);
    return graph_.call("where", {missing, graph_.constant(math::not_a_number), traced.value});
  }

  Graph& graph_;
  const std::vector<bool>& can_be_missing_;
  // These two go by the ids that the nodes had before the pass.
  std::vector<bool> is_tested_;
  std::vector<Traced> traced_;
};

Reasons reasons_of_inputs(Graph& graph, const std::vector<bool>& can_be_missing) {
  Reasons reasons;
  for (std::size_t i = 0; i < can_be_missing.size(); ++i) {
    if (can_be_missing[i]) reasons.insert(graph.call("ismissing", {graph.input(i)}));
  }
  return reasons;
}

}  // namespace

// A masked element stays missing, unless the mask or the formula tests the operand that is.
Graph with_missing_traced(Graph graph, const std::vector<bool>& can_be_missing) {
  std::optional<NodeId>& mask = graph.roots.mask;
  Reasons of_mask;
  std::vector<bool> stays_missing = can_be_missing;
  if (mask && graph[*mask].is_call()) {
    for (const std::size_t i : graph.inputs_of(tested_values(graph, *mask)))
      stays_missing[i] = false;
    const Traced traced = MissingTracer(graph, can_be_missing).trace(*mask);
    mask = traced.value;
    of_mask = traced.all();
  }

  const Reasons of_any_input = reasons_of_inputs(graph, can_be_missing);
  bool needs_program = false;
  for (NodeId& value : graph.roots.values) {
    Reasons always = of_mask;
    Reasons if_kept;
    const auto trace = [&](NodeId root) {
      const Traced traced = MissingTracer(graph, can_be_missing).trace(root);
      (mask ? if_kept : always).merge(traced.all());
      if (mask) always.merge(MissingTracer(graph, stays_missing).trace(root).untested);
      return traced.value;
    };
    if (Node node = graph[value]; node.reduce() != nullptr) {
      for (NodeId& argument : node.arguments()) argument = trace(argument);
      value = graph.add(std::move(node));
    } else {
      value = trace(value);
    }
    if_kept = without(if_kept, always);
    if (mask && !if_kept.empty())
      always.insert(graph.call(Operator::logical_and, {*mask, any_of(graph, if_kept)}));
    needs_program = needs_program || always != of_any_input;
    graph.roots.missing.push_back(any_of(graph, always));
  }
  if (!needs_program) graph.roots.missing.clear();
  return graph;
}

}  // namespace ndfn::formula
