// I and K of an order nu >= 0 at w in the first quadrant, by Debye's expansions (DLMF 10.41.3,
// 10.41.4). With s = sqrt(w^2 + nu^2) they are written in powers of 1 / s, and so hold down to
// the order 0:
//
//   I = e^eta / sqrt(2 pi s) (even + odd),   K = e^-eta sqrt(pi / (2 s)) (even - odd),
//
// where eta = s + nu log(w / (nu + s)). They hold where |s| is large, and |s|^3 is large against
// nu^2.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_bessel {

// I = i e^(w + rest) and K = k e^(-w - rest). Where `lacks_k`, I has the further term
// i e^(i pi nu) K / pi (DLMF 10.34.2), which makes it oscillate.
template <Lanes V>
struct Basis {
  Complex<V> i;
  Complex<V> k;
  TwofoldComplex<V> rest;
  Mask<V> lacks_k;
};

// The coefficients of U_k(p) / p^k in p^2, constant term first, for each k in turn.
Table debye_table();

struct UsesDebye {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return debye_table();
  }
};

// The k-th term is about Gamma(k) / (2 pi (2 d)^k), where d is `debye_distance`.
template <Lanes V>
inline constexpr int debye_terms = is_long<V> ? 24 : 16;
inline constexpr int short_debye_terms = 6;

// About the least that |eta - eta(i nu)| can be for this |s|. That is |s| - nu atan(|s| / nu),
// above the turning point, or |s| itself at a small w.
template <Lanes V>
NDFN_LANE V debye_distance(V nu, Complex<V> w) {
  const V squared =
      sqrt(norm(Complex<V>{mul_add(nu - w.im, nu + w.im, w.re * w.re), 2.0 * w.re * w.im}));
  const V s = sqrt(squared);
  return select(norm(w) < 0.09 * nu * nu, s,
                s * squared / mul_add(nu, mul_add(nu, 3.0, s), squared + 0x1p-300));
}

template <Lanes V>
NDFN_LANE Mask<V> suits_debye(V nu, Complex<V> w) {
  return debye_distance(nu, w) >= (is_long<V> ? 30.0 : 24.0);
}

// {even, odd}.
template <Lanes V>
NDFN_LANE Pair<Complex<V>> debye_sums(TableOf<V> table, V nu, Complex<V> inverse,
                                      Mask<V> is_short) {
  const Complex<V> q = inverse * inverse;
  const Complex<V> p_squared = q * (nu * nu);
  const auto polynomial = [&](int k) __attribute__((always_inline)) {
    TableOf<V> c = table + k * (k + 1) / 2;
    Complex<V> sum{c[k], 0.0};
    for (int j = k - 1; j >= 0; --j) sum = mul_add(sum, p_squared, V(c[j]));
    return sum;
  };
  const Complex<V> zero{0.0, 0.0};
  Complex<V> even = zero;
  Complex<V> odd = zero;
  for (int k = (any(!is_short) ? debye_terms<V> : short_debye_terms) - 2; k >= 0; k -= 2) {
    even = mul_add(even, q, polynomial(k));
    odd = mul_add(odd, q, polynomial(k + 1));
    if (k != short_debye_terms) continue;
    even = select(is_short, zero, even);
    odd = select(is_short, zero, odd);
  }
  return {even, odd * inverse};
}

// Above w = i nu, I has its second term. Where that line is crossed, the term is under 1e-14.
template <Lanes V>
NDFN_OUTLINED Basis<V> debye_basis(TableOf<V> table, const V& nu, const Complex<V>& w) {
  const Twofold<V> real = Twofold<V>(exact_sum(nu, -w.im)) * Twofold<V>(exact_sum(nu, w.im)) +
                          twofold_product(w.re, w.re);
  const TwofoldComplex<V> s =
      twofold_sqrt(TwofoldComplex<V>{real, twofold_product(w.re, w.im + w.im)});
  const TwofoldComplex<V> exact = twofold(w);
  TwofoldComplex<V> rest = s - exact;
  // At the sizes that only the careful path takes, that difference would lose its digits.
  if constexpr (is_long<V>) rest = reciprocal(s + exact) * twofold_product(nu, nu);
  rest = rest + twofold_log(exact / (s + Twofold<V>(nu))) * Twofold<V>(nu);

  const Complex<V> inverse = reciprocal(leading(s));
  const auto [even, odd] =
      debye_sums(table, nu, inverse, debye_distance(nu, w) > (is_long<V> ? 2000.0 : 400.0));
  const Complex<V> root = complex_sqrt(inverse * (0.5 * NDFN_CONSTANT(inverse_pi).high));
  return {root * (even + odd), root * (even - odd) * pi_of<V>(), rest, w.im > nu};
}

}  // namespace ndfn::math::complex_bessel
