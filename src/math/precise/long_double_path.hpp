#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math {

// The CarefulPath of a function of one long double. The function never sees NaN.
template <LongDouble (*F)(LongDouble)>
double long_double_path(const double* args) {
  return std::isnan(args[0]) ? args[0] : static_cast<double>(F(args[0]));
}

}  // namespace ndfn::math
