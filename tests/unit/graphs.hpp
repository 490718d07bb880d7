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

// A copy of a table entry that is a result of one step with the others of its kind.
inline math::Function sharing_a_step(std::string_view name) {
  math::Function function = *math::find_function(name);
  function.shared_step = "shared";
  return function;
}

// (a + b) * b for a = first(x + x) and b = second(x + x), where x is input 0.
inline Graph graph_of_both(const math::Function& first, const math::Function& second) {
  Graph graph;
  const NodeId twice = graph.call(Operator::add, {graph.input(0), graph.input(0)});
  const NodeId a = graph.call(first, {twice});
  const NodeId b = graph.call(second, {twice});
  graph.roots.values = {graph.call(Operator::multiply, {graph.call(Operator::add, {a, b}), b})};
  return graph;
}

}  // namespace ndfn::formula
