// I_v for v >= 0, and the spherical i_n.
//
//   v and x under 32   the power series (DLMF 10.25.2), whose terms are all positive
//   beyond             Debye's expansion, which holds there, or for i_n the careful path
#pragma once

#include "math/families/gamma/kernel_core.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::modified_bessel {

// The sum over k of z^k / (k! (v + 1)_k) as a numerator and a denominator, for z = x^2 / 4 <= 256.
// The truncation error is largest at v = 0 and z = 256, where it is under 2^-30 at single grade and
// 2^-57 at full (`scripts/lengths.py modified_bessel`).
template <Grade G, Lanes V>
NDFN_LANE Pair<V> ascending_series(V v, V z) {
  V numerator = 1.0;
  V denominator = 1.0;
  for (int i = G == Grade::single ? 35 : 45; i > 0; --i) {
    const double k = i;
    denominator = denominator * mul_add(v, k, k * k);
    numerator = mul_add(numerator, z, denominator);
  }
  return {numerator, denominator};
}

// I_v(x) = (x/2)^v / Gamma(v + 1) times that sum. The loose bound 2^-900 keeps x / 2 normal.
template <Form F>
struct PowerSeries : UsesPieces<gamma::ReciprocalPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return (v >= 0.0) & (v < debye_radius) & (x > 0x1p-900) & (x < debye_radius);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V v, V x) {
    const V half_x = 0.5 * x;
    const Extended<V> z = exact_product(half_x, half_x);
    const auto [numerator, denominator] = ascending_series<G>(v, z.high);
    // Gamma(v + 1) is v Gamma(v) wherever the rounding of v + 1 would show.
    const Mask<V> is_small = v < 1.0;
    const V rgamma = look_up<gamma::ReciprocalPieces, G>(table, select(is_small, v + 1.0, v)).value;
    const V factor = rgamma * (numerator / (denominator * select(is_small, V(1.0), v)));

    Extended<V> exponent = product_of<G>(extended_log<G>(half_x), v);
    // The sum would magnify the rounding of z, so that goes into the exponent. The derivative of
    // the sum's logarithm in z is about 2 / (x + v + 1).
    exponent.low = exponent.low + z.low / mul_add(v, 0.5, half_x + 0.5);
    if constexpr (F == Form::scaled) {
      const Extended<V> sum = exact_sum(exponent.high, -x);
      exponent = {sum.high, sum.low + exponent.low};
    }
    return times_exp<G>(factor, exponent);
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
    const auto last = static_cast<int>(largest(select(abs(n) < debye_radius, n, V(0.0))));
    for (int k = 1; k <= last; ++k) {
      value = select(n >= static_cast<double>(k), value * (x * (1.0 / (2 * k + 1))), value);
    }
    return value;
  }
};

struct Iv : Kernel<2, PowerSeries<Form::plain>, AtFullGrade<Debye<Kind::i, Form::plain>>> {};
struct Ive : Kernel<2, PowerSeries<Form::scaled>, AtFullGrade<Debye<Kind::i, Form::scaled>>> {};
struct SphericalIn : Kernel<2, SphericalSeries> {};

}  // namespace ndfn::math::modified_bessel
