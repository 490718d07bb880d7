// Lambert's W on the branch k, for z = x + iy with y >= 0, since W_k(conj z) = conj W_(-k)(z). With
// p = sqrt(2 (e z + 1)), the first guess is
//
//   k = 0             2 log((1 + b q) / (1 + c log(1 + q))) - 1, with q = p / sqrt(2), which is the
//                     form of Iacono and Boyd (2017)
//   k = -1, p < 1.15  the series in -p about the branch point (DLMF 4.13.6)
//   otherwise         L - log L + log L / L, with L = log z + 2 pi i k (DLMF 4.13.10)
//
// Halley's iteration then refines it. Beside the branch point the series alone is better.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_integrals {

// W + 1, within 2^-55 for |p| < 2^-7.
template <Lanes V>
NDFN_LANE Complex<V> about_branch_point(Complex<V> p) {
  Complex<V> sum = p * ratio<V>(-221, 8505) + ratio<V>(769, 17280);
  sum = mul_add(mul_add(sum, p, ratio<V>(-43, 540)), p, ratio<V>(11, 72));
  return mul_add(mul_add(sum, p, ratio<V>(-1, 3)), p, V(1.0)) * p;
}

// c makes the guess 0 at 0, and b = c + 1 / sqrt(2) gives it W's slope at the branch point.
inline constexpr double guess_c = 0.40881;
inline constexpr double guess_b = guess_c + constants::root_half_high;

template <Lanes V>
NDFN_LANE Complex<V> lambert_guess(Complex<V> z, V k, Complex<V> p) {
  const Mask<V> is_principal = k == 0.0;
  const Complex<V> q = p * V(constants::root_half_high);
  Complex<V> first = complex_log(select(is_principal, q + V(1.0), z));
  first.im = mul_add(k, 2.0 * pi_of<V>(), first.im);
  const Complex<V> inverse = reciprocal(select(is_principal, first * V(guess_c) + V(1.0), first));
  const Complex<V> second =
      complex_log(select(is_principal, (q * V(guess_b) + V(1.0)) * inverse, first));
  Complex<V> other = mul_add(second, inverse, first - second);
  // There the branch -1 is real, and its imaginary part then keeps its own digits.
  other.im = select((k == -1.0) & (z.re > -constants::inverse_e_high) & (z.im < -0x1p-10 * z.re),
                    V(0.0), other.im);
  return select(is_principal, select(rough_size(z) < 0x1p-7, z, second * V(2.0) - V(1.0)), other);
}

template <Lanes V>
NDFN_LANE Complex<V> lambert(Complex<V> z, V k) {
  const V distance = (z.re + constants::inverse_e_high) + constants::inverse_e_low;
  const Complex<V> p =
      complex_sqrt(Complex<V>{distance, z.im} * (2.0 / NDFN_CONSTANT(inverse_e).high));
  const V squared = select((k == 0.0) | (k == -1.0), norm(p), V(infinity));
  Complex<V> w =
      select(squared < select(k == 0.0, V(0.25), V(1.3)),
             about_branch_point(select(k == 0.0, p, -p)) - V(1.0), lambert_guess(z, k, p));
  // Far out, the guess is right to the last digit, which is too coarse for the exponential.
  const Mask<V> is_final = (squared < 0x1p-14) | (rough_size(w) > 0x1p26);
  Complex<V> step{0.0, 0.0};
  for (int round = is_long<V> ? 5 : 3; round > 0; --round) {
    const Complex<V> excess = w - times_exp(z, twofold(-w));
    const Complex<V> more = w + V(1.0);
    step = excess * more / (more * more - (w + V(2.0)) * excess * V(0.5));
    w = select(is_final, w, w - step);
  }
  const Mask<V> has_converged =
      is_final | (rough_size(step) < 0x1p-19 * at_most(rough_size(w + V(1.0)), 1.0));
  return {select(has_converged, w.re, V(not_a_number)), w.im};
}

struct AnyBranch {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V k) {
    return is_moderate(Complex<V>{x, y}) & is_whole_number(k) & (abs(k) < 0x1p100);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y, V k) {
    return conj_where(is_negative(y), lambert(Complex<V>{x, abs(y)}, k * copysign(V(1.0), y)));
  }
};

struct Lambert : ComplexKernel<3, AnyBranch> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y, V k) {
    return found.at((x == 0.0) & (y == 0.0), select(k == 0.0, x, V(-infinity)), y)
        .undefined(!is_whole_number(k));
  }
};

}  // namespace ndfn::math::complex_integrals
