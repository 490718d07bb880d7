#pragma once

namespace ndfn::math::struve {

enum class Kind { h, l };

// `Order` is that of a derivative in x.
template <Kind K, int Order>
double careful_struve(double v, double x);

template <Kind K>
double careful_struve_in_v(double v, double x);

}  // namespace ndfn::math::struve
