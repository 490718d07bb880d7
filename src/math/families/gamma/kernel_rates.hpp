// The logarithmic derivatives of the quotients of gamma functions, from the digamma function psi.
//
//   beta    in a   psi(a) - psi(a + b)
//   poch    in x   psi(x + m) - psi(x)
//           in m   psi(x + m)
//   binom   in n   psi(n + 1) - psi(n - k + 1)
//           in k   psi(n - k + 1) - psi(k + 1)
//
// For x <= 0, psi(x) is psi(1 - x) - pi cot(pi x) (DLMF 5.5.4). A rate takes the table of
// DigammaPieces, and declines a pole.
#pragma once

#include "math/families/gamma/kernel_logarithm.hpp"
#include "math/families/gamma/kernel_quotient.hpp"
#include "math/families/gamma/kernel_ratios.hpp"

namespace ndfn::math::gamma {

// a + b, whose error is under 2^-50 of `size`. It is declined where that would be over 2^-42 of it.
template <Lanes V>
NDFN_LANE V sum_unless_cancelled(V a, V b, V size) {
  const V sum = decline_infinite(a + b);
  return select(abs(sum) >= 0x1p-8 * size, sum, V(not_a_number));
}

// psi(y) - psi(x), given m = y - x. Where both are reflected,
// cot(pi x) - cot(pi y) = sin(pi m) / (sin(pi x) sin(pi y)), which does not cancel.
template <Lanes V>
NDFN_OUTLINED V digamma_rise(const Extended<V>& x, const Extended<V>& y, const Extended<V>& m) {
  const Mask<V> x_is_positive = x.high > 0.0;
  const Mask<V> y_is_positive = y.high > 0.0;
  const Mask<V> is_plain = x_is_positive & y_is_positive;
  const Mask<V> is_mixed = (x_is_positive | y_is_positive) & !is_plain;
  const V from = select(x_is_positive, x.high, complement_of(x));
  const V to = select(y_is_positive, y.high, complement_of(y));
  const V step = select(is_mixed, to - from, select(is_plain, m.high, -m.high));
  const V rise =
      negate_by(-DigammaDifference::evaluate<Grade::full>(lesser_of(from, to), abs(step)), step);
  if (!any(!is_plain)) return rise;

  const Pair<V> at_x = wave_if_reflected(x);
  const Pair<V> at_y = wave_if_reflected(y);
  const V cosine = select(x_is_positive, -at_y.second, at_x.second);
  const V sines =
      select(x_is_positive, V(1.0), at_x.first) * select(y_is_positive, V(1.0), at_y.first);
  const V cotangents = constants::pi_high * select(is_mixed, cosine, wave_at(m).first) / sines;
  // A mixed step is rounded, which moves the rise by about 2^-52.
  const V size = abs(rise) + select(is_mixed, V(1.0), V(0.0));
  return select(is_plain, rise, sum_unless_cancelled(rise, cotangents, size));
}

struct BetaRate {
  template <Lanes V>
  static NDFN_LANE V of(const double* /*table*/, V a, V b) {
    return -digamma_rise(Extended<V>{a, 0.0}, exact_sum(a, b), Extended<V>{b, 0.0});
  }
};

struct PochRate {
  template <Lanes V>
  static NDFN_LANE V of(const double* /*table*/, V x, V m) {
    return digamma_rise(Extended<V>{x, 0.0}, exact_sum(x, m), Extended<V>{m, 0.0});
  }
};

struct PochRateInM {
  // The sum's low part counts only beside psi's zero, so it is multiplied by the derivative there.
  template <Lanes V>
  static NDFN_LANE V of(const double* table, V x, V m) {
    constexpr double derivative_at_zero = 0.9676722454476212;
    const Extended<V> y = exact_sum(x, m);
    const Mask<V> is_positive = y.high > 0.0;
    const V low = select(abs(y.high - 1.5) < 0.5, y.low, V(0.0));
    const V psi = mul_add(low, derivative_at_zero,
                          positive_digamma(table, select(is_positive, y.high, complement_of(y))));
    if (!any(!is_positive)) return psi;
    const Pair<V> wave = wave_at(y);
    const V cotangent = constants::pi_high * wave.second / wave.first;
    return select(is_positive, psi, sum_unless_cancelled(psi, -cotangent, abs(psi) + 1.0));
  }
};

struct BinomRate {
  template <Lanes V>
  static NDFN_LANE V of(const double* /*table*/, V n, V k) {
    return digamma_rise(others_of(n, k), exact_sum(n, V(1.0)), Extended<V>{k, 0.0});
  }
};

struct BinomRateInK {
  template <Lanes V>
  static NDFN_LANE V of(const double* /*table*/, V n, V k) {
    return digamma_rise(exact_sum(k, V(1.0)), others_of(n, k), exact_sum(n, -2.0 * k)) + 0.0;
  }
};

}  // namespace ndfn::math::gamma
