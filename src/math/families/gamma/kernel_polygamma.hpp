// polygamma(n, x) = (-1)^(n + 1) n! zeta(n + 1, x) (DLMF 25.11.12).
//
//   1 <= n <= 14 and 2^-60 <= x <= 2^60   the sum of zeta/power_sum.hpp
//   the same for -x                       three such sums
//   n = 0                                 digamma
//   n < 2^16 and any other x              zeta/kernel_scaled_sum.hpp
//
// The bound on n keeps s = n + 1 to four bits, and those on x keep x^s between 2^-900 and 2^900.
#pragma once

#include "math/families/gamma/kernel_factorial.hpp"
#include "math/families/gamma/kernel_logarithm.hpp"
#include "math/families/zeta/kernel_scaled_sum.hpp"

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

// n!, for a whole n up to Highest. A larger n counts as 1, so that it does not lengthen the loop.
template <int Highest, Lanes V>
NDFN_LANE V small_factorial(V any_n) {
  const V n = select(any_n <= V(Highest), any_n, V(1.0));
  V factorial = 1.0;
  for (int k = 2; any(n >= V(k)); ++k) factorial = select(n >= V(k), factorial * V(k), factorial);
  return factorial;
}

struct SummedPolygamma : zeta::UsesBernoulliNumbers {
  static constexpr int highest_order = 14;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n == rint(n)) & (n >= 1.0) & (n <= V(highest_order)) & (x >= 0x1p-60) & (x <= 0x1p60);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    const V factorial = small_factorial<highest_order>(n);
    const V s = n + 1.0;
    const WholeInversePower<V> power{bits_of(s + rounding_shift)};
    return negate_if_odd(factorial * zeta::power_sum<G>(table, s, x, power), power.s);
  }
};

struct ReflectedPolygamma : SummedPolygamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return SummedPolygamma::covers(n, -x) & (x > floor(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    const V s = n + 1.0;
    const WholeInversePower<V> power{bits_of(s + rounding_shift)};
    const zeta::Reflection<V> parts(s, x);
    V sums[] = {parts.f, parts.g, 1.0 - x};
    for (V& sum : sums) sum = zeta::power_sum<G>(table, s, sum, power);
    const V sum = parts.combined(s, sums[0], sums[1], sums[2]);
    return negate_if_odd(small_factorial<highest_order>(n) * sum, power.s);
  }
};

// The bound on |x| keeps 1 / x finite.
struct OrderZero : UsesPieces<DigammaPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n == 0.0) & (abs(x) > 0x1p-1000) & (x < infinity) & !is_negative_whole(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V /*n*/, V x) {
    const V at_size = positive_digamma(table, abs(x));
    if (!any(x < 0.0)) return {at_size, 0.0};
    const Estimate<V> reflected = reflect_digamma<G>(x, at_size);
    return {select(x < 0.0, reflected.value, at_size), select(x < 0.0, reflected.floor, V(0.0))};
  }
};

// From 24 on, n! comes from Stirling's series. Its logarithm cancels against that of the power, and
// the bound on n keeps what is left within 2^-43.
struct ScaledPolygamma : zeta::UsesBernoulliNumbers {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n == rint(n)) & (n < 0x1p16) & zeta::suits_scaled_sum(n + 1.0, x) &
           !is_negative_whole(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    const Mask<V> is_high = n > 23.0;
    const V factor = select(is_high, sqrt(2 * constants::pi_high * n), small_factorial<23>(n));
    const Extended<V> log_scale = select_extended(is_high, stirling_exponent<G>(n), {0.0, 0.0});
    const V s = n + 1.0;
    return zeta::scaled_hurwitz_zeta(table, covers(n, x), s, x,
                                     negate_if_odd(factor, bits_of(s + rounding_shift)), log_scale);
  }
};

struct Polygamma : Kernel<2, SummedPolygamma, AtFullGrade<ReflectedPolygamma>,
                          AtFullGrade<OrderZero>, AtFullGrade<ScaledPolygamma>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    const Mask<V> is_even = 0.5 * n == rint(0.5 * n);
    const V at_even_pole = select(x == 0.0, -copysign(V(infinity), x), V(not_a_number));
    return Edges<V>()
        .at((x <= 0.0) & (x == rint(x)), select(is_even, at_even_pole, V(infinity)))
        .at(x == infinity, select(n == 0.0, x, select(is_even, V(-0.0), V(0.0))))
        .undefined((x == -infinity) | !is_count(n));
  }
};

}  // namespace ndfn::math::gamma
