#include "formula/passes/comparisons.hpp"

#include <algorithm>

#include "formula/passes/rewrite.hpp"

namespace ndfn::formula {
namespace {

class NumberRounder {
 public:
  explicit NumberRounder(Graph& graph) : graph_(graph) {}

  NodeId replace(Node node) {
    if (node.calls({Operator::less, Operator::less_or_equal, Operator::equal, Operator::unequal})) {
      const Type& a = graph_[node.arguments()[0]].type;
      const Type& b = graph_[node.arguments()[1]].type;
      const Precision common = a.is_weak()   ? b.precision
                               : b.is_weak() ? a.precision
                                             : std::max(a.precision, b.precision);
      for (NodeId& side : node.arguments()) side = in_precision(side, common);
    }
    const NodeId replacement = graph_.add(std::move(node));
    if (graph_[replacement].is_call()) add_rounded_form(replacement);
    return replacement;
  }

 private:
  NodeId in_precision(NodeId id, Precision precision) {
    if (precision == Precision::float64) return id;
    if (graph_[id].type.is_weak())
      return graph_.call(precision == Precision::float32 ? "as_float32" : "as_float16", {id});
    const auto rounded = rounded_forms_.find(id);
    return rounded != rounded_forms_.end() ? rounded->second : id;
  }

  void add_rounded_form(NodeId id) {
    const Precision precision = graph_[id].type.precision;
    if (precision == Precision::float64) return;
    Node call = graph_[id];
    for (NodeId& argument : call.arguments().subspan(call.first_value_argument()))
      argument = in_precision(argument, precision);
    rounded_forms_[id] = graph_.add(std::move(call));
  }

  Graph& graph_;
  std::map<NodeId, NodeId> rounded_forms_;  // of calls such as max(x, 0.1), with numbers rounded
};

}  // namespace

Graph with_compared_numbers_rounded(Graph graph) {
  const std::vector<Type>& inputs = graph.input_types();
  const auto is_float64 = [](const Type& type) { return type.precision == Precision::float64; };
  if (std::all_of(inputs.begin(), inputs.end(), is_float64)) return graph;
  Graph rounded(inputs, graph.isa());
  NumberRounder rounder(rounded);
  rewrite(graph, rounded,
          [&](NodeId /*id*/, Node node) { return rounder.replace(std::move(node)); });
  return rounded;
}

}  // namespace ndfn::formula
