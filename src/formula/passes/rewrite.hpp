// The frame of a pass that replaces calls. It adds nodes to the graph, and changes none.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Returns what replaces each root. `rule(id, node)` gives what replaces a node, and is called in
// order for all those under the roots. The node that it gets has its arguments replaced already.
template <class Rule>
NodeIds rewrite(Graph& graph, NodeIds roots, Rule rule) {
  const std::vector<bool> reached = graph.reached_from(roots);
  NodeIds replacements(reached.size());
  for (NodeId id = 0; id < reached.size(); ++id) {
    if (!reached[id]) continue;
    Node node = graph[id];  // a copy, since the graph grows
    for (NodeId& argument : node.arguments) argument = replacements[argument];
    replacements[id] = rule(id, node);
  }
  for (NodeId& root : roots) root = replacements[root];
  return roots;
}

// The rule for a node that keeps its function.
inline NodeId rebuilt(Graph& graph, NodeId id, const Node& node) {
  if (node.arguments == graph[id].arguments) return id;
  return graph.call(*node.function, node.arguments, node.place);
}

}  // namespace ndfn::formula
