// The warning about the NaNs and infinities that finite inputs gave.
#pragma once

#include <string>

#include "engine/task.hpp"

namespace ndfn::job {

// How many there are, and the place and origin of the first. If that is an infinity, the first NaN
// is told as well.
std::string new_non_finite(const engine::Counts& counts);

}  // namespace ndfn::job
