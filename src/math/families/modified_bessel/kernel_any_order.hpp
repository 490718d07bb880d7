// I_v by the power series (DLMF 10.25.2) at orders of either sign, for hypot(v, x) < 32. It gives
// every form and derivative, and declines the lanes whose terms cancel.
#pragma once

#include "math/families/gamma/kernel_core.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"

namespace ndfn::math::modified_bessel {

// Within Debye's radius, the terms after this one are under 2^-56 of the sum of all terms' sizes
// (`scripts/lengths.py modified_bessel`). It also puts v + n + 1 in reach of Stirling's series.
inline constexpr int last_series_term = 56;

inline constexpr double series_scale = [] {
  LongDouble scale = std::numbers::inv_sqrtpi_v<LongDouble> / std::numbers::sqrt2_v<LongDouble>;
  for (int k = 2; k <= last_series_term; ++k) scale /= k;
  return static_cast<double>(scale);
}();

// I_v(x) e^(shift x). Over the common denominator of the terms up to n, the series has no poles:
//
//   I_v(x) = (x/2)^v N / (n! Gamma(y)),   y = v + n + 1,   N = the sum over k of z^k d_k,
//   d_k = the product of j (v + j) over k < j <= n
template <Part P, Lanes V>
NDFN_OUTLINED Scaled<V> any_order_series(V v, V x, double shift) {
  const V z = 0.25 * x * x;
  Dual<V> d(1.0);
  Dual<V> sum(1.0);  // N, with its derivative in z or v
  V size = 1.0;
  for (int i = last_series_term; i > 0; --i) {
    const double j = i;
    const V step = (v + j) * j;
    if constexpr (P == Part::in_parameter) d.derivative = mul_add(d.derivative, step, d.value * j);
    if constexpr (P != Part::value) {
      sum.derivative =
          mul_add(sum.derivative, z, P == Part::in_variable ? sum.value : d.derivative);
    }
    d.value = d.value * step;
    sum.value = mul_add(sum.value, z, d.value);
    size = mul_add(size, z, abs(d.value));
  }

  // sqrt(2 pi) / Gamma(y) = e^(y - (y - 1/2) log(y) - the Stirling error), DLMF 5.11.1.
  const Extended<V> y = exact_sum(v, V(last_series_term + 1.0));
  const V t = 1.0 / y.high;
  const Extended<V> power = log_of_power(y.high, 0.5 - y.high);
  const V log_y = power.high / (0.5 - y.high);
  const Extended<V> log_rgamma =
      sum_of(sum_of(power, {y.high, -y.low * log_y}), {-gamma::large_stirling_error(t), 0.0});
  // The sum is right to about 2^-50 of its size, and may cancel by 7 bits. It can underflow only
  // at a whole order.
  const Mask<V> holds = abs(sum.value) > mul_add(size, 0x1p-7, 0x1p-300);
  Scaled<V> f{joined(select(holds, sum.value * series_scale, V(not_a_number)), log_rgamma),
              sum_of(log_of_power(0.5 * x, v), {shift * x, 0.0})};

  if constexpr (P != Part::value) {
    const V inverse = 1.0 / sum.value;
    const V sum_rate = sum.derivative * inverse * (P == Part::in_variable ? 0.5 * x : V(1.0));
    if constexpr (P == Part::in_variable) {
      f.rate = (sum_rate + shift) + v / x;
      f.rate_size = abs(sum_rate) + abs(v / x);
    } else {
      // psi(y) by DLMF 5.11.2, within 2^-53.
      const V u = t * t;
      const V tail =
          mul_add(mul_add(mul_add(u, -1.0 / 240, 1.0 / 252), u, -1.0 / 120), u, 1.0 / 12);
      const V psi = log_y - mul_add(tail, u, 0.5 * t);
      const V log_half_x = log_of_normal<Grade::full>(0.5 * x);
      f.rate = (sum_rate - psi) + log_half_x;
      f.rate_size = abs(sum_rate) + psi + abs(log_half_x);
    }
    f.rate_size = f.rate_size * abs(size * inverse);
  }
  return f;
}

struct BySeries {
  static constexpr Kind kind = Kind::i;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return is_within_debye_radius(v, x) & (x > least_x);
  }

  template <Part P, Lanes V>
  static NDFN_LANE Scaled<V> solve(const double* /*table*/, V v, V x, double shift) {
    return any_order_series<P>(v, x, shift);
  }
};

}  // namespace ndfn::math::modified_bessel
