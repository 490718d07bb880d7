// What a request's results will be: their types, shapes, grids and attributes.
#pragma once

#include "job/computation.hpp"
#include "job/operands/named_axes.hpp"
#include "job/resolve.hpp"

namespace ndfn::job {

// One for each value of the typed recipe.
std::vector<io::Result> plan_results(const Request& request, const Resolved& job,
                                     const Recipe& recipe, const Frame& frame);

// Decides how each stores its missing elements. Their sinks come later.
std::vector<Output> plan_outputs(const Request& request, const Resolved& job,
                                 const Computation& computation, std::span<io::Result> results);

}  // namespace ndfn::job
