// Sums and products that give the first operand's NaN when both are NaN.
//
// A processor does that too, but a compiler may swap the operands of + and *, and differently for
// each vector of a loop. The sign of the NaN would then depend on the element's position.
#pragma once

#include "math/lanes/lanes.hpp"

#if defined(NDFN_ISA) && defined(__AVX2__)
#include "math/lanes/simd.hpp"
#endif

namespace ndfn::math {

template <Lanes V>
NDFN_LANE V sum_in_order(V a, V b) {
  return select(is_nan(a), a, a + b);
}

template <Lanes V>
NDFN_LANE V product_in_order(V a, V b) {
  return select(is_nan(a), a, a * b);
}

#if defined(NDFN_ISA) && defined(__AVX2__)

// With the instruction written out, the order costs nothing.
namespace NDFN_ISA {

NDFN_LANE Native<double> native_sum_in_order(Native<double> a, Native<double> b) {
  __asm__("vaddpd %2, %1, %0" : "=v"(a.raw) : "v"(a.raw), "vm"(b.raw));
  return a;
}

NDFN_LANE Native<double> native_product_in_order(Native<double> a, Native<double> b) {
  __asm__("vmulpd %2, %1, %0" : "=v"(a.raw) : "v"(a.raw), "vm"(b.raw));
  return a;
}

template <std::size_t... I>
NDFN_LANE SimdLanes<double, I...> sum_in_order(SimdLanes<double, I...> a,
                                               SimdLanes<double, I...> b) {
  return SimdLanes<double, I...>(native_sum_in_order(a.part[I], b.part[I])...);
}

template <std::size_t... I>
NDFN_LANE SimdLanes<double, I...> product_in_order(SimdLanes<double, I...> a,
                                                   SimdLanes<double, I...> b) {
  return SimdLanes<double, I...>(native_product_in_order(a.part[I], b.part[I])...);
}

}  // namespace NDFN_ISA

#endif

}  // namespace ndfn::math
