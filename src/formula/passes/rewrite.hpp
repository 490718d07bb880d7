// The frame of a pass that builds a new graph from an old one.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// `rule(id, node)` adds to `to` what replaces a node of `from`, and returns that. It is called in
// order for all nodes under `roots`, so a program keeps the order in which it was written. The node
// that it gets has its arguments replaced already, unless they are out of reach. `to` then gets the
// replaced roots.
template <class Rule>
void rewrite(const Graph& from, const Roots& roots, Reach reach, Graph& to, Rule rule) {
  NodeIds wanted = roots.all();
  const std::vector<bool> needed = from.reached_from(wanted, reach);
  // An origin is kept for messages, unless it might need another stage or more axes than its node.
  const auto is_kept = [&](NodeId id, NodeId origin) {
    return needed[id] && from[origin].type.depth == 0 &&
           from[id].type.extent.covers(from[origin].type.extent);
  };
  for (const auto& [id, origin] : from.origins) {
    if (is_kept(id, origin)) wanted.push_back(origin);
  }
  const std::vector<bool> reached = from.reached_from(wanted, reach);
  NodeIds replacements(from.size());
  for (NodeId id = 0; id < from.size(); ++id) {
    if (!reached[id]) continue;
    Node node = from[id];
    for (NodeId& argument : node.arguments()) argument = replacements[argument];
    replacements[id] = rule(id, std::move(node));
  }
  for (const auto& [id, origin] : from.origins) {
    if (is_kept(id, origin)) to.origins.emplace(replacements[id], replacements[origin]);
  }
  to.roots = roots;
  for (NodeId& id : to.roots.values) id = replacements[id];
  for (NodeId& id : to.roots.missing) id = replacements[id];
  if (to.roots.mask) to.roots.mask = replacements[*to.roots.mask];
}

template <class Rule>
void rewrite(const Graph& from, Graph& to, Rule rule) {
  rewrite(from, from.roots, Reach::all, to, rule);
}

}  // namespace ndfn::formula
