// From a formula's text to nodes of a graph. docs/formulas.md gives the language.
#pragma once

#include "formula/syntax/scope.hpp"

namespace ndfn::formula {

inline constexpr int deepest_nesting = 200;

struct Parsed {
  struct Result {
    NodeId value;
    std::string name;  // of the step or operand that it is, if any
    Place place;
  };

  std::vector<Result> results;  // of the last step, which may be a list
  std::string spelling;         // on one line, without comments

  // Throws for a list.
  [[nodiscard]] NodeId value() const;
};

// Its named steps join the scope, those of the last as yet unused. A text that the user did not
// type may call hidden functions. The calls are unresolved: with_types picks their overloads.
Parsed parse(Text text, Graph& graph, Scope& scope);

}  // namespace ndfn::formula
