// Numbers with twice a lane's precision, for exponents and phases (Dekker, 1971). Unlike an
// Extended, a Twofold always has its low part within an ULP of its high one. The error of a sum is
// small against its terms, and not against a result that cancels.
#pragma once

#include "math/core/coefficients.hpp"
#include "math/core/complex/coefficients.hpp"
#include "math/core/extended.hpp"
#include "math/lanes/complex.hpp"

namespace ndfn::math {

template <Lanes V>
struct Twofold {
  using T = Twofold;

  V high;
  V low;

  NDFN_LANE Twofold(V number) : high(number), low(0.0) {}
  NDFN_LANE explicit Twofold(double number) : high(number), low(0.0) {}
  NDFN_LANE Twofold(Extended<V> exact) : high(exact.high), low(exact.low) {}

  // From a second part that is no larger than the first.
  static NDFN_LANE T of(V larger, V smaller) { return ordered_sum(larger, smaller); }
  static NDFN_LANE T of(Extended<V> parts) { return of(parts.high, parts.low); }

  [[nodiscard]] NDFN_LANE Extended<V> parts() const { return {high, low}; }
  // For a factor that is a power of two.
  [[nodiscard]] NDFN_LANE T scaled(V factor) const {
    return Extended<V>{high * factor, low * factor};
  }

  friend NDFN_LANE T operator-(T a) { return Extended<V>{-a.high, -a.low}; }
  friend NDFN_LANE T operator+(T a, T b) {
    const Extended<V> sum = exact_sum(a.high, b.high);
    return of(sum.high, sum.low + (a.low + b.low));
  }
  friend NDFN_LANE T operator+(T a, V b) {
    const Extended<V> sum = exact_sum(a.high, b);
    return of(sum.high, sum.low + a.low);
  }
  friend NDFN_LANE T operator-(T a, T b) { return a + -b; }
  friend NDFN_LANE T operator-(T a, V b) { return a + -b; }
  friend NDFN_LANE T operator*(T a, T b) {
    const Extended<V> product = exact_product(a.high, b.high);
    return of(product.high, mul_add(a.high, b.low, mul_add(a.low, b.high, product.low)));
  }
  friend NDFN_LANE T operator*(T a, V b) { return of(product_of<Grade::full>(a.parts(), b)); }
  friend NDFN_LANE T operator/(T a, T b) {
    return of(quotient_of<Grade::full>(a.parts(), b.parts()));
  }
  friend NDFN_LANE T mul_add(T a, T b, T c) { return a * b + c; }
  friend NDFN_LANE T mul_sub(T a, T b, T c) { return a * b - c; }
  friend NDFN_LANE T sqrt(T a) {
    const V root = sqrt(a.high);
    return of(root,
              (residual(root, root, a.high) + a.low) / select(root == 0.0, V(1.0), root + root));
  }
};

template <Lanes V>
using TwofoldComplex = Complex<Twofold<V>>;

template <Lanes V>
NDFN_LANE Twofold<V> select(Mask<V> mask, Twofold<V> a, Twofold<V> b) {
  return select_extended(mask, a.parts(), b.parts());
}

template <Lanes V>
NDFN_LANE TwofoldComplex<V> select(Mask<V> mask, TwofoldComplex<V> a, TwofoldComplex<V> b) {
  return {select(mask, a.re, b.re), select(mask, a.im, b.im)};
}

template <Lanes V>
NDFN_LANE TwofoldComplex<V> twofold(Complex<V> z) {
  return {z.re, z.im};
}

template <Lanes V>
NDFN_LANE Complex<V> leading(TwofoldComplex<V> z) {
  return {z.re.high, z.im.high};
}

template <Lanes V>
NDFN_LANE Twofold<V> twofold_product(V a, V b) {
  return exact_product(a, b);
}

template <Lanes V>
NDFN_LANE TwofoldComplex<V> twofold_square(Complex<V> z) {
  return {twofold_product(z.re, z.re) - twofold_product(z.im, z.im),
          twofold_product(z.re, z.im + z.im)};
}

// A constant of coefficients.hpp, to as many bits as the lane type holds.
#define NDFN_CONSTANT(name) Twofold<V>::of(constants::name##_high, constants::name##_low)

template <Lanes V>
NDFN_LANE V pi_of() {
  return NDFN_CONSTANT(pi).high;
}

// The careful path runs the same methods on a longer type (long_lane.hpp). A method takes its
// lengths from this, which is -log of the error that it should leave.
template <Lanes V>
inline constexpr bool is_long = sizeof(typename V::Number) > sizeof(double);

template <Lanes V>
inline constexpr double log_precision = is_long<V> ? 44 : 35;

// A method's table, which has the precision of its lanes.
template <Lanes V>
using TableOf = const typename V::Number*;

// A quotient of two exact numbers, such as a coefficient.
template <Lanes V>
NDFN_LANE V ratio(double numerator, double denominator) {
  return V(static_cast<typename V::Number>(numerator) / denominator);
}

}  // namespace ndfn::math
