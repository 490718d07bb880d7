// The loop of the quick regions: a recurrence in the degree, from 0 up to 6000.
// No step divides. Its denominator goes into a scale, which is divided out at the end.
#pragma once

#include "math/kernel/kernel.hpp"

namespace ndfn::math::polynomials {

// Up to this degree, the rounding errors of plain doubles stay under a quarter of the bound.
inline constexpr int kernel_degree_limit = 6000;

// n, if it is a whole number from 0 to Limit. Any other n gives a lower degree or 0, so that a lane
// which is not covered cannot prolong a loop.
template <int Limit = kernel_degree_limit, Lanes V>
NDFN_LANE V safe_degree(V n) {
  return select(n <= double{Limit}, floor(at_least(n, 0.0)), V(0.0));
}

template <Lanes V>
NDFN_LANE Mask<V> suits_recurrence(V n, V x) {
  return (safe_degree(n) == n) & (abs(x) < infinity);
}

// An exponent of the weight function. The polynomials are orthogonal for one above -1, and the
// upper limit enters the bound on the scale in recur_up.
template <Lanes V>
NDFN_LANE Mask<V> suits_exponent(V alpha) {
  return (alpha > -1.0) & (alpha <= 256.0);
}

struct RecursByDegree {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_recurrence(n, x);
  }
};

// A coefficient such as k + alpha would be rounded the same way at step after step, and those
// errors add up. So the full grade keeps a high part, a multiple of 2^-16 whose sums and
// products are exact.
template <Grade G, Lanes V>
struct Coefficient {
  V high;
  V low;

  static NDFN_LANE Coefficient of(V a) {
    if constexpr (G == Grade::single) return {a, 0.0};
    const V coarse = (a + 0x1.8p36) - 0x1.8p36;
    return {coarse, a - coarse};
  }
  friend NDFN_LANE Coefficient operator+(Coefficient a, Coefficient b) {
    return {a.high + b.high, a.low + b.low};
  }
  friend NDFN_LANE Coefficient operator+(Coefficient a, double k) { return {a.high + k, a.low}; }
  friend NDFN_LANE V operator*(Coefficient a, V b) {
    return G == Grade::single ? a.high * b : mul_add(a.high, b, a.low * b);
  }
  friend NDFN_LANE Coefficient operator*(Coefficient a, Coefficient b) {
    return {a.high * b.high, mul_add(a.low, b.high + b.low, a.high * b.low)};
  }
  NDFN_LANE Coefficient times(double k) const { return {high * k, low * k}; }

  // a p + b q.
  friend NDFN_LANE V combination(Coefficient a, V p, Coefficient b, V q) {
    if constexpr (G == Grade::single) return mul_add(a.high, p, b.high * q);
    return mul_add(a.high, p, mul_add(b.high, q, mul_add(a.low, p, b.low * q)));
  }
};

// The two terms of a recurrence at some degree. The polynomial is p / scale. The second term q is
// not small where p is, and so measures the amplitude there.
template <Lanes V>
struct RecurrenceState {
  V p;
  V q;
  V scale;
};

// Whether the steps change the scale.
enum class Scaling { none, factorial };

// The polynomial of degree n, from p = 1 and q = q0 at degree 0. step(k, state) takes degree k to
// k + 1. Lanes arrive grouped by degree, so most steps are common to all of them.
template <Scaling S, Lanes V, class Step>
NDFN_LANE Estimate<V> recur_up(V n, V q0, Step step) {
  const V degree = safe_degree(n);
  RecurrenceState<V> state{1.0, q0, 1.0};
  RecurrenceState<V> kept = state;
  const auto lowest = static_cast<int>(smallest(degree));
  const auto highest = static_cast<int>(largest(degree));
  for (int k = 0; k < highest; ++k) {
    // A step multiplies the scale by under 2^26, so 32 of them cannot make it overflow.
    if (S == Scaling::factorial && k % 32 == 31) {
      state = {state.p / state.scale, state.q / state.scale, 1.0};
    }
    state = step(k, state);
    if (k + 1 < lowest) continue;
    const Mask<V> arrived = degree == k + 1.0;
    kept = {select(arrived, state.p, kept.p), select(arrived, state.q, kept.q),
            select(arrived, state.scale, kept.scale)};
  }
  const V value = S == Scaling::factorial ? kept.p / kept.scale : kept.p;
  const V amplitude = abs(S == Scaling::factorial ? kept.q / kept.scale : kept.q);
  // An estimate of the rounding error, in units of 2^-53 times the amplitude: 4 n^2 for the steps,
  // and a constant for the cancellation at large parameters. It is not a proved bound.
  const V error = mul_add(4.0 * degree, degree, 8192.0);
  return {decline_infinite(value), amplitude * (error * floor_of(0x1p-53))};
}

// In a three-term recurrence without a constant term, the odd polynomials and their errors are
// multiples of x. Near 0 such a one is about `p_over_q` times q, so its floor may fall in
// proportion. The factor of 32 is a margin for the next zero.
template <Lanes V>
NDFN_LANE Estimate<V> with_parity(Estimate<V> a, V p_over_q) {
  return {a.value, a.floor * at_most(32.0 * abs(p_over_q), 1.0)};
}

// Where q is a polynomial with a higher parameter, it is not under the amplitude, and the error
// grows only as n. From degree 64 on, this factor turns the floor's 4 n^2 into 256 n.
template <Lanes V>
NDFN_LANE V linear_floor(V n) {
  return at_most(64.0 / n, 1.0);
}

// The value at x of a polynomial with the parity of n, from that at |x|.
template <Lanes V>
NDFN_LANE Estimate<V> reflected(Estimate<V> at_size, V n, V x) {
  const V mirrored = negate_if_odd(at_size.value, bits_of(n + rounding_shift));
  return {select(x < 0.0, mirrored, at_size.value), at_size.floor};
}

template <Lanes V>
NDFN_LANE Estimate<V> times(V factor, Estimate<V> a) {
  return {decline_infinite(factor * a.value), abs(factor) * a.floor};
}

// A derivative is a multiple of a polynomial of this degree, and the multiple is 0 at n = 0.
template <Lanes V>
NDFN_LANE V degree_below(V n) {
  return abs(n - 1.0);
}

// The derivative at degree n, which is `factor` times a polynomial of degree_below(n).
template <Lanes V>
NDFN_LANE Estimate<V> as_derivative(V n, V factor, Estimate<V> lowered) {
  const Estimate<V> derivative = times(factor, lowered);
  return {select(n == 0.0, V(0.0), derivative.value), select(n == 0.0, V(0.0), derivative.floor)};
}

}  // namespace ndfn::math::polynomials
