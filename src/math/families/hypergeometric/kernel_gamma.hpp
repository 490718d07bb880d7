// Gamma(b) / Gamma(d) at parameters of any sign, by Stirling's series (DLMF 5.11.1), after
// reflection (5.5.3) and recurrence (5.5.1) have brought both to 20 or more.
#pragma once

#include <numbers>

#include "math/core/trig.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/hypergeometric/kernel_point.hpp"

namespace ndfn::math::hypergeometric {

// Gamma(y) = factor e^(sign ((u - 1/2) log(u) - u)).
template <Lanes V>
struct StirlingForm {
  V factor;
  V sign;
  Extended<V> u;
  V psi;  // digamma(y)
  V psi_size;
};

template <Lanes V>
NDFN_OUTLINED StirlingForm<V> stirling_form(const Split<V>& y) {
  constexpr double pi = std::numbers::pi;
  constexpr int least = 20;  // where the Stirling error is within 2^-49
  const Mask<V> reflects = y.value() < 0.0;
  const Extended<V> first = select_extended(reflects, negated(y.plus(-1)), y.plus(0));
  const Mask<V> recurs = first.high < static_cast<double>(least);
  V product = 1.0;
  V product_derivative = 0.0;
  for (int j = 0; j < least; ++j) {
    const V next = first.high + static_cast<double>(j);
    product_derivative = mul_add(product_derivative, next, product);
    product = product * next;
  }
  const Extended<V> u = sum_of(first, {select(recurs, V(least), V(0.0)), 0.0});
  const V t = 1.0 / u.high;
  const V positive = (std::numbers::sqrt2 / std::numbers::inv_sqrtpi) *
                     exp_near_zero<Grade::full>(gamma::large_stirling_error(t)) /
                     select(recurs, product, V(1.0));

  // DLMF 5.11.2, within 2^-50.
  const V z = t * t;
  const V tail = mul_add(mul_add(mul_add(z, -1.0 / 240, 1.0 / 252), z, -1.0 / 120), z, 1.0 / 12);
  const V psi = plain_log(u.high) - mul_add(tail, z, 0.5 * t);
  const V psi_step = select(recurs, product_derivative / product, V(0.0));

  const Angle<V> angle = reduce_half_turns<Grade::full>(y.fraction.high);
  const V sine = sine_of<Grade::full>(angle);
  const V psi_turn = select(reflects, pi * cosine_of<Grade::full>(angle) / sine, V(0.0));
  return {select(reflects, pi * y.gamma_sign() / (abs(sine) * positive), positive),
          select(reflects, V(-1.0), V(1.0)), u, psi - psi_step - psi_turn,
          psi + psi_step + abs(psi_turn)};
}

// With u from b and w from d, the exponent is the sign of b times one of
//
//   (w - 1/2) log(u / w) + (u - w) log(u) - (u - w)    if the signs agree
//   (w - 1/2) log(u w)   + (u - w) log(u) - (u + w)    if not
//
// The first is within 2^-63 of (u - w) log(u), however large b and d are.
template <Lanes V>
NDFN_OUTLINED Scaled<V> gamma_ratio(const StirlingForm<V>& b, const StirlingForm<V>& d) {
  const Mask<V> agree = b.sign == d.sign;
  const Extended<V> u = b.u;
  const Extended<V> w = d.u;
  const Extended<V> difference = normalized(sum_of(u, negated(w)));
  const Extended<V> base = select_extended(agree, quotient_of<Grade::full>(u, w), times(u, w));
  const Extended<V> powers =
      sum_of(times(log_of(base), sum_of(w, {-0.5, 0.0})), times(log_of(u), difference));
  const Extended<V> e = sum_of(powers, negated(select_extended(agree, difference, sum_of(u, w))));
  return {b.factor / d.factor, {b.sign * e.high, b.sign * e.low}};
}

// Gamma(b) y^(power - b / 2), which stands before a Bessel function of 2 sqrt(y).
template <Lanes V>
NDFN_OUTLINED Scaled<V> bessel_prefactor(const Split<V>& b, Extended<V> y, double power) {
  const StirlingForm<V> gamma = stirling_form(b);
  const Extended<V> e =
      sum_of(times(log_of(gamma.u), sum_of(gamma.u, {-0.5, 0.0})), negated(gamma.u));
  const Extended<V> half = product_of<Grade::full>(b.plus(0), V(-0.5));
  return {gamma.factor, sum_of(Extended<V>{gamma.sign * e.high, gamma.sign * e.low},
                               times(log_of(y), sum_of(half, {power, 0.0})))};
}

}  // namespace ndfn::math::hypergeometric
