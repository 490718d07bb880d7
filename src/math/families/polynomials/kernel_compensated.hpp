// Compensated arithmetic (Ogita, Rump and Oishi, 2005): a number as plain doubles would give it,
// with the rounding error that it has gathered. Their sum is good to about twice the precision.
//
// The error is never folded into the value, so it shows whether a recurrence was stable.
#pragma once

#include "math/core/dual.hpp"

namespace ndfn::math::polynomials {

template <Lanes V>
struct Compensated {
  using C = Compensated;
  V value;
  V error;

  NDFN_LANE explicit Compensated(V number, V its_error = 0.0) : value(number), error(its_error) {}
  NDFN_LANE explicit Compensated(Extended<V> a) : value(a.high), error(a.low) {}

  NDFN_LANE V sum() const { return value + error; }
  NDFN_LANE Extended<V> folded() const { return exact_sum(value, error); }

  friend NDFN_LANE C operator-(C a) { return C(-a.value, -a.error); }
  friend NDFN_LANE C operator+(C a, V b) {
    const auto [high, low] = exact_sum(a.value, b);
    return C(high, low + a.error);
  }
  friend NDFN_LANE C operator+(C a, C b) { return C(a.value, a.error + b.error) + b.value; }
  friend NDFN_LANE C operator-(C a, C b) { return a + -b; }
  friend NDFN_LANE C operator*(C a, V b) {
    return C(product_of<Grade::full>(Extended<V>{a.value, a.error}, b));
  }
  friend NDFN_LANE C operator*(C a, C b) {
    const auto [high, low] = exact_product(a.value, b.value);
    return C(high, mul_add(a.error, b.sum(), mul_add(a.value, b.error, low)));
  }
  friend NDFN_LANE C operator/(C a, C b) {
    return C(quotient_of<Grade::full>(Extended<V>{a.value, a.error}, b.folded()));
  }
  friend NDFN_LANE C select(Mask<V> mask, C a, C b) {
    return C(select(mask, a.value, b.value), select(mask, a.error, b.error));
  }
};

// The recurrences run on a Compensated<V>, and for a derivative in a parameter on a Dual<V> or a
// CompensatedDual<V>. The rest of this file gives the three the same operations.
template <Lanes V>
using CompensatedDual = Dual<Compensated<V>>;

template <Lanes V>
NDFN_LANE CompensatedDual<V> operator*(CompensatedDual<V> a, Constant<V> b) {
  return {a.value * b, a.derivative * b};
}

template <Lanes V>
NDFN_LANE CompensatedDual<V> operator*(CompensatedDual<V> a, Compensated<V> b) {
  return {a.value * b, a.derivative * b};
}

template <Lanes V>
NDFN_LANE CompensatedDual<V> select(Mask<V> mask, CompensatedDual<V> a, CompensatedDual<V> b) {
  return {select(mask, a.value, b.value), select(mask, a.derivative, b.derivative)};
}

// a + k for a whole k. That is a multiple of a's last place, so the short sum is exact.
template <Lanes V>
NDFN_LANE V plus(V a, double k) {
  return a + k;
}

template <Lanes V>
NDFN_LANE Compensated<V> plus(Compensated<V> a, double k) {
  const auto [high, low] = ordered_sum(V(k), a.value);
  return Compensated<V>(high, low + a.error);
}

template <class T>
NDFN_LANE Dual<T> plus(Dual<T> a, double k) {
  return {plus(a.value, k), a.derivative};
}

// a / k, without a division in the lanes.
template <Lanes V>
NDFN_LANE V divided(V a, double k) {
  return a * (1 / k);
}

template <Lanes V>
NDFN_LANE Compensated<V> divided(Compensated<V> a, double k) {
  const V quotient = divided(a.value, k);
  return Compensated<V>(quotient, divided(residual(quotient, V(k), a.value) + a.error, k));
}

template <class T>
NDFN_LANE Dual<T> divided(Dual<T> a, double k) {
  return {divided(a.value, k), divided(a.derivative, k)};
}

// A product that needs no rounding, as with a power of two.
template <Lanes V>
NDFN_LANE V scaled_by(V a, V scale) {
  return a * scale;
}

template <Lanes V>
NDFN_LANE Compensated<V> scaled_by(Compensated<V> a, V scale) {
  return Compensated<V>(a.value * scale, a.error * scale);
}

template <class T, Lanes V>
NDFN_LANE Dual<T> scaled_by(Dual<T> a, V scale) {
  return {scaled_by(a.value, scale), scaled_by(a.derivative, scale)};
}

// The sizes of a number's values and of its errors.
template <Lanes V>
NDFN_LANE Pair<V> sizes_of(V a) {
  return {abs(a), 0.0};
}

template <Lanes V>
NDFN_LANE Pair<V> sizes_of(Compensated<V> a) {
  return {abs(a.value), abs(a.error)};
}

template <class T>
NDFN_LANE auto sizes_of(Dual<T> a) {
  auto sizes = sizes_of(a.value);
  const auto more = sizes_of(a.derivative);
  sizes = {sizes.first + more.first, sizes.second + more.second};
  return sizes;
}

// A constant of the type of the first argument.
template <Lanes V>
NDFN_LANE Compensated<V> constant_like(Compensated<V> /*model*/, double number) {
  return Compensated<V>(V(number));
}

template <class T>
NDFN_LANE Dual<T> constant_like(Dual<T> /*model*/, double number) {
  return {T(number), T(0.0)};
}

}  // namespace ndfn::math::polynomials
