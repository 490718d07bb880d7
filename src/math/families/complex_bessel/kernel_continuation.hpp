// Each Bessel function of z, at any real order v, as a I + b K of the order nu = |v| at a point w
// of the first quadrant. Either z or its conjugate is
//
//   on the right      on the left
//   w                 w e^(-i pi)      for I and K (DLMF 10.34.1, 10.34.2)
//   w e^(-i pi / 2)   w e^(i pi / 2)   for J, Y and Hankel's (DLMF 10.27.6, 10.27.8)
//
// So the sign of a zero picks the side of the cut, and the Hankel function that decays is K alone.
// A negative order adds (2 / pi) sin(pi nu) K to I (DLMF 10.27.2).
#pragma once

#include "math/families/complex_bessel/form.hpp"
#include "math/families/complex_bessel/kernel_basis.hpp"

namespace ndfn::math::complex_bessel {

template <Lanes V>
struct Continued {
  V v;
  Complex<V> w;
  Mask<V> is_left;
  Mask<V> is_conjugate;
  Mask<V> fades;  // whether it is the Hankel function that decays with w
};

template <Lanes V>
NDFN_LANE Continued<V> continued(Form form, V order, V x, V y) {
  const Mask<V> is_left = x < 0.0;
  const Mask<V> is_below = is_negative(y);
  const Mask<V> is_across = (is_left & !is_below) | (is_below & !is_left);
  return {form.is_spherical() ? order + 0.5 : order,
          form.is_modified() ? Complex<V>{abs(x), abs(y)} : Complex<V>{abs(y), abs(x)}, is_left,
          form.is_modified() ? is_across : !is_across,
          form.solution == Solution::h1 ? !is_below : is_below};
}

template <Lanes V>
NDFN_LANE Combination<V> modified_weights(Form form, const Continued<V>& at, Complex<V> turn,
                                          V reflection) {
  const Complex<V> one{1.0, 0.0};
  if (form.solution == Solution::k) {
    return {{0.0, select(at.is_left, pi_of<V>(), V(0.0))},
            select(at.is_left, turn, one),
            select(at.is_left, -at.w, at.w)};
  }
  return Combination<V>{one, {reflection, 0.0}, {-at.w.re, 0.0}}.times(
      select(at.is_left, conj_where(at.v >= 0.0, turn), one));
}

// With z = w e^(i side pi / 2) and t = e^(i side pi v / 2), J is t I_v, and the Hankel function
// that decays is -2i side conj(t) K / pi. The others follow from those two.
template <Lanes V>
NDFN_LANE Combination<V> cylinder_weights(Form form, const Continued<V>& at, Complex<V> turn,
                                          V reflection) {
  const V side = select(at.is_left, V(1.0), V(-1.0));
  const Complex<V> t = half_turns(0.5 * side * at.v);
  const Complex<V> back =
      Complex<V>{turn.re, -side * turn.im} * (2.0 * NDFN_CONSTANT(inverse_pi).high);
  const Complex<V> by_height{-at.w.re, 0.0};
  if (form.solution == Solution::j)
    return Combination<V>{{1.0, 0.0}, {reflection, 0.0}, by_height}.times(t);
  if (form.solution == Solution::y) {
    return Combination<V>{{0.0, side}, {-back.re, select(at.v < 0.0, V(0.0), -back.im)}, by_height}
        .times(t);
  }
  const Complex<V> alone = over_i(conj(t)) * (2.0 * NDFN_CONSTANT(inverse_pi).high * side);
  return {select(at.fades, Complex<V>{0.0, 0.0}, t * V(2.0)),
          select(at.fades, alone, times_i(back * t) * side), select(at.fades, at.w, -at.w)};
}

template <Lanes V>
NDFN_LANE Combination<V> weights_of(Form form, const Continued<V>& at) {
  const Complex<V> turn = half_turns(abs(at.v));
  const V reflection = select(at.v < 0.0, 2.0 * NDFN_CONSTANT(inverse_pi).high * turn.im, V(0.0));
  Combination<V> weights = form.is_modified() ? modified_weights(form, at, turn, reflection)
                                              : cylinder_weights(form, at, turn, reflection);
  if (!form.is_scaled()) weights.shift = {0.0, 0.0};
  if (!form.is_spherical()) return weights;
  // sqrt(pi / (2 z)), on the same side of the cut.
  const Complex<V> root = complex_sqrt(reciprocal(at.w) * (0.5 * pi_of<V>()));
  if (form.is_modified()) return weights.times(select(at.is_left, times_i(root), root));
  const V half = NDFN_CONSTANT(root_half).high;
  return weights.times(root * Complex<V>{half, select(at.is_left, -half, half)});
}

template <Lanes V>
NDFN_LANE Complex<V> value_by(Method method, TableOf<V> table, Form form, const Continued<V>& at) {
  const Combination<V> weights = weights_of(form, at);
  const Basis<V> basis = basis_by(method, table, abs(at.v), at.w, any(weights.needs_i()));
  return conj_where(at.is_conjugate, combined(weights, basis, abs(at.v), at.w));
}

}  // namespace ndfn::math::complex_bessel
