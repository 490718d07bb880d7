// hypot, and the derivatives of hypot and atan2.
//
//   2^-960 < x^2 + y^2 < 2^1000   by the definition
//   other finite x and y          hypot scales them by 2^600 or 2^-600; the derivatives are left
//                                 to the careful path
#pragma once

#include "math/kernel.hpp"

namespace ndfn::math {

template <Lanes V>
NDFN_LANE V sum_of_squares(V x, V y) {
  return mul_add(x, x, y * y);
}

// Whether the sum of squares has lost nothing to overflow or underflow.
template <Lanes V>
NDFN_LANE Mask<V> has_safe_squares(V x, V y) {
  const V sum = sum_of_squares(x, y);
  return (sum > 0x1p-960) & (sum < 0x1p1000);
}

namespace elementary {

enum class Radial { length, cosine, inversion };

template <Radial F>
struct ModerateRadius {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return has_safe_squares(x, y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V sum = sum_of_squares(x, y);
    if constexpr (F == Radial::length) return sqrt(sum);
    return x / (F == Radial::cosine ? sqrt(sum) : sum);
  }
};

struct ScaledRadius {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) < infinity) & (abs(y) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V scale = select(abs(x) + abs(y) > 1.0, V(0x1p-600), V(0x1p600));
    return sqrt(sum_of_squares(x * scale, y * scale)) / scale;
  }
};

struct Hypot : Kernel<2, ModerateRadius<Radial::length>, ScaledRadius> {};
struct HypotSlope : Kernel<2, ModerateRadius<Radial::cosine>> {};
struct Atan2Slope : Kernel<2, ModerateRadius<Radial::inversion>> {};

}  // namespace elementary
}  // namespace ndfn::math
