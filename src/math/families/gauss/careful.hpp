// The careful paths of hyp2f1, hyperu and pbdv. `Order` is that of a derivative in x, and `Index`
// the place of a parameter among the arguments.
#pragma once

namespace ndfn::math::gauss {

template <int Order>
double careful_hyp2f1(double a, double b, double c, double x);
template <int Index>
double careful_hyp2f1_in(double a, double b, double c, double x);

template <int Order>
double careful_hyperu(double a, double b, double x);
template <int Index>
double careful_hyperu_in(double a, double b, double x);

template <int Order>
double careful_pbdv(double v, double x);
double careful_pbdv_in_v(double v, double x);

}  // namespace ndfn::math::gauss
