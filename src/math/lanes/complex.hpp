// Complex numbers over any real type, with the textbook formulas. Their errors are small against
// the modulus, and not in each part, and they overflow where a squared modulus does.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

template <class T>
struct Complex {
  using C = Complex;

  T re;
  T im;

  friend NDFN_LANE C operator-(C a) { return {-a.re, -a.im}; }
  friend NDFN_LANE C conj(C a) { return {a.re, -a.im}; }
  friend NDFN_LANE C times_i(C a) { return {-a.im, a.re}; }
  friend NDFN_LANE C over_i(C a) { return {a.im, -a.re}; }
  friend NDFN_LANE T norm(C a) { return mul_add(a.re, a.re, a.im * a.im); }

  friend NDFN_LANE C operator+(C a, C b) { return {a.re + b.re, a.im + b.im}; }
  friend NDFN_LANE C operator-(C a, C b) { return {a.re - b.re, a.im - b.im}; }
  friend NDFN_LANE C operator+(C a, T b) { return {a.re + b, a.im}; }
  friend NDFN_LANE C operator-(C a, T b) { return {a.re - b, a.im}; }
  friend NDFN_LANE C operator-(T a, C b) { return {a - b.re, -b.im}; }
  friend NDFN_LANE C operator*(C a, T b) { return {a.re * b, a.im * b}; }
  friend NDFN_LANE C operator*(C a, C b) {
    return {mul_sub(a.re, b.re, a.im * b.im), mul_add(a.re, b.im, a.im * b.re)};
  }
  friend NDFN_LANE C reciprocal(C a) { return conj(a) * (T(1.0) / norm(a)); }
  friend NDFN_LANE C operator/(C a, C b) { return a * reciprocal(b); }

  // a b + c.
  friend NDFN_LANE C mul_add(C a, C b, C c) {
    return {mul_add(a.re, b.re, neg_mul_add(a.im, b.im, c.re)),
            mul_add(a.re, b.im, mul_add(a.im, b.re, c.im))};
  }
  friend NDFN_LANE C mul_add(C a, C b, T c) {
    return {mul_add(a.re, b.re, neg_mul_add(a.im, b.im, c)), mul_add(a.re, b.im, a.im * b.re)};
  }
  friend NDFN_LANE C mul_add(C a, T b, C c) {
    return {mul_add(a.re, b, c.re), mul_add(a.im, b, c.im)};
  }
};

template <Lanes V>
NDFN_LANE Complex<V> select(Mask<V> mask, Complex<V> a, Complex<V> b) {
  return {select(mask, a.re, b.re), select(mask, a.im, b.im)};
}

// Between the modulus and sqrt(2) times that.
template <Lanes V>
NDFN_LANE V rough_size(Complex<V> a) {
  return abs(a.re) + abs(a.im);
}

template <Lanes V>
NDFN_LANE Mask<V> is_negative(V a) {
  return copysign(V(1.0), a) < 0.0;
}

template <Lanes V>
NDFN_LANE Complex<V> conj_where(Mask<V> mask, Complex<V> a) {
  return {a.re, select(mask, -a.im, a.im)};
}

}  // namespace ndfn::math
