#include "formula/passes/comparisons.hpp"

#include <algorithm>

#include "formula/passes/rewrite.hpp"

namespace ndfn::formula {
namespace {

class NumberRounder {
 public:
  NumberRounder(Graph& graph, std::span<const Type> inputs)
      : graph_(graph), types_(graph, inputs) {}

  NodeId replace(NodeId id, Node node) {
    if (node.calls({"<", "<=", "==", "!="})) {
      const Type a = types_[node.arguments[0]];
      const Type b = types_[node.arguments[1]];
      const Type::Precision common = a.is_weak()   ? b.precision
                                     : b.is_weak() ? a.precision
                                                   : std::max(a.precision, b.precision);
      for (NodeId& side : node.arguments) side = in_precision(side, common);
    }
    const NodeId replacement = rebuilt(graph_, id, node);
    if (node.is_call()) add_rounded_form(replacement, node);
    return replacement;
  }

 private:
  NodeId in_precision(NodeId id, Type::Precision precision) {
    if (precision == Type::Precision::float64) return id;
    if (types_[id].is_weak())
      return graph_.call(precision == Type::Precision::float32 ? "as_float32" : "as_float16", {id});
    const auto rounded = rounded_forms_.find(id);
    return rounded != rounded_forms_.end() ? rounded->second : id;
  }

  void add_rounded_form(NodeId id, Node call) {
    const Type::Precision precision = types_[id].precision;
    if (precision == Type::Precision::float64) return;
    const std::size_t count = call.arguments.size();
    for (std::size_t a = count - value_arguments(call).size(); a < count; ++a)
      call.arguments[a] = in_precision(call.arguments[a], precision);
    rounded_forms_[id] = rebuilt(graph_, id, call);
  }

  Graph& graph_;
  Types types_;
  std::map<NodeId, NodeId> rounded_forms_;  // of calls such as max(x, 0.1), with numbers rounded
};

}  // namespace

NodeIds round_compared_numbers(Graph& graph, const NodeIds& roots, std::span<const Type> inputs) {
  NumberRounder rounder(graph, inputs);
  return rewrite(graph, roots,
                 [&](NodeId id, const Node& node) { return rounder.replace(id, node); });
}

}  // namespace ndfn::formula
