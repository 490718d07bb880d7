// J_n and Y_n for whole n.
//
//   n < 16 and 1/16 <= |x| < 64   a table of polynomials
//   Y_n, and J_n with |x| >= n    upward recurrence from orders 0 and 1 (DLMF 10.6.1)
//   J_n with |x| < n              downward recurrence (Miller's method, DLMF 3.6(iii))
//   n > 127, and overflow         kernel_any_order.hpp
#pragma once

#include "math/families/bessel/kernel_order01.hpp"

namespace ndfn::math::bessel {

// Beyond this order, a recurrence takes longer than Debye's expansions. It is one less than a power
// of two, so that it serves as a mask.
inline constexpr std::uint64_t order_limit = 127;

// n where that is whole and within the limit, and otherwise some other order that is.
template <std::uint64_t Limit = order_limit, Lanes V>
NDFN_LANE V safe_order(V n) {
  const auto low_bits = bits_of(n + rounding_shift) & Limit;
  return V::from_bits(low_bits | bits_of(V(rounding_shift))) - rounding_shift;
}

// The factor 2 k / x of the recurrence.
template <Grade G, Lanes V>
struct WholeFactor {
  V two_over_x;

  // The second form shares its division with the starting values.
  NDFN_LANE explicit WholeFactor(V x)
      : two_over_x(G == Grade::full ? 2.0 / x : (two_over_pi / x) * (2 / two_over_pi)) {}
  NDFN_LANE V operator()(V k) const { return k * two_over_x; }
};

// C_order from C_0 and C_1, by C_(k + 1) = factor(k) C_k - C_(k - 1) (DLMF 10.6.1). Lanes arrive
// grouped by order, so most steps are common to all lanes.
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

// The same with its floor. The two starting errors add in quadrature, and grow with the modulus, by
// at most 1.13 n^(1/6). The line 1.9 + 0.05 n lies above sqrt(2) times that.
template <Kind K, Lanes V, class Factor>
NDFN_LANE Estimate<V> upward_estimate(V order, const Factor& factor, const FirstTwo<V>& start) {
  const V value = recur_up(order, factor, start.zeroth, start.first);
  // Unfused, a step's product can overflow although its difference would not.
  return {K == Kind::j || V::fused ? value : decline_infinite(value),
          start.floor * mul_add(order, 0.05, 1.9)};
}

// The even order at which a downward recurrence starts, for orders up to n >= x. The depth beyond n
// is a sqrt(x) + b, which keeps the truncation error under 2^-56 at full grade and 2^-30 at single
// (`scripts/lengths.py bessel`).
template <Grade G, Lanes V>
NDFN_LANE V downward_start(V n, V x) {
  const V root_x = sqrt(select(x < n, x, n));
  const V depth = G == Grade::full ? mul_add(root_x, 5.5, 11.0) : mul_add(root_x, 3.4, 7.5);
  return 2.0 * rint(0.5 * (n + depth));
}

// The value there. It leaves room to grow by 2^1923, and a lane that overflows is declined.
inline constexpr double downward_seed = 0x1p-900;

// J_n for 0 < x < n, by f_(k - 1) = (2 k / x) f_k - f_(k + 1). The f_k are a multiple of the J_k,
// so J_n = f_n / (f_0 + 2 f_2 + 2 f_4 + ...) (DLMF 10.12.4). A lane stays 0 until its own start.
template <Grade G, Lanes V>
NDFN_LANE V recur_down(V n, V x) {
  const V start = downward_start<G>(n, x);
  const V two_over_x = 2.0 / x;

  V f_even = 0.0;
  V f_odd = 0.0;
  V sum = 0.0;
  V f_n = 0.0;
  for (double k = largest(start); k > 0; k -= 2) {
    f_even = select(start == k, V(downward_seed), f_even);
    sum = sum + f_even;
    f_odd = mul_sub(k * two_over_x, f_even, f_odd);
    f_n = select(n == k, f_even, select(n == k - 1, f_odd, f_n));
    f_even = mul_sub((k - 1) * two_over_x, f_odd, f_even);
  }
  return f_n / decline_infinite(mul_add(sum, 2.0, f_even));
}

// The value times (-1)^n where x is negative, as in J_n(-x) = (-1)^n J_n(x).
template <Lanes V>
NDFN_LANE V with_parity(V value, V n, V x) {
  return negate_if_odd(value, bits_of(n + rounding_shift) & (bits_of(x) >> 63));
}

// The recurrence is stable for Y everywhere, and for J while n <= |x|. Order 1 takes no step.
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
    const V abs_x = folded<K>(x);
    const V order = select(covers(n, x), n, V(0.0));
    const auto start = Far ? far_pair<K, G>(abs_x) : near_pair<K, G>(abs_x);
    const auto [value, floor] = upward_estimate<K>(order, WholeFactor<G, V>(abs_x), start);
    return {K == Kind::j ? with_parity(value, order, x) : value, floor};
  }
};

struct Downward {
  static constexpr int sort_by = 0;

  // For |x| <= 2^-500 the recurrence would be sure to overflow.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (abs(x) < n) & (abs(x) > 0x1p-500) & (safe_order(n) == n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const V order = select(covers(n, x), n, V(0.0));
    return with_parity(recur_down<G>(order, abs(x)), order, x);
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
    const auto order = tabled_order(n);
    const auto [value, floor] = look_up<G>(table, order, folded<K>(x));
    return {K == Kind::j ? with_parity(value, n, x) : value, floor};
  }
};

}  // namespace ndfn::math::bessel
