// The names that a declaration gives to an operand's axes.
#pragma once

#include "job/operands/operand.hpp"

namespace ndfn::job {

// Puts them in the open operand's grid. An axis of its own gets the operand's values as its
// coordinates, and one that is renamed keeps those that it has. Throws if the count is wrong.
void name_axes(Operand& operand);

}  // namespace ndfn::job
