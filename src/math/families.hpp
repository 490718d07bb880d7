// Each family's entries in the function table, defined in its table.cpp.
#pragma once

#include "math/function.hpp"

namespace ndfn::math {

Family bessel_family();
Family elementary_family();

}  // namespace ndfn::math
