#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::kelvin {

// ber + i bei is I_0(x e^(i pi / 4)), and ker + i kei is K_0 there.
enum class Kind { i, k };
enum class Component { real, imaginary };

// `Order` is that of the derivative.
template <Kind K, Component C, int Order>
struct Kelvin;

using Kernels =
    KernelList<Kelvin<Kind::i, Component::real, 0>, Kelvin<Kind::i, Component::imaginary, 0>,
               Kelvin<Kind::k, Component::real, 0>, Kelvin<Kind::k, Component::imaginary, 0>,
               Kelvin<Kind::i, Component::real, 1>, Kelvin<Kind::i, Component::imaginary, 1>,
               Kelvin<Kind::k, Component::real, 1>, Kelvin<Kind::k, Component::imaginary, 1>>;

}  // namespace ndfn::math::kelvin
