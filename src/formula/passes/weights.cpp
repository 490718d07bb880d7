#include "formula/passes/weights.hpp"

namespace ndfn::formula {

Graph with_weights_applied(Graph graph) {
  for (NodeId& value : graph.roots.values) {
    const Reduce* sum = graph[value].reduce();
    if (sum == nullptr || sum->arguments.size() == 1) continue;
    const NodeId terms = graph.call(Operator::multiply, {sum->arguments[1], sum->arguments[0]});
    value = graph.add({Reduce{sum->reduction, {terms}}});
  }
  return graph;
}

}  // namespace ndfn::formula
