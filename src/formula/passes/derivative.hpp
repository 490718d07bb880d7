#pragma once

#include "formula/graph.hpp"

namespace ndfn::formula {

// Replaces each Derive node by calls and reductions. Throws if one has no rule. The missing pass
// comes first, so that the reductions of a derivative skip the same terms as the original ones.
Graph with_derivatives(const Graph& graph);

}  // namespace ndfn::formula
