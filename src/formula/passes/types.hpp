// Gives a parsed graph its types, and picks each call's overload.
#pragma once

#include "formula/passes/reductions.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::formula {

// It is float64 for a type that is not floating.
Precision precision_of(DType dtype);

// Each node gets its kind and axes, and each call the overload for its arguments: &, | and ~ become
// logical or bitwise, for example. Throws where a sign could mean either, or is used as it would be
// in Python with another result. Each reduction gets its axes.
Graph with_types(const Graph& parsed, std::vector<Type> inputs, math::Isa isa,
                 const AxisNames& names = {});

// Picks the overloads that depend on how the result is stored, as that of nextafter does. It is a
// pass of its own because the result's type depends on its kind.
Graph stored_in(Precision precision, const Graph& graph);

}  // namespace ndfn::formula
