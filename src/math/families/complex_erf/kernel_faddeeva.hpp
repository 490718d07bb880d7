// The Faddeeva function w(z) = e^(-z^2) erfc(-iz), for z = x + iy with y >= 0, in the form
//
//   w(z) = S(z) + P(z) e^(-z^2).
//
//   |z| < 8    S is the trapezoidal rule for (i / pi) times the integral of e^(-t^2) / (z - t)
//              (DLMF 7.7.2), with steps of 1/2. P e^(-z^2) is the residue at t = z (Matta and
//              Reichel, 1971)
//   |z| >= 8   S is the asymptotic series (DLMF 7.12.1), and P is 1 on the real axis and 0 off it
//
// The real part of S is a sum of positive terms times y, so a line's wings keep their digits. S and
// 1 - P are odd, which spares erf any cancellation near 0. The k-th derivative has that of e^(-t^2)
// in the integral and in the residue.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_erf {

inline constexpr double far_radius = 8;

// e^(-t^2) at t = j / 4.
inline constexpr int gaussian_table_size = 34;
Table gaussian_table();

struct UsesGaussians {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return gaussian_table();
  }
};

template <Lanes V>
struct FaddeevaTerms {
  Complex<V> s;
  Complex<V> p;
  Complex<V> one_less_p;
};

// The k-th derivative of e^(-t^2), over e^(-t^2). It is (-1)^k times Hermite's H_k.
template <Lanes V, class T>
NDFN_LANE T gaussian_derivative(int k, T t, T one) {
  T previous = one * V(0.0);
  T current = one;
  for (int j = 0; j < k; ++j) {
    const T next = (t * current + previous * V(static_cast<double>(j))) * V(-2.0);
    previous = current;
    current = next;
  }
  return current;
}

// The nodes are the multiples of 1/2, or else lie midway, whichever keeps them 1/8 away from x.
// They come in pairs +-t, for which 1 / (z - t) + 1 / (z + t) = 2 z / (z^2 - t^2).
template <Lanes V>
NDFN_OUTLINED FaddeevaTerms<V> near_terms(TableOf<V> gaussians, const Complex<V>& z, int k) {
  const auto [x, y] = z;
  const Complex<V> turn = half_turns(4.0 * x);
  const Mask<V> is_midway = turn.re >= 0.0;
  const V y_squared = y * y;
  const V cross = 4.0 * (x * x) * y_squared;
  V plain = 0.0;     // the sum of weight / |z^2 - t^2|^2
  V weighted = 0.0;  // the same with t^2 for a factor
  for (int j = k > 0 || is_long<V> ? gaussian_table_size / 2 - 1 : 12; j >= 0; --j) {
    const V t = select(is_midway, V(0.5 * j + 0.25), V(0.5 * j));
    V weight = select(is_midway, V(gaussians[2 * j + 1]), V(j == 0 ? 0.5 : gaussians[2 * j]));
    if (k > 0) weight = weight * gaussian_derivative<V>(k, t, k % 2 == 1 ? t : V(1.0));
    const V real = mul_sub(x - t, x + t, y_squared);
    const V term = weight / mul_add(real, real, cross);
    plain = plain + term;
    weighted = mul_add(term, t * t, weighted);
  }
  const V squared = norm(z);
  const Complex<V> sum =
      k % 2 == 0
          ? Complex<V>{y * mul_add(squared, plain, weighted), x * mul_sub(squared, plain, weighted)}
          : Complex<V>{2.0 * x * y * plain, mul_sub((x - y) * (x + y), plain, weighted)};

  // P = 2 q / (1 + q), with q = +-e^(4 pi i z). Above y = 2 pi it is under the rule's own error.
  const V exponent =
      select(y < 2 * constants::pi_high, -4.0 * pi_of<V>() * y, V(-2 * largest_exponent));
  const Complex<V> q = times_real_exp(select(is_midway, turn, -turn), Twofold<V>(exponent));
  const V inverse = 1.0 / norm(q + V(1.0));
  const V im = 2.0 * q.im * inverse;
  return {sum * NDFN_CONSTANT(inverse_pi).high,
          {2.0 * (q.re + norm(q)) * inverse, im},
          {-real_expm1(exponent + exponent) * inverse, -im}};
}

// The k-th derivative of the sum of i (2n - 1)!! variance^n / z^(2n + 1). Its lengths are those at
// |z|^2 = 2^7 variance and 2^13 variance.
template <Lanes V>
NDFN_OUTLINED Complex<V> far_sum(const Complex<V>& z, const V& variance, int k) {
  const Complex<V> inverse = reciprocal(z);
  const Complex<V> u = inverse * inverse * variance;
  Complex<V> sum{1.0, 0.0};
  const Mask<V> is_short = rough_size(u) < 0x1p-13;
  const int short_length = (is_long<V> ? 6 : 5) + k;
  for (int n = any(!is_short) ? (is_long<V> ? 26 : 17) + 3 * k : short_length; n > 0; --n) {
    if (n == short_length) sum = select(is_short, Complex<V>{1.0, 0.0}, sum);
    sum = mul_add(sum, u * ratio<V>((2 * n + k) * (2 * n + k - 1), 2 * n), V(1.0));
  }
  sum = times_i(sum * inverse);
  for (int j = 1; j <= k; ++j) sum = sum * inverse * V(static_cast<double>(-j));
  return sum;
}

// Off this strip, the Gaussian is under 1e-19 of the real part of S.
template <Lanes V>
NDFN_LANE V far_weight(V y) {
  return select(y < 0x1p-16, V(1.0), V(0.0));
}

template <Lanes V>
NDFN_LANE FaddeevaTerms<V> far_terms(Complex<V> z, int k) {
  const V p = far_weight(z.im);
  return {far_sum(z, V(0.5), k) * NDFN_CONSTANT(inverse_root_pi).high, {p, 0.0}, {1.0 - p, 0.0}};
}

template <Lanes V>
NDFN_LANE Mask<V> is_near(Complex<V> z) {
  return norm(z) < far_radius * far_radius;
}

// The kernels' regions only pack the lanes, so that one of the two methods is skipped.
template <Lanes V>
NDFN_OUTLINED FaddeevaTerms<V> faddeeva_terms(TableOf<V> gaussians, const Complex<V>& z,
                                              int k = 0) {
  const Mask<V> near = is_near(z);
  if (!any(near)) return far_terms(z, k);
  const FaddeevaTerms<V> inner = near_terms(gaussians, z, k);
  if (!any(!near)) return inner;
  const FaddeevaTerms<V> outer = far_terms(z, k);
  return {select(near, inner.s, outer.s), select(near, inner.p, outer.p),
          select(near, inner.one_less_p, outer.one_less_p)};
}

// A function that has `scale`, by which its argument becomes that of w, and `value(table, z)`.
template <class F, bool Near>
struct Within : UsesGaussians {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    const Mask<V> near = is_near(Complex<V>{x, y} * V(F::scale));
    return Near ? near : (!near) & (abs(x) + abs(y) < 0x1p200);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V x, V y) {
    return F::value(table, Complex<V>{x, y});
  }
};

template <class F>
struct ByFaddeeva : ComplexKernel<2, Within<F, true>, Within<F, false>> {};

}  // namespace ndfn::math::complex_erf
