#include "formula/passes/missing.hpp"

#include <algorithm>
#include <set>

#include "formula/passes/rewrite.hpp"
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
  const std::vector<bool> reached = graph.reached_from({&root, 1}, Reach::stage);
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
  // The leaves that are `exempt` count as never missing.
  MissingTracer(Graph& graph, const std::vector<bool>& can_be_missing, NodeIds exempt = {})
      : graph_(graph),
        can_be_missing_(can_be_missing),
        exempt_(std::move(exempt)),
        is_tested_(graph.size()),
        traced_(graph.size()) {}

  Traced trace(NodeId root) && {
    for (const NodeId id : tested_values(graph_, root)) is_tested_[id] = true;
    const std::vector<bool> reached = graph_.reached_from({&root, 1}, Reach::stage);
    for (NodeId id = 0; id <= root; ++id) {
      if (reached[id]) traced_[id] = of_node(id);
    }
    return traced_[root];
  }

 private:
  Traced of_node(NodeId id) {
    const Node& node = graph_[id];
    Traced traced = node.is_leaf() || node.constant() ? Traced{id} : of_call(node);
    if (node.is_leaf() && can_be_missing(id)) traced.untested = {graph_.call("ismissing", {id})};
    if (is_tested_[id]) traced = {with_nan_where_missing(traced), {}, traced.all()};
    for (Reasons* reasons : {&traced.untested, &traced.tested}) {
      if (reasons->size() > most_reasons) *reasons = {any_of(graph_, *reasons)};
    }
    return traced;
  }

  [[nodiscard]] bool can_be_missing(NodeId leaf) const {
    if (std::ranges::binary_search(exempt_, leaf)) return false;
    const auto input = graph_[leaf].input();
    return input ? can_be_missing_[*input] : graph_.may_be_empty(leaf);
  }

  // A derivative is missing where its argument is.
  Traced of_call(Node call) {
    const NodeIds written(call.arguments().begin(), call.arguments().end());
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
      if (!call.is_call() || call.call()->function->yields != math::Yields::condition)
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

  // A leaf has NaN there already. A value made from it, such as `x > 0`, may not.
  NodeId with_nan_where_missing(const Traced& traced) {
    const Reasons reasons = traced.all();
    if (reasons.empty() || graph_[traced.value].is_leaf()) return traced.value;
    const NodeId missing = any_of(graph_, reasons);
    return graph_.call("where", {missing, graph_.constant(math::not_a_number), traced.value});
  }

  Graph& graph_;
  const std::vector<bool>& can_be_missing_;
  NodeIds exempt_;
  // These two go by the ids that the nodes had before the pass.
  std::vector<bool> is_tested_;
  std::vector<Traced> traced_;
};

// Each of its arguments is traced as a formula of its own.
NodeId add_traced_reduction(Node node, const std::vector<bool>& can_be_missing, Graph& graph) {
  const std::span<NodeId> arguments = node.arguments();
  Reasons reasons;
  for (NodeId& argument : arguments.first(Reduce::missing)) {
    const Traced traced = MissingTracer(graph, can_be_missing).trace(argument);
    argument = traced.value;
    reasons.merge(traced.all());
  }
  arguments[Reduce::partner] = graph.constant(0);
  arguments[Reduce::missing] = any_of(graph, reasons);
  return graph.add(std::move(node));
}

// A masked element stays missing, unless the mask or the formula tests the operand that is. A
// reduced value may be missing just because of the mask, so it has no say.
void trace_roots(Graph& graph, const std::vector<bool>& can_be_missing,
                 const std::vector<bool>& is_masked) {
  std::optional<NodeId>& mask = graph.roots.mask;
  Reasons of_mask;
  NodeIds tested_by_mask;
  if (mask && !graph[*mask].input()) {
    tested_by_mask = graph.leaves_of(tested_values(graph, *mask));
    const Traced traced = MissingTracer(graph, can_be_missing).trace(*mask);
    mask = traced.value;
    of_mask = traced.all();
  }
  for (std::size_t i = 0; i < graph.roots.values.size(); ++i) {
    NodeId& value = graph.roots.values[i];
    const Traced traced = MissingTracer(graph, can_be_missing).trace(value);
    Reasons reasons = traced.all();
    if (mask && is_masked[i]) {
      NodeIds exempt = graph.leaves_of({&value, 1});
      std::erase_if(exempt, [&](NodeId leaf) {
        return graph[leaf].input() && !std::ranges::binary_search(tested_by_mask, leaf);
      });
      Reasons always = MissingTracer(graph, can_be_missing, exempt).trace(value).untested;
      always.insert(of_mask.begin(), of_mask.end());
      if (const Reasons if_kept = without(reasons, always); !if_kept.empty())
        always.insert(graph.call(Operator::logical_and, {*mask, any_of(graph, if_kept)}));
      reasons = std::move(always);
    }
    value = traced.value;
    graph.roots.missing.push_back(any_of(graph, reasons));
  }
}

}  // namespace

Graph with_missing_traced(const Graph& graph, const std::vector<bool>& can_be_missing,
                          const std::vector<bool>& is_masked) {
  Graph traced(graph.input_types(), graph.isa());
  rewrite(graph, traced, [&](NodeId /*id*/, Node node) {
    return node.reduce() != nullptr ? add_traced_reduction(std::move(node), can_be_missing, traced)
                                    : traced.add(std::move(node));
  });
  trace_roots(traced, can_be_missing, is_masked);
  return traced;
}

bool is_missing_with_any(const Graph& graph, std::span<const std::size_t> inputs) {
  return std::ranges::all_of(graph.roots.missing, [&](NodeId root) {
    const std::vector<bool> reached = graph.reached_from({&root, 1});
    for (NodeId id = 0; id <= root; ++id) {
      const Node& node = graph[id];
      const bool is_plain = node.input() || node.constant() == 0 ||
                            node.calls({Operator::logical_or}) || node.calls({"ismissing"});
      if (reached[id] && !is_plain) return false;
    }
    return std::ranges::equal(graph.inputs_of({&root, 1}), inputs);
  });
}

}  // namespace ndfn::formula
