// The hyperbolic and trigonometric integrals, from Shi and Chi at z = x + iy in the first quadrant.
//
//   where E_1(-z) has its series   their own power series (DLMF 6.6.5, 6.6.6)
//   elsewhere                      (Ei(z) +- E_1(z)) / 2 (DLMF 6.5.3, 6.5.4)
//
// Ci(z) is Chi(iz) - i pi / 2, and that constant is never added, since Ci may be far smaller.
#pragma once

#include "math/families/complex_integrals/kernel_exponential.hpp"

namespace ndfn::math::complex_integrals {

enum class Form { shi, chi, ci };

template <Form Which>
struct PairedIntegral {
  template <Lanes V>
  static NDFN_LANE Complex<V> in_first_quadrant(Complex<V> z) {
    return Which == Form::ci ? Complex<V>{abs(z.im), abs(z.re)} : Complex<V>{abs(z.re), abs(z.im)};
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> as_exp1(Complex<V> z) {
    return -in_first_quadrant(z);
  }

  template <bool Series, Lanes V>
  static NDFN_LANE Complex<V> value(Complex<V> z) {
    const Complex<V> w = in_first_quadrant(z);
    const Complex<V> found = Series ? by_series(w) : by_fractions(w);
    if constexpr (Which == Form::shi) return {negate_by(found.re, z.re), found.im};
    const V im = Which == Form::ci ? -found.im : found.im;
    return {found.re, select(z.re < 0.0, pi_of<V>() - im, im)};
  }

 private:
  template <Lanes V>
  static NDFN_LANE Complex<V> by_series(Complex<V> z) {
    if constexpr (Which == Form::shi) return integral_series<2>(z, 1);
    const Complex<V> log = complex_log(Which == Form::ci ? over_i(z) : z);
    return unless_cancelled(plus_euler(log) + integral_series<2>(z, 2), V(1.0));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> by_fractions(Complex<V> z) {
    const Complex<V> growing = by_fraction(V(-0.5), -z);
    const V constant = 0.5 * (Which == Form::ci ? -jump_of(-z) : pi_of<V>() - jump_of(-z));
    Complex<V> sum = growing + by_fraction(V(Which == Form::shi ? 0.5 : -0.5), z);
    // Beside the imaginary axis, the sum would lose the part that vanishes on it.
    const Mask<V> is_beside = z.re < 0x1p-26;
    if (any(is_beside)) {
      const Complex<V> derivative = unit(Twofold<V>(z.im)) * (z.re / z.im);
      sum = select(is_beside,
                   Which == Form::shi ? Complex<V>{derivative.im, sum.im}
                                      : Complex<V>{sum.re, -derivative.re},
                   sum);
    }
    return unless_cancelled(Complex<V>{sum.re, sum.im + constant}, rough_size(growing));
  }
};

struct Shi : Integral<PairedIntegral<Form::shi>, 0> {};
struct Chi : Integral<PairedIntegral<Form::chi>, -1> {};
struct Ci : Integral<PairedIntegral<Form::ci>, -1> {};

}  // namespace ndfn::math::complex_integrals
