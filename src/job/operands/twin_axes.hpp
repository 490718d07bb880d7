// Recognises one grid under two sets of names, such as lat and latitude.
#pragma once

#include "job/operands/axis_names.hpp"

namespace ndfn::job {

// Whether their attributes, or else their names, say that they measure the same thing.
bool have_one_meaning(const io::Variable& a, const io::Variable& b);

// Throws if matching two named operands would give the outer product of a grid with itself.
// `common` are the axes of the operands before `later`.
void require_no_twin_axes(const Operand& earlier, const Operand& later, const AxisNames& common);

}  // namespace ndfn::job
