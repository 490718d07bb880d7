// I_v, its logarithm and the spherical i_n, for -3/4 <= v < 32 and x < 32, by the power series
// (DLMF 10.25.2). Its terms are all positive there.
#pragma once

#include "math/families/bessel/temme.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"

namespace ndfn::math::modified_bessel {

// From here on v + 1 is on the table of 1 / Gamma.
inline constexpr double least_series_order = -0.75;

// The sum over k of z^k / (k! (v + 1)_k) as a numerator and a denominator, for z = x^2 / 4 <= 256.
// The truncation error is largest at the least order and z = 256, where it is under 2^-29 at single
// grade and 2^-56 at full (`scripts/lengths.py modified_bessel`). With First = 2 it is the sum from
// k = 1, over that term.
template <Grade G, int First = 1, Lanes V>
NDFN_LANE Pair<V> ascending_series(V v, V z) {
  V numerator = 1.0;
  V denominator = 1.0;
  for (int i = G == Grade::single ? 35 : 45; i >= First; --i) {
    const double k = i;
    denominator = denominator * mul_add(v, k, k * k);
    numerator = mul_add(numerator, z, denominator);
  }
  return {numerator, denominator};
}

struct AscendingRegion : UsesPieces<gamma::ReciprocalPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (v >= least_series_order) & (v < debye_radius) & (x > least_x) & (x < debye_radius);
  }

  // 1 / Gamma(v + 1) as a numerator and a denominator. Gamma(v + 1) is v Gamma(v) wherever the
  // rounding of v + 1 would show.
  template <Grade G, Lanes V>
  static NDFN_LANE Pair<V> reciprocal_factorial(const double* table, V v) {
    const Mask<V> is_small = v < 1.0;
    return {look_up<gamma::ReciprocalPieces, G>(table, select(is_small, v + 1.0, v)).value,
            select(is_small, V(1.0), v)};
  }

  // v log(x / 2). The sum would magnify the rounding of z, so that goes in here. The derivative of
  // the sum's logarithm in z is about 2 / (x + v + 1).
  template <Grade G, Lanes V>
  static NDFN_LANE Extended<V> exponent_of(V v, V half_x, V z_low) {
    const Extended<V> exponent = product_of<G>(extended_log<G>(half_x), v);
    return {exponent.high, exponent.low + z_low / mul_add(v, 0.5, half_x + 0.5)};
  }
};

// I_v(x) = (x/2)^v / Gamma(v + 1) times that sum.
template <Form F>
struct PowerSeries : AscendingRegion {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V v, V x) {
    const V half_x = 0.5 * select(x == 0.0, V(1.0), x);  // 0 would lead to slow subnormal numbers.
    const Extended<V> z = exact_product(half_x, half_x);
    const auto [numerator, denominator] = ascending_series<G>(v, z.high);
    const auto [rgamma, divisor] = reciprocal_factorial<G>(table, v);
    const V factor = rgamma * (numerator / (denominator * divisor));

    Extended<V> exponent = exponent_of<G>(v, half_x, z.low);
    if constexpr (F == Form::scaled) {
      const Extended<V> sum = exact_sum(exponent.high, -x);
      exponent = {sum.high, sum.low + exponent.low};
    }
    return times_exp<G>(factor, exponent);
  }
};

// (1 / Gamma(1 + v) - 1) / v (DLMF 5.7.1), within 2^-56 for |v| < 2^-10.
inline constexpr auto reciprocal_factorial_series = [] {
  Polynomial<5> series{0x1p-56, {}};
  for (std::size_t k = 0; k < 5; ++k) {
    series.coefficients[k] = static_cast<double>(bessel::reciprocal_gamma_series[k + 1]);
  }
  return series;
}();

// log I_v(x) = v log(x / 2) + log((1 + g) (1 + h)), where 1 + g = 1 / Gamma(v + 1) and 1 + h is the
// sum. At small v and x the result is small too, and float32 needs g and h themselves.
struct LogSeries : AscendingRegion {
  using Parameters = std::index_sequence<0>;
  static constexpr bool is_full_only = true;

  // {1 + g, g}. The second holds for |v| < 2^-10.
  template <Grade G, Lanes V>
  static NDFN_LANE Pair<V> prepare(const double* table, V v) {
    const auto [rgamma, divisor] = reciprocal_factorial<G>(table, v);
    return {rgamma / divisor, v * polynomial<G, reciprocal_factorial_series>(v)};
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* /*table*/, const Pair<V>& order, V v, V x) {
    const V half_x = 0.5 * x;
    const Extended<V> z = exact_product(half_x, half_x);
    const auto [numerator, denominator] = ascending_series<G, 2>(v, z.high);
    const V h = z.high * numerator / mul_add(denominator, v, denominator);
    const V g = order.second;
    const Extended<V> exponent = exponent_of<G>(v, half_x, z.low);

    const Mask<V> is_small = (abs(v) < 0x1p-10) & (h < 0.25);
    const ReducedLog<V> reduced = reduce_log(mul_add(order.first, h, order.first));
    const V f = select(is_small, mul_add(g, h, g + h), reduced.f);
    return {log_of_scaled(reduced.e, f, exponent),
            floor_of(0x1p-47) * select(is_small, abs(g) + h, V(1.0))};
  }
};

// i_n(x) = x^n / (2 n + 1)!! times the sum at v = n + 1/2 (DLMF 10.53.3).
struct SphericalSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (rint(n) == n) & (n >= 0.0) & (n < debye_radius) & (abs(x) < debye_radius);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const auto [numerator, denominator] = ascending_series<G>(n + 0.5, 0.25 * x * x);
    V value = numerator / denominator;
    const auto last = static_cast<int>(largest(select(covers(n, x), n, V(0.0))));
    for (int k = 1; k <= last; ++k) {
      value = select(n >= static_cast<double>(k), value * (x * (1.0 / (2 * k + 1))), value);
    }
    return value;
  }
};

}  // namespace ndfn::math::modified_bessel
