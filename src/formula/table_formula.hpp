// The formulas that the function table holds: derivatives' rules and equivalents.
#pragma once

#include "formula/graph.hpp"
#include "formula/syntax/scope.hpp"

namespace ndfn::formula {

// Adds a formula over the names of the function's arguments, which stand for these nodes. The scope
// has any other names that it may use.
NodeId add_table_formula(std::string_view formula, const math::Function& function,
                         const NodeIds& arguments, Graph& graph, Scope& scope);

NodeId add_equivalent(const math::Function& function, const NodeIds& arguments, Graph& graph);

}  // namespace ndfn::formula
