// Carlson's integrals by his duplication theorem (DLMF 19.26.18 to 19.26.22), which draws the
// arguments together until a series about their mean serves (19.36.1 and 19.36.2).
//
// The arguments are not divided by 4 at each step. So their differences stay as they are, and the
// weight w doubles. T is a V or a Dual<V>; every step is monotonic in each argument, so neither
// values nor derivatives cancel.
#pragma once

#include "math/core/dual.hpp"

namespace ndfn::math::elliptic {

// The spread of the arguments, over the least of them, at which the series are within 2^-54, or
// 2^-30 at single grade (`scripts/lengths.py elliptic`).
template <Grade G>
inline constexpr double series_spread = G == Grade::single ? 0x1p-3 : 0x1p-6;

// No step has a power above the fifth, so between these sizes none overflows or underflows.
inline constexpr double least_argument = 0x1p-150;
inline constexpr double greatest_argument = 0x1p150;

template <Lanes V>
NDFN_LANE Mask<V> has_moderate_size(V a) {
  return (a >= least_argument) & (a <= greatest_argument);
}

template <Lanes V>
struct Sorted {
  V least;
  V middle;
  V most;
};

template <Lanes V>
NDFN_LANE Sorted<V> sorted(V x, V y, V z) {
  const V lower = lesser_of(x, y);
  const V upper = greater_of(x, y);
  return {lesser_of(lower, z), greater_of(lower, lesser_of(upper, z)), greater_of(upper, z)};
}

// One of the three may be smaller, or 0.
template <Lanes V>
NDFN_LANE Mask<V> suits_duplication(V x, V y, V z) {
  const Sorted<V> sizes = sorted(x, y, z);
  return (sizes.least >= 0.0) & (sizes.middle >= least_argument) & (x + y + z <= greatest_argument);
}

template <Lanes V>
NDFN_LANE V square_root(V a) {
  return sqrt(a);
}

// The tiny term lets a constant 0 keep its derivative of 0.
template <Lanes V>
NDFN_LANE Dual<V> square_root(Dual<V> a) {
  const V root = sqrt(a.value);
  return {root, a.derivative / mul_add(root, 2.0, 0x1p-1000)};
}

// R_F at arguments that are close together.
template <class T>
NDFN_LANE T rf_about_mean(T x, T y, T z) {
  const T inverse = 3.0 / (x + y + z);
  const T dx = 1.0 - x * inverse;
  const T dy = 1.0 - y * inverse;
  const T minus_dz = dx + dy;
  const T e2 = dx * dy - minus_dz * minus_dz;
  const T e3 = -(dx * dy * minus_dz);
  const T by_e2_squared = mul_add(e2, -5.0 / 208, mul_add(e3, 1.0 / 16, 1.0 / 24));
  const T by_e2 = mul_add(e2, by_e2_squared, mul_add(e3, -3.0 / 44, -1.0 / 10));
  const T root = square_root(inverse);
  return mul_add(mul_add(e2, by_e2, e3 * mul_add(e3, 3.0 / 104, 1.0 / 14)), root, root);
}

// R_J likewise.
template <class T>
NDFN_LANE T rj_about_mean(T x, T y, T z, T p) {
  const T inverse = 5.0 / mul_add(p, 2.0, x + y + z);
  const T dx = 1.0 - x * inverse;
  const T dy = 1.0 - y * inverse;
  const T dz = 1.0 - z * inverse;
  const T dp = (dx + dy + dz) * -0.5;
  const T triple = dx * dy * dz;
  const T square = dp * dp;
  const T pairs = mul_add(dx, dy, (dx + dy) * dz);
  const T e2 = mul_add(square, -3.0, pairs);
  const T e3 = mul_add(dp + dp, pairs - square, triple);
  const T e4 = dp * mul_add(dp, pairs, triple + triple);
  const T e5 = triple * square;
  const T by_e2_squared = mul_add(e2, -1.0 / 16, mul_add(e3, 45.0 / 272, 9.0 / 88));
  const T by_e2 =
      mul_add(e2, by_e2_squared,
              mul_add(e3, -9.0 / 52, mul_add(e4, 3.0 / 20, mul_add(e5, -9.0 / 68, -3.0 / 14))));
  const T by_e3 = mul_add(e3, 3.0 / 40, mul_add(e4, -9.0 / 68, 1.0 / 6));
  const T excess = mul_add(e2, by_e2, mul_add(e3, by_e3, mul_add(e4, -3.0 / 22, e5 * (3.0 / 26))));
  const T power = inverse * square_root(inverse);
  return mul_add(excess, power, power);
}

// R_C(a^2, y) in the wanted lanes, where a >= 0 and y > 0. With b = sqrt(y), a step takes a to
// a + b and y to 2 b (a + b). The series is that of atan(t) / t at t^2 = e (DLMF 19.2.18).
template <class T, class M>
NDFN_LANE T rc_of_root(T a, T y, M wanted, double spread) {
  using V = decltype(value_of(a));
  const V limit = abs(mul_sub(value_of(a), value_of(a), value_of(y))) * (1 / spread);
  V w = 1.0;
  for (M apart = wanted; any(apart = apart & (value_of(a) * value_of(a) < limit));) {
    const T b = square_root(y);
    a = select(apart, a + b, a);
    y = select(apart, (b + b) * a, y);
    w = select(apart, w + w, w);
  }
  const T inverse = 1.0 / a;
  const T e = mul_add(y * inverse, inverse, -1.0);
  T series = mul_add(mul_add(e, 1.0 / 17, -1.0 / 15), e, 1.0 / 13);
  series = mul_add(mul_add(mul_add(series, e, -1.0 / 11), e, 1.0 / 9), e, -1.0 / 7);
  series = mul_add(mul_add(series, e, 1.0 / 5), e, -1.0 / 3);
  return mul_add(series * e, inverse, inverse) * w;
}

template <class T>
struct SymmetricIntegrals {
  T rf;
  T rj;  // R_D is R_J at p = z
};

// R_F(x, y, z), and R_D(x, y, z) if it is asked for. They are NaN unless suits_duplication.
//
//   R_F(x, y, z) = 2 R_F(x + l, y + l, z + l),   l = sqrt(x y) + sqrt(y z) + sqrt(z x)
//   R_D(x, y, z) = 2 R_D(x + l, y + l, z + l) + 3 / (sqrt(z) (z + l))
template <bool WithRd, class T>
NDFN_OUTLINED SymmetricIntegrals<T> rf_and_rd(T x, T y, T z, double spread) {
  using V = decltype(value_of(x));
  V least = lesser_of(lesser_of(value_of(x), value_of(y)), value_of(z));
  const V most = greater_of(greater_of(value_of(x), value_of(y)), value_of(z));
  const V limit = (most - least) * (1 / spread);
  Mask<V> apart = suits_duplication(value_of(x), value_of(y), value_of(z));
  V w = select(apart, V(1.0), V(not_a_number));
  T sum(0.0);
  while (any(apart = apart & (least < limit))) {
    const T root_y = square_root(y);
    const T root_z = square_root(z);
    const T l = select(apart, mul_add(square_root(x), root_y + root_z, root_y * root_z), T(0.0));
    x = x + l;
    y = y + l;
    z = z + l;
    least = least + value_of(l);
    if constexpr (WithRd) sum = select(apart, sum + w / (root_z * z), sum);
    w = select(apart, w + w, w);
  }
  if constexpr (WithRd) sum = mul_add(sum, 3.0, rj_about_mean(x, y, z, z) * w);
  return {rf_about_mean(x, y, z) * w, sum};
}

// R_F(x, y, z) and R_J(x, y, z, p), or NaN unless suits_duplication and p has a moderate size.
//
//   R_J(x, y, z, p) = 2 R_J(x + l, y + l, z + l, p + l) + 6 R_C(d^2, 2 sqrt(p) (p + l) d)
//   d = (sqrt(p) + sqrt(x)) (sqrt(p) + sqrt(y)) (sqrt(p) + sqrt(z))
template <class T>
NDFN_OUTLINED SymmetricIntegrals<T> rf_and_rj(T x, T y, T z, T p, double spread) {
  using V = decltype(value_of(x));
  V least = lesser_of(lesser_of(value_of(x), value_of(y)), lesser_of(value_of(z), value_of(p)));
  const V most =
      greater_of(greater_of(value_of(x), value_of(y)), greater_of(value_of(z), value_of(p)));
  const V limit = (most - least) * (1 / spread);
  Mask<V> apart =
      suits_duplication(value_of(x), value_of(y), value_of(z)) & has_moderate_size(value_of(p));
  V w = select(apart, V(1.0), V(not_a_number));
  T sum(0.0);
  while (any(apart = apart & (least < limit))) {
    const T root_x = square_root(x);
    const T root_y = square_root(y);
    const T root_z = square_root(z);
    const T root_p = square_root(p);
    const T l = select(apart, mul_add(root_x, root_y + root_z, root_y * root_z), T(0.0));
    const T d = (root_p + root_x) * (root_p + root_y) * (root_p + root_z);
    x = x + l;
    y = y + l;
    z = z + l;
    p = p + l;
    least = least + value_of(l);
    const T term = rc_of_root(d, (root_p + root_p) * p * d, apart, spread);
    sum = select(apart, mul_add(term, w, sum), sum);
    w = select(apart, w + w, w);
  }
  return {rf_about_mean(x, y, z) * w, mul_add(sum, 6.0, rj_about_mean(x, y, z, p) * w)};
}

// A sum, or NaN if it is under 2^-9 of the size of its terms. Terms that are right to a few ULP
// then keep it within 1e-12.
template <Lanes V>
NDFN_LANE V unless_cancelled(V sum, V size) {
  return select(abs(sum) >= size * 0x1p-9, sum, V(not_a_number));
}

}  // namespace ndfn::math::elliptic
