// Formula graphs for tests.
#pragma once

#include "formula/passes/types.hpp"
#include "formula/syntax/parse.hpp"

namespace ndfn::formula {

// With the text's value as its one root. The names are those of the inputs, in order.
inline Graph parsed_graph(const std::string& text, const std::vector<std::string>& names) {
  Graph graph;
  Scope scope;
  for (std::size_t i = 0; i < names.size(); ++i)
    scope.declare(Place::whole({names[i]}), graph.input(i), false);
  graph.roots.values = {parse({text}, graph, scope).value()};
  return graph;
}

}  // namespace ndfn::formula
