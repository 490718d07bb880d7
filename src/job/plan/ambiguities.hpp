// The warnings about operands that may lie along other axes than the user meant.
#pragma once

#include <span>

#include "job/operands/named_axes.hpp"

namespace ndfn::job {

// One for each operand of lower rank that would also fit other axes than the last, or else one for
// an operand that meets a reduced value of its own shape on other axes.
std::vector<std::string> ambiguities(const Recipe& parsed, const Recipe& typed, const Frame& frame,
                                     std::span<const Operand> operands);

}  // namespace ndfn::job
