#pragma once

#include "math/families/kelvin/kernel_list.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::kelvin {

// A function or one of its first three derivatives, within 2^-53 of the modulus.
LongDouble kelvin_l(Kind kind, Component component, int order, LongDouble x);

template <Kind K, Component C, int Order>
double careful_kelvin(const double* args) {
  return static_cast<double>(kelvin_l(K, C, Order, args[0]));
}

}  // namespace ndfn::math::kelvin
