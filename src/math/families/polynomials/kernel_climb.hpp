// The loop that the family's kernels share: a recurrence in the degree, from 0 up to 1023.
// No step divides. Its denominator goes into a scale, which is divided out at the end.
#pragma once

#include <cstdint>

#include "math/kernel/kernel.hpp"

namespace ndfn::math::polynomials {

inline constexpr std::uint64_t kernel_degree_limit = 1023;

// n where that is whole and from 0 to Limit, and otherwise some other degree that is.
template <std::uint64_t Limit = kernel_degree_limit, Lanes V>
NDFN_LANE V safe_degree(V n) {
  const auto low_bits = bits_of(n + rounding_shift) & Limit;
  return V::from_bits(low_bits | bits_of(V(rounding_shift))) - rounding_shift;
}

template <Lanes V>
NDFN_LANE Mask<V> suits_climb(V n, V x) {
  return (safe_degree(n) == n) & (abs(x) < infinity);
}

template <Lanes V>
NDFN_LANE Mask<V> suits_exponent(V alpha) {
  return (alpha > -1.0) & (alpha <= 256.0);
}

struct ClimbsByDegree {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_climb(n, x);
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

// The polynomial is value / scale. `other` is the recurrence's second term, which is not small
// where the value is, and so measures the amplitude there.
template <Lanes V>
struct Rung {
  V value;
  V other;
  V scale;
};

// Whether the steps change the scale.
enum class Scaling { none, factorial };

// step(k, rung) gives the rung of degree k + 1. Lanes arrive grouped by degree, so most steps are
// common to all of them.
template <Scaling S, Lanes V, class Step>
NDFN_LANE Estimate<V> climb(V n, V first_other, Step step) {
  const V degree = safe_degree(n);
  Rung<V> rung{1.0, first_other, 1.0};
  Rung<V> kept = rung;
  const auto lowest = static_cast<int>(smallest(degree));
  const auto highest = static_cast<int>(largest(degree));
  for (int k = 0; k < highest; ++k) {
    if (S == Scaling::factorial && k % 32 == 31) {
      rung = {rung.value / rung.scale, rung.other / rung.scale, 1.0};
    }
    rung = step(k, rung);
    if (k + 1 < lowest) continue;
    const Mask<V> arrived = degree == k + 1.0;
    kept = {select(arrived, rung.value, kept.value), select(arrived, rung.other, kept.other),
            select(arrived, rung.scale, kept.scale)};
  }
  const V value = S == Scaling::factorial ? kept.value / kept.scale : kept.value;
  const V size = abs(S == Scaling::factorial ? kept.other / kept.scale : kept.other);
  // In units of 2^-53 size: the degree's share, and that of the cancellation at large parameters.
  const V error = mul_add(4.0 * degree, degree, 8192.0);
  return {decline_infinite(value), size * (error * floor_of(0x1p-53))};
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

template <Lanes V>
NDFN_LANE Estimate<V> as_derivative(V n, V factor, Estimate<V> below) {
  const Estimate<V> derivative = times(factor, below);
  return {select(n == 0.0, V(0.0), derivative.value), select(n == 0.0, V(0.0), derivative.floor)};
}

}  // namespace ndfn::math::polynomials
