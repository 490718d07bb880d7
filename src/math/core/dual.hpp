// Lanes of dual numbers. A method that is a template over V and Dual<V> gives its derivative in an
// order or shape too. Each function here holds where its plain namesake does.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/lanes/dual.hpp"

namespace ndfn::math {

// A side that is constant. It takes no part in deducing V, so it may also be a double.
template <class V>
using Constant = std::type_identity_t<V>;

template <Lanes V>
NDFN_LANE V value_of(V a) {
  return a;
}

template <Lanes V>
NDFN_LANE V value_of(Dual<V> a) {
  return a.value;
}

template <Lanes V>
NDFN_LANE Dual<V> operator+(Dual<V> a, Constant<V> b) {
  return {a.value + b, a.derivative};
}

template <Lanes V>
NDFN_LANE Dual<V> operator+(Constant<V> a, Dual<V> b) {
  return b + a;
}

template <Lanes V>
NDFN_LANE Dual<V> operator-(Dual<V> a, Constant<V> b) {
  return {a.value - b, a.derivative};
}

template <Lanes V>
NDFN_LANE Dual<V> operator-(Constant<V> a, Dual<V> b) {
  return {a - b.value, -b.derivative};
}

template <Lanes V>
NDFN_LANE Dual<V> operator*(Dual<V> a, Constant<V> b) {
  return {a.value * b, a.derivative * b};
}

template <Lanes V>
NDFN_LANE Dual<V> operator*(Constant<V> a, Dual<V> b) {
  return b * a;
}

template <Lanes V>
NDFN_LANE Dual<V> operator/(Dual<V> a, Constant<V> b) {
  return {a.value / b, a.derivative / b};
}

template <Lanes V>
NDFN_LANE Dual<V> operator/(Constant<V> a, Dual<V> b) {
  const V reciprocal = 1.0 / b.value;
  const V quotient = a * reciprocal;
  return {quotient, -quotient * (reciprocal * b.derivative)};
}

template <Lanes V>
NDFN_LANE Dual<V> mul_add(Dual<V> a, Dual<V> b, Dual<V> c) {
  return {mul_add(a.value, b.value, c.value),
          mul_add(a.derivative, b.value, mul_add(a.value, b.derivative, c.derivative))};
}

template <Lanes V>
NDFN_LANE Dual<V> mul_add(Dual<V> a, Constant<V> b, Dual<V> c) {
  return {mul_add(a.value, b, c.value), mul_add(a.derivative, b, c.derivative)};
}

template <Lanes V>
NDFN_LANE Dual<V> mul_add(Dual<V> a, Dual<V> b, Constant<V> c) {
  return {mul_add(a.value, b.value, c), mul_add(a.derivative, b.value, a.value * b.derivative)};
}

template <Lanes V>
NDFN_LANE Dual<V> mul_add(Dual<V> a, Constant<V> b, Constant<V> c) {
  return {mul_add(a.value, b, c), a.derivative * b};
}

template <Lanes V>
NDFN_LANE Dual<V> select(Mask<V> mask, Dual<V> a, Dual<V> b) {
  return {select(mask, a.value, b.value), select(mask, a.derivative, b.derivative)};
}

template <Grade G, Lanes V>
NDFN_LANE Dual<V> exp_of_any(Dual<V> a) {
  const V power = exp_of_any<G>(a.value);
  return {power, power * a.derivative};
}

template <Grade G, Lanes V>
NDFN_LANE Dual<V> log_of_normal(Dual<V> a) {
  return {log_of_normal<G>(a.value), a.derivative / a.value};
}

template <Grade G, Lanes V>
NDFN_LANE Dual<V> log1p_of(Dual<V> a) {
  return {log1p_of<G>(a.value), a.derivative / (1.0 + a.value)};
}

}  // namespace ndfn::math
