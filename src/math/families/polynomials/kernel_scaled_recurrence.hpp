// The recurrences in the degree at any parameters, up to n = 20,000. They carry a power of two
// apart, so that only the result can overflow. They may be unstable: compensated numbers show
// where, and such a lane is declined.
#pragma once

#include "math/families/polynomials/kernel_compensated.hpp"

namespace ndfn::math::polynomials {

// An element may take 10 ms, and a lone one pays for a whole vector: up to half that at this
// degree.
inline constexpr double highest_recurred = 20'000;

template <Lanes V>
NDFN_LANE Mask<V> is_recurred(V n) {
  return is_count(n) & (n <= highest_recurred);
}

// These two bound the growth in 8 steps, and keep the errors of tiny terms from underflowing.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate_variable(V x) {
  return (abs(x) <= 0x1p110) & ((abs(x) >= 0x1p-600) | (x == 0.0));
}

template <Lanes V>
NDFN_LANE Mask<V> is_moderate_parameter(V alpha) {
  return (abs(alpha) <= 0x1p40) & ((abs(alpha) >= 0x1p-60) | (alpha == 0.0));
}

// At a negative whole or half parameter, terms can cancel so far that value and error are both left
// 0, which would hide an instability. Moving a few ULP from the value into the error shows it.
template <Lanes V>
NDFN_LANE Compensated<V> dithered(V parameter) {
  const V moved = select(parameter <= -0.5, parameter * (1 + 0x1p-48), parameter);
  return Compensated<V>(moved, parameter - moved);
}

// A polynomial is p 2^exponent, and the recurrence's other term q 2^exponent.
template <class T, Lanes V>
struct ScaledTerms {
  T p;
  T q;
  V exponent;

  // With |p| + |q| near 1, or NaN once the errors reach 2^-8 of the values.
  [[nodiscard]] NDFN_LANE ScaledTerms normalised() const {
    const Pair<V> of_p = sizes_of(p);
    const Pair<V> of_q = sizes_of(q);
    const V size = of_p.first + of_q.first;
    const ReducedLog<V> reduced = reduce_log(size);
    const Mask<V> is_sound = (of_p.second + of_q.second < size * 0x1p-8) & (size < 0x1p1000);
    const V scale = select(is_sound, reduced.scale, V(not_a_number));
    return {scaled_by(p, scale), scaled_by(q, scale), exponent + reduced.e};
  }
};

// a 2^exponent, for 2^-900 < |a| < 2^900.
template <Lanes V>
NDFN_LANE V times_power_of_two(V a, V exponent) {
  return scale_in_two_steps(a, at_least(at_most(exponent, 2000), -2000) + exponent_shift);
}

// The same, if a can be trusted. The error's own error is 2^-53 of it, times what the steps magnify
// that by; the margin allows 2^27 for this and for an error that is small by chance. A zero may be
// left by cancellation, so it is trusted only where `may_vanish`.
template <Lanes V>
NDFN_LANE V if_stable(Compensated<V> a, V exponent, Mask<V> may_vanish) {
  const V sum = a.sum() + 0.0;
  const Mask<V> is_stable = (abs(a.error) < abs(sum) * 0x1p-16) | (may_vanish & (sum == 0.0));
  return select(is_stable, times_power_of_two(sum, exponent), V(not_a_number));
}

template <Lanes V>
NDFN_LANE V if_stable(Compensated<V> a, V exponent) {
  return if_stable(a, exponent, V(0.0) < 0.0);
}

// The terms at degree n, where step(k, p, q) takes them from degree k to k + 1.
template <class T, Lanes V, class Step>
NDFN_LANE ScaledTerms<T, V> recur_scaled(V n, T p0, T q0, Step step) {
  const V degree = select(is_recurred(n), n, V(0.0));
  ScaledTerms<T, V> at{p0, q0, 0.0};
  ScaledTerms<T, V> kept = at;
  const auto lowest = static_cast<int>(smallest(degree));
  const auto highest = static_cast<int>(largest(degree));
  for (int k = 0; k < highest; ++k) {
    if (k % 8 == 7) at = at.normalised();
    step(static_cast<double>(k), at.p, at.q);
    if (k + 1 < lowest) continue;
    const Mask<V> arrived = degree == k + 1.0;
    if (!any(arrived)) continue;
    kept = {select(arrived, at.p, kept.p), select(arrived, at.q, kept.q),
            select(arrived, at.exponent, kept.exponent)};
  }
  return kept.normalised();
}

