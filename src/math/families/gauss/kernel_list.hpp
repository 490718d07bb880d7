#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::gauss {

// The number is the order of a derivative in x.
template <int Order>
struct Hyp2f1;
template <int Order>
struct Hyperu;

using Kernels = KernelList<Hyp2f1<0>, Hyp2f1<1>, Hyp2f1<2>, struct Hyp2f1Varying, Hyperu<0>,
                           Hyperu<1>, Hyperu<2>, struct Pbdv>;

}  // namespace ndfn::math::gauss
