// J and Y between the regions of Debye's expansions, for an order nu >= 0 and x > 0.
//
//   x < 25     upward recurrence from an order within 1/2 of 0, where Neumann's series give both
//   x >= 25    upward recurrence from the highest order at which the oscillating expansion holds
//   J, nu > x  the Wronskian, since the recurrence is unstable there
//
// T is a lane type V, or Dual<V> for the derivative in the order.
#pragma once

#include "math/families/bessel/kernel_debye.hpp"
#include "math/families/bessel/kernel_whole_order.hpp"
#include "math/families/bessel/neumann.hpp"
#include "math/families/bessel/temme.hpp"

namespace ndfn::math::bessel {

// From here on, the oscillating expansion holds for all orders up to 1.
inline constexpr double neumann_limit = 25;
// Below this, x^2 does not count beside 1.
inline constexpr double tiny_x = 0x1p-30;

// J and Y at two neighbouring orders.
template <class T>
struct TwoOrders {
  Pair<T> at;
  Pair<T> next;
};

// Horner's rule at full grade, for dual numbers too.
template <const auto& Table, std::size_t K = 0, class T>
NDFN_LANE T series_at(T z) {
  constexpr double coefficient = fit_coefficient<Grade::full, Table, K>;
  if constexpr (K + 1 == fit_terms<Grade::full, Table>) {
    return T(coefficient);
  } else {
    return mul_add(series_at<Table, K + 1>(z), z, coefficient);
  }
}

// No factor divides by a small mu, whose rounding a derivative would magnify.
template <class T, Lanes V>
NDFN_LANE NeumannFactors<T> smooth_neumann_factors(T mu, V x) {
  const V logarithm = -log_of_normal<Grade::full>(0.5 * x);
  const T power = exp_of_any<Grade::full>(mu * logarithm);
  const T z = mu * (logarithm + logarithm);
  // The fit has e^z - 1 = z + z^2 p(z) for |z| <= log(2) / 2.
  const T expm1_ratio =
      select(abs(value_of(z)) < 1.0 / 3,
             mul_add(series_at<fits::expm1_series>(z), z, 1.0) * (logarithm + logarithm),
             (power * power - 1.0) / mu);
  const T square = mu * mu;
  constexpr double pi_squared = constants::pi_high * constants::pi_high;
  const T angle_squared = square * (pi_squared / 4);
  const T sinc = mul_add(series_at<fits::sin_series>(angle_squared), angle_squared, 1.0);
  return {
      power,
      expm1_ratio,
      mu * sinc * sinc * (pi_squared / 2),
      {-series_at<reciprocal_gamma_part<1>>(square), series_at<reciprocal_gamma_part<0>>(square)}};
}

// The orders mu and mu + 1, with Y times `y_scale`. The f_k are a multiple of the J_(mu + k), from
// f_(k - 1) = (2 (mu + k) / x) f_k - f_(k + 1). A lane stays 0 until its own start.
template <class T, Lanes V>
NDFN_LANE TwoOrders<T> orders_by_neumann(T mu, V x, V y_scale) {
  constexpr double seed = 0x1p-300;  // f_0 is at most 2^410 times this
  const V start = select(x < tiny_x, V(2.0), downward_start<Grade::full>(x, x));
  const V t = 2.0 / x;
  NeumannSums<T> sums{mu, T(0.0), T(0.0), T(0.0)};
  T f_even(0.0);
  T f_odd(0.0);
  for (double k = largest(start); k > 0; k -= 2) {
    f_even = select(start == k, T(seed), f_even);
    const T f_k_less_1 = mul_add((mu + k) * t, f_even, -f_odd);
    sums.template add<true>(k / 2, f_even, f_k_less_1 - f_odd);
    f_odd = f_k_less_1;
    f_even = mul_add((mu + (k - 1)) * t, f_odd, -f_even);
  }
  const NeumannFactors<T> f = smooth_neumann_factors(mu, x);
  const T scale = (f.gammas.second - mu * f.gammas.first) / (f.power * (f_even + sums.of_j));
  const Pair<T> pi_y = sums.second_kind({f_even, f_odd}, T(x), f);
  const V of_y = y_scale * std::numbers::inv_pi;
  return {{f_even * scale, pi_y.first * scale * of_y}, {f_odd * scale, pi_y.second * scale * of_y}};
}

// A little over debye_width x^(1/3).
template <Lanes V>
NDFN_LANE V turning_width(V x) {
  const V cube_root = exp_of_moderate<Grade::single>(log_of_normal<Grade::single>(x) * (1.0 / 3));
  return cube_root * (debye_width * (1 + 0x1p-20));
}

// J_(nu + 1) / J_nu for nu > x, by the recurrence of `raised` run downward. Its depth leaves an
// error under 2^-52 (`scripts/lengths.py bessel`).
template <class T, Lanes V>
NDFN_LANE T ratio_of_j(V nu, V x) {
  const V depth = select(nu > x, floor(turning_width(x)) + 3.0, V(0.0));
  const V t = 2.0 / x;
  const T distance = with_derivative<T>(nu - x, V(1.0));
  T f(0.0);
  T difference(0.0);
  for (double k = largest(depth); k > 0; --k) {
    f = select(depth == k, T(1.0), f);
    difference = select(depth == k, T(1.0), difference);
    difference = mul_add((distance + k) * t, f, difference);
    f = f + difference;
  }
  return 1.0 - difference / f;
}

// From the orders nu - steps and one more, up to nu. DLMF 10.6.1 is taken in differences, which
// keep their accuracy at the turning point, where 2 nu / x is close to 2:
//
//   D_nu = C_(nu + 1) - C_nu = D_(nu - 1) + (2 (nu - x) / x) C_nu
//
// Then J_nu = 2 / (pi x (Y_nu J_(nu + 1) / J_nu - Y_(nu + 1))) (DLMF 10.5.2), and
// x C' = nu C_nu - x C_(nu + 1) (DLMF 10.6.2).
template <class T, Lanes V>
NDFN_LANE Solutions<T, V> raised(const TwoOrders<T>& start, V steps, V nu, V x, bool needs_j) {
  const V t = 2.0 / x;
  const T distance = with_derivative<T>((nu - steps) - x, V(1.0));
  const auto recur = [&](T c, T next, V count) __attribute__((always_inline)) {
    T d = next - c;
    const auto most = static_cast<int>(largest(count));
    for (int k = 1; k <= most; ++k) {
      const Mask<V> goes_on = count >= static_cast<double>(k);
      c = select(goes_on, c + d, c);
      d = select(goes_on, mul_add((distance + static_cast<double>(k)) * t, c, d), d);
    }
    return Pair<T>{c, select(count > 0.0, c + d, next)};
  };
  const Mask<V> decays = nu > x;
  const Pair<T> y = recur(start.at.second, start.next.second, steps);
  Pair<T> j = recur(start.at.first, start.next.first, select(decays, V(0.0), steps));
  if (needs_j && any(decays)) {
    const T ratio = ratio_of_j<T>(nu, x);
    // Both sides are of type T, since a plain number over a dual one squares the reciprocal.
    const T from_y = T(t * std::numbers::inv_pi) / (ratio * y.first - y.second);
    j = {select(decays, from_y, j.first), select(decays, from_y * ratio, j.second)};
  }
  const T order = with_derivative<T>(nu, V(1.0));
  return {
      {j.first, y.first}, {order * j.first - j.second * x, order * y.first - y.second * x}, 0.0};
}

// The orders nu and nu + 1, where the oscillating expansion holds at nu. By DLMF 10.6.2,
// C_(nu + 1) = (nu C_nu - x C_nu') / x.
template <class T, Lanes V>
NDFN_LANE TwoOrders<T> orders_by_debye(const double* table, V nu, V x) {
  const Solutions<T, V> at = oscillating_solutions<T>(table, nu, x, true);
  const T order = with_derivative<T>(nu, V(1.0));
  return {at.values,
          {(order * at.values.first - at.x_derivatives.first) / x,
           (order * at.values.second - at.x_derivatives.second) / x}};
}

// At a tiny x, Y is scaled down. That leaves room for the order after the last one that is in
// range, and the Wronskian scales J up to match. Without `needs_j`, J is only right for nu <= x.
template <class T, Lanes V>
NDFN_OUTLINED Solutions<T, V> turning_solutions(const double* table, const V& nu, const V& x,
                                                bool needs_j) {
  const Mask<V> is_low = x < neumann_limit;
  const Mask<V> is_scaled = (x < tiny_x) & (nu > 1.0);
  V steps = rint(nu);
  TwoOrders<T> start{{T(0.0), T(0.0)}, {T(0.0), T(0.0)}};
  if (any(is_low)) {
    start = orders_by_neumann(with_derivative<T>(nu - steps, V(1.0)), select(is_low, x, V(1.0)),
                              select(is_scaled, V(0x1p-700), V(1.0)));
  }
  if (any(!is_low)) {
    steps = select(is_low, steps, at_least(floor(nu - (x - turning_width(x))) + 1.0, 0.0));
    const TwoOrders<T> high = orders_by_debye<T>(table, nu - steps, at_least(x, neumann_limit));
    const auto either = [&](Pair<T> a, Pair<T> b) __attribute__((always_inline)) {
      return Pair<T>{select(is_low, a.first, b.first), select(is_low, a.second, b.second)};
    };
    start = {either(start.at, high.at), either(start.next, high.next)};
  }
  Solutions<T, V> found = raised(start, steps, nu, x, needs_j);
  found.k = select(is_scaled, V(700.0), V(0.0));
  return found;
}

}  // namespace ndfn::math::bessel
