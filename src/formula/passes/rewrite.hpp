// The frame of a pass that builds a new graph from an old one.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// `rule(id, node)` adds to `to` what replaces a node of `from`, and returns that. It is called in
// order for all nodes under the roots, so a program keeps the order in which it was written. The
// node that it gets has its arguments replaced already. `to` then gets the replaced roots.
template <class Rule>
void rewrite(const Graph& from, Graph& to, Rule rule) {
  const std::vector<bool> reached = from.reached_from(from.roots.all());
  NodeIds replacements(from.size());
  for (NodeId id = 0; id < from.size(); ++id) {
    if (!reached[id]) continue;
    Node node = from[id];
    for (NodeId& argument : node.arguments()) argument = replacements[argument];
    replacements[id] = rule(id, std::move(node));
  }
  to.roots = from.roots;
  for (NodeId& id : to.roots.values) id = replacements[id];
  for (NodeId& id : to.roots.missing) id = replacements[id];
  if (to.roots.mask) to.roots.mask = replacements[*to.roots.mask];
}

}  // namespace ndfn::formula
