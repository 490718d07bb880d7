// J and Y by Debye's expansions (DLMF 10.19(ii)), for an order nu >= 0 and x > 0.
//
//   x - nu >= 8 x^(1/3)    the oscillating expansion
//   nu - x >= 8 nu^(1/3)   the exponential expansion
//
// With s = sqrt(|nu^2 - x^2|), they are written in powers of 1 / s, and so hold down to nu = 0. T
// is a lane type V, or Dual<V> for the derivative in the order.
#pragma once

#include <cstddef>
#include <numbers>

#include "math/core/dual.hpp"
#include "math/families/bessel/kernel_debye_phase.hpp"

namespace ndfn::math::bessel {

// The expansions hold from debye_width max(nu, x)^(1/3) either side of the turning point nu = x.
// From short_debye_width on, the shorter sum is enough. At both, what is left out is under 2^-47
// (`scripts/lengths.py bessel`).
inline constexpr double debye_width = 8;
inline constexpr int debye_length = 16;
inline constexpr double short_debye_width = 20;
inline constexpr int short_debye_length = 8;

// The phase and the exponent have terms as large as the order. Up to here their errors stay under
// 2^-45.
inline constexpr double debye_order_limit = 0x1p22;
// Between these, no step overflows or underflows, here or in kernel_turning.hpp.
inline constexpr double least_x = 0x1p-200;
inline constexpr double greatest_x = 0x1p200;

// The table is that of the phase, followed by a part for the U_k and one for the V_k. Each has the
// coefficients of polynomials 2 m and 2 m + 1 in 2 m + 2 pairs, from the highest m and power down.
inline constexpr int debye_part_size = debye_length * (debye_length / 2 + 1);
inline constexpr int end_of_debye_u = phase_table_size + debye_part_size;
inline constexpr int end_of_debye_v = end_of_debye_u + debye_part_size;
Table debye_table();

// J and Y, as J = first 2^-k and Y = second 2^k.
template <class T, Lanes V>
struct Solutions {
  Pair<T> values;
  Pair<T> x_derivatives;  // x J' and x Y', if they were asked for
  V k;
};

// A number with its derivative in the order, which a plain T drops.
template <class T, Lanes V>
NDFN_LANE T with_derivative(V value, [[maybe_unused]] V derivative) {
  if constexpr (is_dual<T>) {
    return {value, derivative};
  } else {
    return value;
  }
}

// Whether high - low >= width high^(1/3).
template <Lanes V>
NDFN_LANE Mask<V> is_clear_of(V low, V high, double width = debye_width) {
  const V distance = high - low;
  return distance * distance * distance >= (width * width * width) * high;
}

// With q = 1 / (nu^2 - x^2), p^2 = nu^2 q and P_k = U_k(p) / p^k, or the same of V_k:
//
//   even = P_0 + P_2 q + P_4 q^2 + ...
//   odd  = P_1 + P_3 q + P_5 q^2 + ...
template <class T, Lanes V>
NDFN_OUTLINED Pair<T> debye_series(const double* end_of_part, const T& p_squared, const T& q,
                                   const Mask<V>& is_short) {
  const int pairs = (any(!is_short) ? debye_length : short_debye_length) / 2;
  const double* c = end_of_part - std::ptrdiff_t{2} * pairs * (pairs + 1);
  const T z = p_squared;
  T even(0.0);
  T odd(0.0);
  for (int m = pairs - 1; m >= 0; --m) {
    T of_even(c[0]);
    T of_odd(c[1]);
    c += 2;
    for (int j = 0; j <= 2 * m; ++j, c += 2) {
      of_even = mul_add(of_even, z, c[0]);
      of_odd = mul_add(of_odd, z, c[1]);
    }
    even = mul_add(even, q, of_even);
    odd = mul_add(odd, q, of_odd);
    if (2 * m == short_debye_length) {
      even = select(is_short, T(0.0), even);
      odd = select(is_short, T(0.0), odd);
    }
  }
  return {even, odd};
}

// sqrt(a^2 - b^2), for a > b >= 0.
template <Lanes V>
NDFN_LANE Extended<V> leg_of(V a, V b) {
  const Extended<V> a2 = exact_product(a, a);
  const Extended<V> b2 = exact_product(b, b);
  const Extended<V> difference = ordered_sum(a2.high, -b2.high);
  return root_of(ordered_sum(difference.high, difference.low + (a2.low - b2.low)));
}

// J + i Y = sqrt(2 / (pi s)) e^(i xi) (even - i odd / s). With the V_k, and a further factor i s,
// that is x (J' + i Y').
template <class T, Lanes V>
NDFN_OUTLINED Solutions<T, V> oscillating_solutions(const double* table, const V& nu, const V& x,
                                                    bool with_x_derivatives) {
  // Far out, two parts of x^2 are too few, and s = x - nu^2 / (2 x) is within 2^-47.
  const Extended<V> root = select_extended(x < far_limit, leg_of(x, nu), {x, -0.5 * nu * nu / x});
  const DebyePhase<V> xi = debye_phase(table, nu, root);
  const T order = with_derivative<T>(nu, V(1.0));
  const T s = with_derivative<T>(root.high, -nu / root.high);
  const T inverse = 1.0 / s;
  const T amplitude = sqrt(inverse * (2 * std::numbers::inv_pi));
  const T real = amplitude * with_derivative<T>(xi.cosine, xi.sine * xi.beta);
  const T imaginary = amplitude * with_derivative<T>(xi.sine, -xi.cosine * xi.beta);

  const T q = -(inverse * inverse);
  const T p_squared = order * order * q;
  const Mask<V> is_short = is_clear_of(nu, x, short_debye_width);
  const auto with = [&](int end_of_part) __attribute__((always_inline)) {
    const Pair<T> sums = debye_series<T, V>(table + end_of_part, p_squared, q, is_short);
    const T odd = sums.second * inverse;
    return Pair<T>{real * sums.first + imaginary * odd, imaginary * sums.first - real * odd};
  };
  const Pair<T> values = with(end_of_debye_u);
  if (!with_x_derivatives) return {values, values, 0.0};
  const Pair<T> turned = with(end_of_debye_v);
  return {values, {-(s * turned.second), s * turned.first}, 0.0};
}

template <Lanes V>
struct DebyeExponential {
  V power;  // e^eta / 2^k
  V k;
  V alpha;
};

// eta = nu alpha - s, with alpha = log((nu + s) / x).
template <Lanes V>
NDFN_OUTLINED DebyeExponential<V> debye_power(const V& nu, const V& x, const Extended<V>& s) {
  constexpr Grade full = Grade::full;
  constexpr double limit = 1400;  // far out of range, with a k that scale_in_two_steps allows
  const Extended<V> sum = ordered_sum(nu, s.high);
  const V ratio = sum.high / x;
  const V ratio_error = (residual(ratio, x, sum.high) + (sum.low + s.low)) / sum.high;
  const Extended<V> alpha = extended_log<full>(ratio);
  const Extended<V> product =
      product_of<full>(Extended<V>{alpha.high, alpha.low + ratio_error}, nu);
  const Extended<V> eta = ordered_sum(product.high, -s.high);
  const auto reduced =
      reduce_exponent<full>(Extended<V>{at_most(eta.high, limit), eta.low + (product.low - s.low)});
  return {exp_near_zero<full>(reduced.r), reduced.shifted - exponent_shift, alpha.high};
}

//   J = e^-eta (even + odd / s) / sqrt(2 pi s)
//   Y = -e^eta (even - odd / s) sqrt(2 / (pi s))
//
// With the V_k, and further factors s and -s, these are x J' and x Y'.
template <class T, Lanes V>
NDFN_OUTLINED Solutions<T, V> exponential_solutions(const double* table, const V& nu, const V& x,
                                                    bool with_x_derivatives) {
  const Extended<V> root = leg_of(nu, x);
  const DebyeExponential<V> eta = debye_power(nu, x, root);
  const T order = with_derivative<T>(nu, V(1.0));
  const T s = with_derivative<T>(root.high, nu / root.high);
  const T inverse = 1.0 / s;
  const T amplitude = sqrt(inverse * (2 * std::numbers::inv_pi));
  const T power = with_derivative<T>(eta.power, eta.power * eta.alpha);
  const T of_j = amplitude * (0.5 / power);
  const T of_y = amplitude * power;

  const T q = inverse * inverse;
  const T p_squared = order * order * q;
  const Mask<V> is_short = is_clear_of(x, nu, short_debye_width);
  const auto with = [&](int end_of_part) __attribute__((always_inline)) {
    const Pair<T> sums = debye_series<T, V>(table + end_of_part, p_squared, q, is_short);
    const T odd = sums.second * inverse;
    return Pair<T>{of_j * (odd + sums.first), of_y * (odd - sums.first)};
  };
  const Pair<T> values = with(end_of_debye_u);
  if (!with_x_derivatives) return {values, values, eta.k};
  const Pair<T> unscaled = with(end_of_debye_v);
  return {values, {s * unscaled.first, -(s * unscaled.second)}, eta.k};
}

}  // namespace ndfn::math::bessel
