// The kernel that runs several cheap operations in one pass.
#pragma once

#include "math/families/basic/kernel_list.hpp"
#include "math/families/basic/kernel_operations.hpp"

namespace ndfn::math::basic {

// It gives the bits of the elementary family's sqrt, at every grade.
struct Root : TotalKernel<1, Root> {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return select(x >= 0.0, sqrt(x), V(not_a_number));
  }
};

template <class... K>
StretchKernel<K...> stretch_kernel_of(KernelList<K...>);

struct Stretches : decltype(stretch_kernel_of(CheapOperations{})) {};

}  // namespace ndfn::math::basic
