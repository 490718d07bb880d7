// Selecting a part of an operand by its coordinates.
#pragma once

#include "job/operands/operand.hpp"
#include "job/syntax/selector.hpp"

namespace ndfn::job {

// Throws if the operand has no such dimension, or if nothing is found.
void select(Operand& operand, const Selector& selector);

// In each operand that has the dimension. Throws if none has.
void select_in_all(std::span<Operand> operands, std::span<const Selector> selectors);

}  // namespace ndfn::job
