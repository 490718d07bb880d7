// The series and the two continued fractions that give the ratio of a tail to its density. T is V,
// or Dual<V> for a derivative in a shape.
//
// A ratio is evaluated from its last term to its first, which damps rounding errors. So its number
// of terms must be known in advance, and comes from a formula that was fitted to the arguments.
// `scripts/lengths.py incomplete` checks that the truncation error is then under 2^-30 at single
// grade, and 2^-53 at full grade.
#pragma once

#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

// A quotient p / q whose division is put off.
template <class T>
struct Quotient {
  T p;
  T q;
};

// The same quotient, exactly, with |q| from 1 to 2.
template <class T>
NDFN_LANE Quotient<T> normalized(Quotient<T> r) {
  using V = decltype(value_of(r.q));
  constexpr std::uint64_t exponent_field = std::uint64_t{0x7ff} << 52;
  const V scale =
      V::from_bits(typename V::Bits(2 * bits_of_one) - (bits_of(value_of(r.q)) & exponent_field));
  return {r.p * scale, r.q * scale};
}

inline constexpr int stride = 4;  // A matter of speed: lanes are tested once in so many steps.

// Applies r = step(n, r) for n = N, ..., 1 to `start`, where a lane's N is the first multiple of
// the stride above its `terms`. The loop runs as long as the longest lane needs, and a lane is put
// back to `start` until its own N comes, so its neighbours do not change its bits. `terms` is 0 in
// an idle lane.
template <Lanes V, class T, class Step>
NDFN_LANE Quotient<T> recur_down(V terms, Quotient<T> start, Step step) {
  Quotient<T> r = start;
  for (int top = (static_cast<int>(largest(terms)) / stride + 1) * stride; top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    r = {select(waiting, start.p, r.p), select(waiting, start.q, r.q)};
    for (int n = top; n > top - stride; --n) r = step(n, r);
  }
  return r;
}

// The ratio for P(a, x) is r_1 / a, where r_n = 1 + x r_(n+1) / (a + n) (DLMF 8.7.1).
template <Grade G, class T, Lanes V>
NDFN_OUTLINED T series_ratio(const T& a, const V& x, const Mask<V>& active) {
  const V terms = select(active, mul_add(sqrt(x), by_grade<G>(6.3, 8.7), by_grade<G>(5.5, 9)), 0.0);
  // A power of two near 1 / (a + 8) keeps q, the product of the a + n, from overflowing.
  const V scale = reduce_log(value_of(a) + 8.0).scale;
  const T scaled_a = a * scale;
  const V scaled_x = x * scale;
  const auto step = [&](double n, Quotient<T> r) __attribute__((always_inline)) {
    const T q = r.q * mul_add(T(scale), n, scaled_a);
    return Quotient<T>{mul_add(r.p, scaled_x, q), q};
  };
  const auto [p, q] = recur_down(terms, Quotient<T>{T(1.0), T(1.0)}, step);
  return p / (a * q);
}

// The ratio for Q(a, x) at x >= max(a, 1) is r_1 in the even part of Legendre's fraction
// (DLMF 8.9.2), where r_n = 1 / (x - a + 2n - 1 + n (a - n) r_(n+1)).
template <Grade G, class T, Lanes V>
NDFN_OUTLINED T legendre_ratio(const T& a, const V& x, const Mask<V>& active) {
  const V distance = (x - value_of(a)) + 1.0;
  const V growing =
      value_of(a) * sqrt(x) * at_most(distance * by_grade<G>(2.6, 3.4), by_grade<G>(40, 100));
  const V varying_terms = mul_add(distance, by_grade<G>(34, 98), growing) / (distance * x);
  const V terms = select(active, varying_terms + by_grade<G>(3.5, 5.5), 0.0);
  const T x_minus_a = x - a;
  const auto step = [&](double n, Quotient<T> r) __attribute__((always_inline)) {
    return Quotient<T>{r.q, mul_add(x_minus_a + (2 * n - 1), r.q, (a - n) * n * r.p)};
  };
  const auto [p, q] = recur_down(terms, Quotient<T>{T(0.0), T(1.0)}, step);
  return p / q;
}

// The ratio for I_x(a, b), with y = 1 - x and lambda = a y - b x > -1. It is r_0 in the fraction
// that joins the levels of DLMF 8.17.22 in pairs, written with lambda so that it does not cancel:
//
//   1 / r_m = m + s (lambda + 1 + m (1 + y)) + s (a + b + m) x e / (1 + e)
//
// where d = a + 2m + 1, s = (a + m) / d and e = (m + 1) (b - m - 1) x r_(m+1) / d. A level
// multiplies q by about a^2 lambda, which is under 2^121, so a stride of them cannot overflow.
template <Grade G, class T, Lanes V>
NDFN_OUTLINED T fraction_ratio(const T& a, const T& b, const V& x, const V& y, const T& lambda,
                               const Mask<V>& active) {
  const V ay = value_of(a) * y;
  const V bx = value_of(b) * x;
  const V distance = at_least(value_of(lambda), 0) + 1.0;
  const V spread = mul_add(bx, by_grade<G>(2.9, 1.8), distance);
  const V inverse_product = 1.0 / (ay * distance * spread);
  const V inverse_ay = inverse_product * (distance * spread);
  const V root = sqrt(bx);
  // The first part is for x near 1, and the second for large shapes beside the mean. Each has a
  // bound that is closer at a large a.
  const V terms =
      lesser_of(sqrt(value_of(a) * x * distance * inverse_product) * by_grade<G>(5.15, 10.2),
                mul_add(inverse_ay, by_grade<G>(31.5, 95), by_grade<G>(1.5, 0.7))) +
      lesser_of(root * by_grade<G>(2.15, 2.65), mul_add(root * (inverse_product * (ay * spread)),
                                                        by_grade<G>(25, 40), by_grade<G>(2, 2.7))) +
      by_grade<G>(3.3, 6);
  const T lambda_plus_1 = lambda + 1.0;
  const T a_plus_b = a + b;
  const V y_plus_1 = 1.0 + y;
  // With r_(m+1) = p / q, everything is multiplied by d^2 q (1 + e), which leaves no division.
  const auto step = [&](int n, Quotient<T> r) __attribute__((always_inline)) {
    const double m = n - 1;
    const T d = a + (2 * m + 1);
    const T dq_e = (b - (m + 1)) * (x * (m + 1)) * r.p;
    const T dq_e_plus_1 = mul_add(d, r.q, dq_e);
    const T p = d * dq_e_plus_1;
    const T multiple_of_s =
        mul_add(mul_add(T(y_plus_1), m, lambda_plus_1), dq_e_plus_1, (a_plus_b + m) * x * dq_e);
    const Quotient<T> next{p, mul_add(a + m, multiple_of_s, p * m)};
    return n % stride == 1 ? normalized(next) : next;
  };
  const auto [p, q] = recur_down(select(active, terms, 0.0), Quotient<T>{T(0.0), T(1.0)}, step);
  return p / q;
}

}  // namespace ndfn::math::incomplete
