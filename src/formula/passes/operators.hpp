// Gives &, |, ~ and // their meanings, which depend on the types of their sides.
#pragma once

#include "formula/passes/types.hpp"

namespace ndfn::formula {

// Returns the roots with each of those signs replaced by a logical or a bitwise function. Throws
// where a sign could mean either, or is used as it would be in Python with another result.
NodeIds resolve_operators(Graph& graph, const NodeIds& roots, std::span<const Type> inputs);

}  // namespace ndfn::formula
