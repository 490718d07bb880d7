// Finds the call that gave an element its NaN or infinity, by computing that element again.
#pragma once

#include <string>

#include "formula/graph.hpp"

namespace ndfn::formula {

// Such as "log(-1) is nan", or "" if no call is the cause. The graph is not yet folded, so that it
// has every call. `inputs` has the element's value in each input that the output uses.
std::string explain_non_finite(const Graph& graph, std::size_t output,
                               const std::map<std::size_t, double>& inputs);

}  // namespace ndfn::formula
