// J_n and Y_n for whole n.
//
//   n < 16 and 1/16 <= |x| < 64   a table of polynomials
//   Y_n, and J_n with |x| >= n    upward recurrence from orders 0 and 1 (DLMF 10.6.1)
//   J_n with |x| < n              downward recurrence (Miller's method, DLMF 3.6(iii))
//   n > 1023, and overflow        the careful path
#pragma once

#include "math/families/bessel/kernel_order01.hpp"

namespace ndfn::math::bessel {

// Each step can add half an ULP of error, and costs the lanes beside it time.
inline constexpr std::uint64_t order_limit = 1023;

// n where that is whole and within the limit, and otherwise some other order that is.
template <std::uint64_t Limit = order_limit, Lanes V>
NDFN_LANE V safe_order(V n) {
  const auto low_bits = bits_of(n + rounding_shift) & Limit;
  return V::from_bits(low_bits | bits_of(V(rounding_shift))) - rounding_shift;
}

// The recurrence's factor 2 k / x.
template <Grade G, Lanes V>
struct WholeFactor {
  V t;

  // The second form shares its division with the starting values.
  NDFN_LANE explicit WholeFactor(V x)
      : t(G == Grade::full ? 2.0 / x : (two_over_pi / x) * (2 / two_over_pi)) {}
  NDFN_LANE V operator()(V k) const { return k * t; }
};

// From the lowest two orders to the one that is `order` above the first. Lanes arrive grouped by
// order, so most steps are common to all lanes.
template <Lanes V, class Factor>
NDFN_LANE V recur_up(V order, const Factor& factor, V zeroth, V first) {
  const auto lowest = static_cast<int>(smallest(order));
  V current = zeroth;
  V next = first;
  V k = 0.0;  // the order of `current`
  const auto two_steps = [&]() __attribute__((always_inline)) {
    current = mul_sub(factor(k + 1.0), next, current);
    k = k + 2.0;
    next = mul_sub(factor(k), current, next);
  };
  for (int i = lowest / 2; i > 0; --i) two_steps();
  V result = select(order == k, current, next);
  while (any(order >= k + 2.0)) {
    two_steps();
    result = select(order == k, current, select(order > k, next, result));
  }
  return result;
}

// The two starting errors arrive in quadrature, and grow with the amplitude, at most as 1.13
// n^(1/6).
template <Kind K, Lanes V, class Factor>
NDFN_LANE Estimate<V> raised(V order, const Factor& factor, const FirstTwo<V>& start) {
  const V value = recur_up(order, factor, start.zeroth, start.first);
  // Unfused, a step's product can overflow although its difference would not.
  return {K == Kind::j || V::fused ? value : decline_infinite(value),
          start.floor * mul_add(order, 0.05, 1.9)};
}

// An even order, far enough above `top` >= x that J(x) is under 2^-56 there at full grade and 2^-30
// at single.
template <Grade G, Lanes V>
NDFN_LANE V downward_start(V top, V x) {
  const V reach = sqrt(select(x < top, x, top));
  const V depth = G == Grade::full ? mul_add(reach, 5.5, 11.0) : mul_add(reach, 3.4, 7.5);
  return 2.0 * rint(0.5 * (top + depth));
}

// J_n for 0 < x < n, scaled so that J_0 + 2 J_2 + 2 J_4 + ... = 1 (DLMF 10.12.4).
template <Grade G, Lanes V>
NDFN_LANE V recur_down(V order, V x) {
  const V start = downward_start<G>(order, x);
  const V t = 2.0 / x;

  V even = 0.0;
  V odd = 0.0;
  V sum = 0.0;
  V wanted = 0.0;
  for (double k = largest(start); k > 0; k -= 2) {
    even = select(start == k, V(0x1p-900), even);
    sum = sum + even;
    odd = mul_sub(k * t, even, odd);
    wanted = select(order == k, even, select(order == k - 1, odd, wanted));
    even = mul_sub((k - 1) * t, odd, even);
  }
  return wanted / decline_infinite(mul_add(sum, 2.0, even));
}

// J_n(-x) = (-1)^n J_n(x).
template <Lanes V>
NDFN_LANE V reflect_j(V value, V order, V x) {
  return negate_if_odd(value, bits_of(order + rounding_shift) & (bits_of(x) >> 63));
}

template <Kind K, bool Far>
struct Upward {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    const auto in_range = FixedOrder<K, 0, Far>::covers(x) & (safe_order(n) == n);
    if constexpr (K == Kind::y) return in_range;
    return in_range & ((abs(x) >= n) | (n == 1.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const V size = folded<K>(x);
    const V order = safe_order(n);
    const auto start = Far ? far_pair<K, G>(size) : near_pair<K, G>(size);
    const auto [value, floor] = raised<K>(order, WholeFactor<G, V>(size), start);
    return {K == Kind::j ? reflect_j(value, order, x) : value, floor};
  }
};

struct Downward {
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (abs(x) < n) & (abs(x) > 0x1p-500) & (safe_order(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const V order = safe_order(n);
    return reflect_j(recur_down<G>(order, abs(x)), order, x);
  }
};

template <Kind K>
struct TabledOrders : Tabled<K> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_tabled(folded<K>(x)) & (safe_order<tabled_orders - 1>(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V n, V x) {
    const auto order = bits_of(n + rounding_shift) & (tabled_orders - 1);
    const auto [value, floor] = look_up<G>(table, order, folded<K>(x));
    return {K == Kind::j ? reflect_j(value, n, x) : value, floor};
  }
};

struct Jn
    : Kernel<2, TabledOrders<Kind::j>, Upward<Kind::j, true>, Upward<Kind::j, false>, Downward> {};
struct Yn : Kernel<2, TabledOrders<Kind::y>, Upward<Kind::y, true>, Upward<Kind::y, false>> {};

}  // namespace ndfn::math::bessel
