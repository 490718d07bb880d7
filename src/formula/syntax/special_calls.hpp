// The calls whose arguments are not all values: reductions, which take axes, and `deriv`.
#pragma once

#include <functional>

#include "formula/syntax/lexer.hpp"
#include "formula/syntax/scope.hpp"

namespace ndfn::formula {

struct CallReader {
  const Token*& next;  // after the opening bracket, and in the end at the closing one
  Graph& graph;
  Scope& scope;
  std::function<NodeId()> expression;  // reads one from `next`
};

// Whether the call that begins with this name is one. For `min` and `max`, that depends on what
// follows their first argument.
bool is_special_call(const Token& name);

// Its node has no place yet.
Node read_special_call(const Token& name, const CallReader& reader);

}  // namespace ndfn::formula
