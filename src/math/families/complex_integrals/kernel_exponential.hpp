// The exponential integrals E_1(z) and Ei(z) = -E_1(-z) +- i pi. For E_1 of z = x + iy:
//
//   |z| + x <= 4 and |z| < 42   its power series (DLMF 6.6.2), which cancels by e^(|z| + x)
//   elsewhere                   its continued fraction (DLMF 6.9.1)
//
// From |z| = 42 on, the fraction holds on the cut too, but for the jump of pi there.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::complex_integrals {

template <Lanes V>
inline constexpr double asymptotic_radius = is_long<V> ? 50 : 42;

template <Lanes V>
NDFN_LANE Mask<V> suits_series(Complex<V> z) {
  const V size = sqrt(norm(z));
  return (size + z.re <= 4.0) & (size < asymptotic_radius<V>);
}

// The sum of z^m / (m m!) over m = first, first + Step, and so on.
template <int Step, Lanes V>
NDFN_OUTLINED Complex<V> integral_series(const Complex<V>& z, int first) {
  const V size = select(norm(z) < 2500.0, sqrt(norm(z)), V(0.0));
  const V last =
      is_long<V> ? size + mul_add(sqrt(size), 9.5, 14.0) : size + mul_add(sqrt(size), 8.3, 10.0);
  const Complex<V> power = Step == 1 ? z : z * z;
  Complex<V> sum{1.0, 0.0};
  for (int m = first + Step * (static_cast<int>(largest(last)) / Step); m >= first; m -= Step) {
    const V factor = ratio<V>(m, (m + Step) * (m + Step) * (Step == 1 ? 1 : m + 1));
    sum = mul_add(sum, power * select(last > static_cast<double>(m), factor, V(0.0)), V(1.0));
  }
  return first == 1 ? sum * z : sum * power * V(0.25);
}

// e^z E_1(z) = 1 / (z + 1 - 1 / (z + 3 - 4 / (z + 5 - ...))), from the bottom up and with one
// division. After n steps its error is about e^(-sqrt(8 n (|z| + x))).
template <Lanes V>
NDFN_OUTLINED Complex<V> integral_fraction(const Complex<V>& z) {
  const V size = sqrt(norm(z));
  const V near =
      floor(ratio<V>(log_precision<V> * log_precision<V>, 7.4) / at_least(size + z.re, 4.0)) + 7.0;
  const V far = select(size < 1e6, V(is_long<V> ? 13.0 : 10.0), V(4.0));
  const V steps = select(size < asymptotic_radius<V>, near, far);
  Complex<V> next{0.0, 0.0};
  Complex<V> current{0.0, 0.0};
  for (double k = largest(steps); k > 0; --k) {
    current.re = select(steps == k, V(1.0), current.re);
    const Complex<V> previous = mul_add(z + V(2 * k - 1), current, next * V(-k * k));
    next = current;
    current = previous;
  }
  return next / current;
}

// factor E_1(z), without the jump on the cut.
template <Lanes V>
NDFN_LANE Complex<V> by_fraction(V factor, Complex<V> z) {
  return times_exp(integral_fraction(z) * factor, twofold(-z));
}

// pi where the fraction has left out the jump, and 0 elsewhere. Off the cut the jump fades, and is
// far under the value's error.
template <Lanes V>
NDFN_LANE V jump_of(Complex<V> z) {
  return select((z.re < 0.0) & (abs(z.im) < 1.0), pi_of<V>(), V(0.0));
}

template <Lanes V>
NDFN_LANE Complex<V> plus_euler(Complex<V> log) {
  return log + NDFN_CONSTANT(euler_gamma).high;
}

// These work on y >= 0. `as_exp1` is the argument of the E_1 that sets the method.
struct DecayingIntegral {
  template <Lanes V>
  static NDFN_LANE Complex<V> as_exp1(Complex<V> z) {
    return z;
  }

  template <bool Series, Lanes V>
  static NDFN_LANE Complex<V> value(Complex<V> z) {
    if constexpr (Series) return -(plus_euler(complex_log(z)) + integral_series<1>(-z, 1));
    return by_fraction(V(1.0), z) - Complex<V>{0.0, jump_of(z)};
  }
};

struct GrowingIntegral {
  template <Lanes V>
  static NDFN_LANE Complex<V> as_exp1(Complex<V> z) {
    return -z;
  }

  template <bool Series, Lanes V>
  static NDFN_LANE Complex<V> value(Complex<V> z) {
    if constexpr (Series)
      return unless_cancelled(plus_euler(complex_log(z)) + integral_series<1>(z, 1), V(1.0));
    return by_fraction(V(-1.0), -z) + Complex<V>{0.0, pi_of<V>() - jump_of(-z)};
  }
};

template <class F, bool Series>
struct ByMethod {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    const Mask<V> is_series = suits_series(F::as_exp1(Complex<V>{x, y}));
    return (Series ? is_series : !is_series) & (abs(x) + abs(y) > 0x1p-200) &
           (abs(x) + abs(y) < 0x1p100);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    return conj_where(is_negative(y), F::template value<Series>(Complex<V>{x, abs(y)}));
  }
};

// `Sign` is that of the infinity at 0, or 0 for an odd function.
template <class F, int Sign>
struct Integral : ComplexKernel<2, ByMethod<F, true>, ByMethod<F, false>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    return found.at((x == 0.0) & (y == 0.0), Sign == 0 ? x : V(Sign > 0 ? infinity : -infinity), y);
  }
};

struct Exp1 : Integral<DecayingIntegral, 1> {};
struct Expi : Integral<GrowingIntegral, -1> {};

}  // namespace ndfn::math::complex_integrals
