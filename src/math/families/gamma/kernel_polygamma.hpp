// polygamma(n, x) = (-1)^(n + 1) n! zeta(n + 1, x) (DLMF 25.11.12).
//
//   1 <= n <= 14 and 2^-60 <= x <= 2^60   the sum of zeta/power_sum.hpp
//
// The bound on n keeps s = n + 1 to four bits, and those on x keep x^s between 2^-900 and 2^900.
#pragma once

#include "math/families/zeta/power_sum.hpp"

namespace ndfn::math::gamma {

// base^-s by repeated squaring, for a whole s under 16.
template <Lanes V>
struct WholeInversePower {
  typename V::Bits s;

  NDFN_LANE V operator()(V base) const {
    V power = select(has_odd_bits<V>(s), base, V(1.0));
    base = base * base;
    power = select(has_odd_bits<V>(s >> 1), power * base, power);
    base = base * base;
    power = select(has_odd_bits<V>(s >> 2), power * base, power);
    return 1.0 / select(has_odd_bits<V>(s >> 3), power * (base * base), power);
  }
};

struct SummedPolygamma : zeta::UsesBernoulliNumbers {
  static constexpr int highest_order = 14;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n == rint(n)) & (n >= 1.0) & (n <= V(highest_order)) & (x >= 0x1p-60) & (x <= 0x1p60);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    V factorial = 1.0;
    for (int k = 2; k <= highest_order && any(n >= V(k)); ++k) {
      factorial = select(n >= V(k), factorial * V(k), factorial);
    }
    const V s = n + 1.0;
    const WholeInversePower<V> power{bits_of(s + rounding_shift)};
    return negate_if_odd(factorial * zeta::power_sum<G>(table, s, x, power), power.s);
  }
};

struct Polygamma : Kernel<2, SummedPolygamma> {};

}  // namespace ndfn::math::gamma
