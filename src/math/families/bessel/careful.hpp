#pragma once

#include "math/families/bessel/kind.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::bessel {

// J_v(x) and Y_v(x) at any real order, within about 2^-56 of the amplitude. They are right down to
// 1e-3900 and up to 1e3900, and are 0 or infinite beyond. NaN where |v| < |x| < v^2 / 2^60.
LongDouble jv_l(LongDouble v, LongDouble x);
LongDouble yv_l(LongDouble v, LongDouble x);

LongDouble jinc_l(LongDouble x);

// The functions of the table, and their derivatives in x and in the order.
template <Kind K, Shape S>
struct Careful {
  static double value(double order, double x);
  static double derivative(double order, double x);
};

template <Kind K>
double careful_order_derivative(double v, double x);

template <Kind K>
double careful_whole_derivative(double n, double x);

double careful_jn(double n, double x);
double careful_yn(double n, double x);
double careful_jinc(double x);

}  // namespace ndfn::math::bessel
