#include "formula/table_formula.hpp"

#include "formula/syntax/parse.hpp"

namespace ndfn::formula {

NodeId add_table_formula(std::string_view formula, const math::Function& function,
                         const NodeIds& arguments, Graph& graph, Scope& scope) {
  for (std::size_t a = 0; a < arguments.size(); ++a)
    scope.declare(Place::whole({std::string(function.arguments[a].name)}), arguments[a], false);
  return parse({.content = std::string(formula), .typed = false}, graph, scope).value();
}

NodeId add_equivalent(const math::Function& function, const NodeIds& arguments, Graph& graph) {
  Scope scope;
  return add_table_formula(function.equivalent, function, arguments, graph, scope);
}

}  // namespace ndfn::formula
