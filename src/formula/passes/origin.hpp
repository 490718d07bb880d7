// Finds the call that gave an element its NaN or infinity, by computing that element again.
#pragma once

#include <string>

#include "formula/graph.hpp"

namespace ndfn::formula {

// The inputs that must be finite for a NaN or an infinity of that output to be new.
std::vector<std::size_t> causes_of(const Graph& graph, std::size_t output);

// Such as "log(-1) is nan", or "" if no call is the cause. The graph is not yet folded, so that it
// has every call. `inputs` has the element's value in each of those causes.
std::string explain_non_finite(const Graph& graph, std::size_t output,
                               const std::map<std::size_t, std::complex<double>>& inputs);

}  // namespace ndfn::formula
