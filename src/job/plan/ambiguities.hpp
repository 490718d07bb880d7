// The warnings about operands that may lie along other axes than the user meant.
#pragma once

#include <span>

#include "job/operands/named_axes.hpp"

namespace ndfn::job {

// One for each operand that would also fit other axes than those that it takes. Throws where that
// is so near certain that the job should not run.
std::vector<std::string> ambiguities(const Recipe& parsed, const Recipe& typed, const Frame& frame,
                                     std::span<const Operand> operands);

}  // namespace ndfn::job