// (k + 1) C_(k+1) = 2 (k + alpha) x C_k - (k - 1 + 2 alpha) C_(k-1) (DLMF 18.9.1). q is C_(n-1).
template <class T, Lanes V>
NDFN_OUTLINED ScaledTerms<T, V> gegenbauer_terms(V n, T alpha, V x) {
  const T twice_alpha = scaled_by(alpha, V(2.0));
  const auto step = [&](double k, T& p, T& q) __attribute__((always_inline)) {
    const T next = divided(plus(twice_alpha, 2 * k) * x * p - plus(twice_alpha, k - 1) * q, k + 1);
    q = p;
    p = next;
  };
  return recur_scaled(n, constant_like(alpha, 1), constant_like(alpha, 0), step);
}

// p_(k+1) = A x p_k - A k p_(k-1), where A is 2 for H_n and 1 for He_n (DLMF 18.9.1).
template <Lanes V>
NDFN_OUTLINED ScaledTerms<Compensated<V>, V> hermite_terms(V n, double a, V x) {
  using C = Compensated<V>;
  const V ax = a * x;
  const auto step = [&](double k, C& p, C& q) __attribute__((always_inline)) {
    const C next = p * ax - q * V(a * k);
    q = p;
    p = next;
  };
  return recur_scaled(n, C(1.0), C(0.0), step);
}

// With p = L^(alpha) and q = L^(alpha + 1) (DLMF 18.9.13 and 18.9.14),
//
//   (k + 1) p_(k+1) = (alpha + k + 1) p_k - x q_k,   q_(k+1) = q_k + p_(k+1)
template <class T, Lanes V>
NDFN_OUTLINED ScaledTerms<T, V> laguerre_terms(V n, T alpha, V x) {
  const auto step = [&](double k, T& p, T& q) __attribute__((always_inline)) {
    p = divided(plus(alpha, k + 1) * p - q * x, k + 1);
    q = q + p;
  };
  return recur_scaled(n, constant_like(alpha, 1), constant_like(alpha, 1), step);
}

// With p = P^(alpha, beta), q = P^(alpha + 1, beta), s = alpha + beta + 2 and z = (1 - x) / 2
// (DLMF 18.9.5 and 18.9.6),
//
//   (k + 1) p_(k+1) = (alpha + k + 1) p_k - (s + 2k) z q_k
//   (s + k) q_(k+1) = (s + 2k + 1) p_(k+1) + (beta + k + 1) q_k
//
// A negative x exchanges alpha and beta. Z is the type for z.
template <class Z, class T, Lanes V>
NDFN_OUTLINED ScaledTerms<T, V> jacobi_terms(V n, T first, T second, V x) {
  const T alpha = select(x < 0.0, second, first);
  const T beta = select(x < 0.0, first, second);
  const T sum = alpha + beta;
  const Z z = Z(-0.5 * abs(x)) + V(0.5);
  const auto step = [&](double k, T& p, T& q) __attribute__((always_inline)) {
    p = divided(plus(alpha, k + 1) * p - plus(sum, 2 * k + 2) * z * q, k + 1);
    q = (plus(sum, 2 * k + 3) * p + plus(beta, k + 1) * q) / plus(sum, k + 2);
  };
  const V sign = select(x < 0.0, negate_if_odd(V(1.0), bits_of(n + rounding_shift)), V(1.0));
  const T start = scaled_by(constant_like(alpha, 1), sign);
  return recur_scaled(n, start, start, step);
}

}  // namespace ndfn::math::polynomials
