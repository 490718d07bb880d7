// The Airy functions of z = x + iy, for y >= 0.
//
//   |z| <= 2   their Maclaurin series (DLMF 9.4)
//   beyond     K and I of the orders 1/3 and 2/3 at zeta = 2 z^(3/2) / 3 (DLMF 9.6.2 to 9.6.5)
//
// zeta is twofold, and is continued from the first quadrant by up to half a turn either way.
#pragma once

#include "math/families/complex_bessel/kernel_basis.hpp"

namespace ndfn::math::complex_bessel {

struct AiryForm {
  bool is_bi;
  bool is_derivative;
};

// With u = z^3, the solutions are the sums of u^k / (2 3 5 6 ...) and of z u^k / (3 4 6 7 ...).
template <Lanes V>
NDFN_OUTLINED Complex<V> airy_series(AiryForm form, const Complex<V>& z) {
  const Complex<V> square = z * z;
  const Complex<V> u = square * z;
  Complex<V> even{1.0, 0.0};
  Complex<V> odd{1.0, 0.0};
  for (int m = is_long<V> ? 45 : 39; m > 0; m -= 3) {
    even = mul_add(even, u * ratio<V>(1, m * (form.is_derivative ? m + 2 : m - 1)), V(1.0));
    odd = mul_add(odd, u * ratio<V>(1, m * (form.is_derivative ? m - 2 : m + 1)), V(1.0));
  }
  const Complex<V> first =
      (form.is_derivative ? even * square * V(0.5) : even) * NDFN_CONSTANT(airy_at_zero).high;
  const Complex<V> second =
      (form.is_derivative ? odd : odd * z) * NDFN_CONSTANT(airy_fall_at_zero).high;
  return unless_cancelled(form.is_bi ? (first + second) * sqrt(V(3.0)) : first - second,
                          rough_size(first));
}

template <Lanes V>
struct AiryPoint {
  Complex<V> root;  // of z
  Complex<V> w;     // +-zeta or its conjugate, in the first quadrant
  Complex<V> low;   // what rounding took from it
  V half_turns;     // from w to zeta, or to the conjugate of zeta where this is -1
};

template <Lanes V>
NDFN_LANE AiryPoint<V> airy_point(Complex<V> z) {
  const TwofoldComplex<V> root = twofold_sqrt(twofold(z));
  const auto [re, im] = root * twofold(z) * NDFN_CONSTANT(two_thirds);
  const Mask<V> is_beyond = (z.re < 0.0) & (im.high <= 0.0);
  return {leading(root),
          {abs(re.high), abs(im.high)},
          {re.low * copysign(V(1.0), re.high), im.low * copysign(V(1.0), im.high)},
          select(is_beyond, V(1.0), select(re.high < 0.0, V(-1.0), V(0.0)))};
}

// At w e^(i m pi), K is e^(-i m pi nu) K - i m pi I, and I_nu + I_(-nu) is
// 2 cos(m pi nu) I + e^(-i m pi nu) sqrt(3) K / pi.
template <Lanes V>
NDFN_LANE Complex<V> airy_by(Method method, TableOf<V> table, AiryForm form, Complex<V> z,
                             AiryPoint<V> at) {
  const V nu = ratio<V>(form.is_derivative ? 2 : 1, 3);
  const V m = at.half_turns;
  const V root_three = sqrt(V(3.0));
  const Complex<V> turn{select(m == 0.0, V(1.0), V(form.is_derivative ? -0.5 : 0.5)),
                        -0.5 * root_three * m};
  const Complex<V> of_k = turn * NDFN_CONSTANT(inverse_pi).high;
  const Combination<V> plain = form.is_bi ? Combination<V>{{2.0 * turn.re, 0.0}, of_k * root_three}
                                          : Combination<V>{{0.0, -m}, of_k};
  const Complex<V> factor = !form.is_derivative ? at.root : form.is_bi ? z : -z;
  const Combination<V> weights = plain.times(conj_where(m < 0.0, factor) * (1.0 / root_three));
  Basis<V> basis = basis_by(method, table, nu, at.w, any(weights.needs_i()));
  basis.rest = basis.rest + twofold(at.low);
  Complex<V> value = conj_where(m < 0.0, combined(weights, basis, nu, at.w));
  value.im = select(z.im == 0.0, V(0.0), value.im);
  return value;
}

// There the careful path keeps the small imaginary part.
template <Lanes V>
NDFN_LANE Mask<V> is_beside_negative_axis(V x, V y) {
  return (x < -2.0) & (abs(y) > 0.0) & (y * y * -x < 0x1p-68);
}

// The methods meet at |zeta| + Re zeta = 4 and at |zeta| = 24, and hold a little beyond.
template <Lanes V>
NDFN_OUTLINED Mask<V> is_airy_covered(Method method, const V& x, const V& y) {
  const Complex<V> z{x, abs(y)};
  const Complex<V> zeta = complex_sqrt(z) * z * V(2.0 / 3);
  return (norm(z) > 4.0) & (!is_beside_negative_axis(x, y)) &
         is_in_kernel_range(method, V(0.5), Complex<V>{abs(zeta.re), abs(zeta.im)});
}

template <Lanes V>
NDFN_OUTLINED Complex<V> airy_in_region(Method method, const double* table, AiryForm form,
                                        const V& x, const V& y) {
  const Complex<V> z{x, abs(y)};
  AiryPoint<V> at = airy_point(z);
  V unused = 0.0;
  replace_unless(is_airy_covered(method, x, y), method, unused, at.w);
  return conj_where(is_negative(y), airy_by(method, table, form, z, at));
}

template <bool Bi, bool Derivative>
struct NearOrigin {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return norm(Complex<V>{x, y}) <= 4.0;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    return airy_series(AiryForm{Bi, Derivative}, Complex<V>{x, y});
  }
};

template <bool Bi, bool Derivative, Method M>
struct AsBessel : UsesDebye {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_airy_covered(M, x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V x, V y) {
    return airy_in_region(M, table, AiryForm{Bi, Derivative}, x, y);
  }
};

template <bool Bi, bool Derivative>
struct Airy : ComplexKernel<2, NearOrigin<Bi, Derivative>, AsBessel<Bi, Derivative, Method::debye>,
                            AsBessel<Bi, Derivative, Method::miller>,
                            AsBessel<Bi, Derivative, Method::temme>> {};

struct AiryAi : Airy<false, false> {};
struct AiryAip : Airy<false, true> {};
struct AiryBi : Airy<true, false> {};
struct AiryBip : Airy<true, true> {};

}  // namespace ndfn::math::complex_bessel
