#include "formula/passes/missing.hpp"

#include <algorithm>

#include "formula/passes/rewrite.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::formula {
namespace {

// More than this many are joined into one, so that a long formula takes little memory.
constexpr std::size_t most_reasons = 32;

class MissingTracer {
 public:
  MissingTracer(Graph& graph, NodeId root, const std::vector<bool>& can_be_missing)
      : graph_(graph),
        can_be_missing_(can_be_missing),
        is_tested_(graph.size()),
        traced_(graph.size()) {
    for (const NodeId id : tested_values(graph, root)) is_tested_[id] = true;
  }

  NodeId replace(NodeId id, const Node& node) {
    Traced traced = node.is_call() ? of_call(id, node) : Traced{id};
    if (node.input && can_be_missing_[*node.input])
      traced.untested = {graph_.call("ismissing", {id})};
    if (is_tested_[id]) traced = {with_nan_where_missing(traced), {}, traced.all()};
    for (Reasons* reasons : {&traced.untested, &traced.tested}) {
      if (reasons->size() > most_reasons) *reasons = {any_of(graph_, *reasons)};
    }
    traced_[id] = traced;
    return traced.value;
  }

  const Traced& operator[](NodeId id) const { return traced_[id]; }

 private:
  Traced of_call(NodeId id, const Node& call) {
    const NodeIds written = graph_[id].arguments;
    const auto argument = [&](std::size_t a) -> const Traced& { return traced_[written[a]]; };
    if (call.calls({"ismissing"})) return {any_of(graph_, argument(0).all())};
    if (call.calls({"coalesce"})) {
      const NodeId first = with_nan_where_missing(argument(0));
      return choice(graph_.call("coalesce", {first, argument(1).value}, call.place),
                    {graph_.call("isnan", {first})}, argument(1), {first});
    }
    Traced result{rebuilt(graph_, id, call)};
    if (call.calls({"where"})) return choice(result.value, argument(0), argument(1), argument(2));
    for (const NodeId each : written) {
      result.untested.insert(traced_[each].untested.begin(), traced_[each].untested.end());
      if (!call.function->is_condition)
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
    if (reasons.empty() || graph_[traced.value].input) return traced.value;
    const NodeId missing = any_of(graph_, reasons);
    return graph_.call("where", {missing, graph_.constant(math::not_a_number), traced.value});
  }

  Graph& graph_;
  const std::vector<bool>& can_be_missing_;
  // These two go by the ids that the nodes had before the pass.
  std::vector<bool> is_tested_;
  std::vector<Traced> traced_;
};

}  // namespace

Reasons Traced::all() const {
  Reasons both = untested;
  both.insert(tested.begin(), tested.end());
  return both;
}

Traced trace_missing(Graph& graph, NodeId root, const std::vector<bool>& can_be_missing) {
  MissingTracer tracer(graph, root, can_be_missing);
  rewrite(graph, {root}, [&](NodeId id, const Node& node) { return tracer.replace(id, node); });
  return tracer[root];
}

NodeIds tested_values(const Graph& graph, NodeId root) {
  const std::vector<bool> reached = graph.reached_from({&root, 1});
  NodeIds tested;
  for (NodeId id = 0; id <= root; ++id) {
    if (reached[id] && graph[id].calls({"isnan", "isfinite", "ismissing"}))
      tested.push_back(graph[id].arguments[0]);
  }
  return tested;
}

NodeId any_of(Graph& graph, const Reasons& reasons) {
  std::optional<NodeId> any;
  for (const NodeId reason : reasons) any = any ? graph.call("or", {*any, reason}) : reason;
  return any ? *any : graph.constant(0);
}

Reasons without(Reasons reasons, const Reasons& dropped) {
  std::erase_if(reasons, [&](NodeId reason) { return dropped.contains(reason); });
  return reasons;
}

}  // namespace ndfn::formula
