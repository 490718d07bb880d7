// Hypergeometric series, whose terms start at 1 and have the ratios
//
//   z (a + n) (b + n) / ((c + n) (d + n))
//
// with `Above` of the factors in the numerator, and the last `Below` of those in the denominator.
//
// The roundings of z and of the factors repeat from term to term, so the nth term's error is taken
// as 3 + 1.5 n units. A wide sum works in two doubles, and may cancel by 50 bits more.
#pragma once

#include "math/families/summation/kernel_bounded.hpp"

namespace ndfn::math::summation {

template <Lanes V>
struct Ratios {
  Split<V> a;
  Split<V> b;
  Split<V> c;
  V d;  // a multiple of 1/2
  Extended<V> z;
};

enum class Summing {
  plain,
  wide,
  to_least_term  // for a divergent series, whose error is under its next term
};

template <Lanes V>
NDFN_LANE V factor_at(const Split<V>& p, double n) {
  return (p.whole + n) + p.fraction.high;
}

template <int Above, int Below, Lanes V>
NDFN_LANE V plain_ratio(const Ratios<V>& of, V z, double n) {
  if constexpr (Above > 0) z = z * factor_at(of.a, n);
  if constexpr (Above > 1) z = z * factor_at(of.b, n);
  if constexpr (Below == 0) return z;
  return z / (Below > 1 ? factor_at(of.c, n) * (of.d + n) : of.d + n);
}

template <int Above, int Below, Lanes V>
NDFN_LANE Extended<V> wide_ratio(const Ratios<V>& of, double n) {
  Extended<V> above = of.z;
  if constexpr (Above > 0) above = times(above, of.a.plus(n));
  if constexpr (Above > 1) above = times(above, of.b.plus(n));
  const Extended<V> last{of.d + n, 0.0};
  return quotient_of<Grade::full>(
      above, Below > 1 ? product_of<Grade::full>(of.c.plus(n), last.high) : last);
}

// How many terms there are, or infinity.
template <int Above, Lanes V>
NDFN_LANE V length_of(const Ratios<V>& of) {
  V length = infinity;
  if constexpr (Above > 0) length = select(of.a.is_pole(), 1.0 - of.a.whole, length);
  if constexpr (Above > 1)
    length = select(of.b.is_pole(), lesser_of(1.0 - of.b.whole, length), length);
  return length;
}

// `room(n)` is at most the nth term over the sum of those after it, and is not positive where that
// is unknown. The sum starts at `first`, which is 1 unless the first term is to be left out.
template <int Above, int Below, Summing How, Lanes V, class Room>
NDFN_LANE Bounded<V> summed(const Ratios<V>& of, Mask<V> active, int most_terms, Room room,
                            V first = 1.0) {
  constexpr int stride = 4;
  constexpr double error_scale = How == Summing::wide ? 0x1p-50 : 1;
  constexpr double large_bits = 200;
  constexpr double large = 0x1p200;
  const V length = length_of<Above>(of);
  const V z = of.z.high + of.z.low;
  Extended<V> term{select(active, V(1.0), V(0.0)), 0.0};
  Extended<V> sum{select(active, first, not_a_number), 0.0};
  V error = first * error_scale;
  V doublings = 0.0;
  for (int done = 0; done < most_terms && any(active);) {
    for (int i = 0; i < stride; ++i) {
      const double n = done++;
      if constexpr (How == Summing::wide) {
        term = times(term, wide_ratio<Above, Below>(of, n));
        sum = sum_of(sum, term);
      } else {
        term.high = term.high * plain_ratio<Above, Below>(of, z, n);
        sum.high = sum.high + term.high;
      }
      error = mul_add(abs(term.high), (4.5 + 1.5 * n) * error_scale, error);
    }
    const double n = done;
    const V size = abs(term.high);
    const V space = room(n);
    const V total = mul_add(error, roundoff, abs(sum.high));
    Mask<V> ends = (size < total * space * 0x1p-56) | (length <= n);
    if constexpr (How == Summing::to_least_term) {
      ends = ends | (space <= 0.0);
      error = select(active & ends, mul_add(size, 1 / roundoff, error), error);
    }
    active = active & !ends;
    // Terms that have underflowed could not grow again.
    const Mask<V> is_lost = active & !((size > 0x1p-900) & (size < infinity));
    sum.high = select(is_lost, not_a_number, sum.high);
    active = active & !is_lost;
    term = select_extended(active, term, {0.0, 0.0});
    if (const Mask<V> is_large = size > large; any(is_large & active)) {
      const V scale = select(is_large & active, V(1 / large), V(1.0));
      term = {term.high * scale, term.low * scale};
      sum = {sum.high * scale, sum.low * scale};
      error = error * scale;
      doublings = select(is_large & active, doublings + large_bits, doublings);
    }
  }
  const V total = select(active, not_a_number, sum.high + sum.low);
  return {total, hypergeometric::log_of_two_to(doublings), error + abs(total)};
}

// The divergent series 2F0(a, b;; z), in lanes where suits_asymptotic holds. Its terms cannot rise
// again before the larger parameter has changed sign, and beyond that the error is under a term.
template <Lanes V>
NDFN_LANE V asymptotic_ratio(const Ratios<V>& of, double n) {
  const V lesser = lesser_of(abs(of.a.value()), abs(of.b.value()));
  const V greater = greater_of(abs(of.a.value()), abs(of.b.value()));
  return abs(of.z.high) * at_least((lesser + n) * (1 / (n + 1)), 1) * (greater + n);
}

inline constexpr int most_asymptotic_terms = 128;

template <Lanes V>
NDFN_LANE Mask<V> suits_asymptotic(const Ratios<V>& of) {
  return (asymptotic_ratio(of, 32) < 0.5) |
         (length_of<2>(of) <= static_cast<double>(most_asymptotic_terms));
}

template <Summing How, Lanes V>
NDFN_OUTLINED Bounded<V> asymptotic_sum(const Ratios<V>& of, const Mask<V>& active) {
  return summed<2, 1, How>(
      of, active, most_asymptotic_terms, [&](double n) __attribute__((always_inline)) {
        return 0.75 - asymptotic_ratio(of, n);
      });
}

}  // namespace ndfn::math::summation
