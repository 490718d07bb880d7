// From a formula's text to nodes of a graph. docs/formulas.md gives the language.
#pragma once

#include "formula/syntax/scope.hpp"

namespace ndfn::formula {

inline constexpr int deepest_nesting = 200;

struct Parsed {
  NodeId value;          // of the last step
  std::string name;      // of the last step, if it has one
  std::string spelling;  // on one line, without comments
};

// Its named steps join the scope, the last as yet unused. A text that the user did not type may
// call hidden functions. The calls are unresolved: with_types picks their overloads.
Parsed parse(Text text, Graph& graph, Scope& scope);

}  // namespace ndfn::formula
