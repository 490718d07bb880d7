// The rules that give a node its type from those of its arguments.
#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// The node's arguments are in `graph`, which is typed.
// Throws if their shapes do not broadcast, or a derivative cannot be taken.
Type infer_type(const Node& node, const Graph& graph);

// Makes a call on a complex argument one of the entry that takes that. Throws if there is none.
void choose_complex_form(Node& node, const Graph& graph);

// The end of a message about a complex value where a real one is needed.
inline constexpr std::string_view take_a_part = "take a part, as with real() or abs()";

// The two broadcast together. If they do not, this throws with a caret at the place.
Extent joined_at(const Place& place, const Extent& a, const Extent& b);

}  // namespace ndfn::formula
