// The central distributions that the noncentral ones mix, in lanes. careful_central.hpp has the
// same in long double.
#pragma once

#include "math/families/incomplete/kernel_beta.hpp"
#include "math/families/incomplete/kernel_gamma.hpp"

namespace ndfn::math::noncentral {

using incomplete::LaneTail;
using incomplete::Scaled;

template <Lanes V>
NDFN_LANE Extended<V> plus(Extended<V> a, Extended<V> b) {
  const Extended<V> sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

template <Lanes V>
NDFN_LANE Extended<V> less(Extended<V> a, Extended<V> b) {
  return plus(a, {-b.high, -b.low});
}

// The gamma distributions with the shapes a + j at `place`, or the beta distributions with those
// and b at the odds place / b. The first is the limit of the second, with x = 0 and y = 1.
template <Lanes V>
struct Central {
  const double* table;
  bool is_beta;
  V a;
  V b;
  Extended<V> place;

  [[nodiscard]] NDFN_LANE V x() const { return is_beta ? place.high / (place.high + b) : 0.0; }
  [[nodiscard]] NDFN_LANE V y() const { return is_beta ? b / (place.high + b) : 1.0; }

  // The derivative of the logarithm of the density, in that of the place.
  [[nodiscard]] NDFN_LANE V lambda(V j) const { return y() * (((a - place.high) + j) - place.low); }
};

// x^a e^-x / Gamma(a). The low part of a counts only if a is large.
template <Lanes V>
NDFN_OUTLINED Scaled<V> gamma_density(const double* table, const Extended<V>& a,
                                      const Extended<V>& x) {
  Scaled<V> density = incomplete::gamma_density<Grade::full>(
      incomplete::gamma_shape<Grade::full>(table, a.high), x.high);
  density.exponent.low =
      mul_add(a.high - x.high, x.low / x.high - a.low / a.high, density.exponent.low);
  return density;
}

template <Lanes V>
NDFN_LANE incomplete::BetaShapes<V> shapes_at(const Central<V>& law, V shape) {
  return incomplete::beta_shapes<Grade::full>(
      shape, law.b, incomplete::beta_delta<Grade::full>(law.table, shape, law.b));
}

// At j = 0.
template <Lanes V>
NDFN_OUTLINED Scaled<V> density_of(const Central<V>& law) {
  if (!law.is_beta) return gamma_density(law.table, Extended<V>{law.a, 0.0}, law.place);
  return incomplete::beta_density<Grade::full>(
      shapes_at(law, law.a), incomplete::place_of_odds<Grade::full>(law.place, law.b));
}

// `shape` is a + j.
template <Lanes V>
NDFN_OUTLINED LaneTail<V> tail_of(const Central<V>& law, const V& shape, const V& /*j*/,
                                  const Mask<V>& active) {
  constexpr Grade full = Grade::full;
  if (law.is_beta) {
    return incomplete::beta_lane_tail<full>(law.table, shapes_at(law, shape),
                                            incomplete::place_of_odds<full>(law.place, law.b),
                                            active);
  }
  LaneTail<V> tail = incomplete::gamma_lane_tail<full>(
      law.table, incomplete::gamma_shape<full>(law.table, shape), law.place.high, active);
  const V move = law.place.low / law.place.high;
  tail.density.exponent.low = mul_add(tail.lambda, move, tail.density.exponent.low);
  tail.ratio = mul_add(neg_mul_add(tail.lambda, tail.ratio, select(tail.is_upper, V(-1.0), V(1.0))),
                       move, tail.ratio);
  return tail;
}

// The normal distribution's upper tail over its density, at z >= 0. From 30 on, eight levels of its
// continued fraction (DLMF 7.9.1) are within 2^-64.
template <Lanes V>
NDFN_LANE V far_mills_ratio(V z) {
  V rest = z;
  for (int k = 8; k > 0; --k) rest = z + static_cast<double>(k) / rest;
  return 1.0 / rest;
}

template <Lanes V>
NDFN_LANE V mills_ratio(const double* table, V z) {
  const V near =
      incomplete::UsesTables::look_up<incomplete::MillsPieces, Grade::full>(table, z + 1.0).value;
  return any(z > 30.0) ? select(z > 30.0, far_mills_ratio(z), near) : near;
}

}  // namespace ndfn::math::noncentral
