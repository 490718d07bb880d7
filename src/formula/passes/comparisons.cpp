#include "formula/passes/comparisons.hpp"

#include <algorithm>

#include "formula/passes/parts.hpp"
#include "formula/passes/rewrite.hpp"

namespace ndfn::formula {
namespace {

class NumberRounder {
 public:
  explicit NumberRounder(Graph& graph) : graph_(graph) {}

  NodeId replace(Node node) {
    if (node.calls({Operator::less, Operator::less_or_equal, Operator::equal, Operator::unequal})) {
      const NodeId a = node.arguments()[0];
      const NodeId b = node.arguments()[1];
      const Precision of_a = graph_[a].type.precision;
      const Precision of_b = graph_[b].type.precision;
      const Precision common = is_weak(a) ? of_b : is_weak(b) ? of_a : std::max(of_a, of_b);
      for (NodeId& side : node.arguments()) side = in_precision(side, common);
    }
    const NodeId replacement = graph_.add(std::move(node));
    if (graph_[replacement].is_call()) add_rounded_form(replacement);
    return replacement;
  }

 private:
  [[nodiscard]] std::optional<std::complex<double>> weak_complex(NodeId id) const {
    const Type& type = graph_[id].type;
    if (!type.is_complex() || type.precision != Precision::float64) return std::nullopt;
    return value_at(graph_, id);
  }

  [[nodiscard]] bool is_weak(NodeId id) const {
    return graph_[id].type.is_weak() || weak_complex(id);
  }

  NodeId in_precision(NodeId id, Precision precision) {
    if (precision == Precision::float64) return id;
    if (const auto z = weak_complex(id)) {
      return graph_.call("complex", {in_precision(graph_.constant(z->real()), precision),
                                     in_precision(graph_.constant(z->imag()), precision)});
    }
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
