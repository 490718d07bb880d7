// Lengths of vectors and their reciprocals, and the derivatives of hypot and atan2.
//
//   a sum of squares from 2^-960 to 2^1000   by the definition
//   other finite coordinates                 hypot scales them by 2^600 or 2^-600; the rest take
//                                            the careful path
//
// hypot's f32 region follows the definition, and then corrects the root by its exact residual.
#pragma once

#include "math/core/f32/parts.hpp"
#include "math/core/f32/reciprocal.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math {

template <Lanes V, class... Rest>
NDFN_LANE V sum_of_squares(V x, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return x * x;
  } else {
    return mul_add(x, x, sum_of_squares(rest...));
  }
}

// Whether the sum of squares has lost nothing to overflow or underflow. Above 2^-960, a subnormal
// square is under 2^-62 of the sum.
template <Lanes V, class... Rest>
NDFN_LANE Mask<V> has_safe_squares(V x, Rest... rest) {
  const V sum = sum_of_squares(x, rest...);
  return (sum > 0x1p-960) & (sum < 0x1p1000);
}

namespace elementary {

// With r for the length: r, 1 / r, x / r and x / r^2.
enum class Radial { length, reciprocal, cosine, inversion };

template <Radial F>
struct ModerateRadius {
  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V x, Rest... rest) {
    return has_safe_squares(x, rest...);
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V x, Rest... rest) {
    const V sum = sum_of_squares(x, rest...);
    if constexpr (F == Radial::length) return sqrt(sum);
    if constexpr (F == Radial::reciprocal) return 1.0 / sqrt(sum);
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

// Within these bounds the sum of squares is between 2^-81 and 2^126, so it is a finite float, and
// an ULP of it is a normal one.
struct F32Radius {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    const V size = abs(x) + abs(y);
    return (size > 0x1p-40) & (size < 0x1p63);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V longer = greater_of(abs(x), abs(y));
    const V shorter = lesser_of(abs(x), abs(y));
    const Extended<V> square = exact_product(longer, longer);
    const Extended<V> sum = plus_product(square.high, shorter, shorter, square.low);
    const V root = sqrt(sum.high);
    const V defect = residual(root, root, sum.high) + sum.low;
    return mul_add(defect, guessed_reciprocal(root + root), root);
  }
};

struct Hypot
    : TakesNan<WithF32<F32Radius, Kernel<2, ModerateRadius<Radial::length>, ScaledRadius>>> {};
struct Norm3d : TakesNan<Kernel<3, ModerateRadius<Radial::length>>> {};
struct Norm4d : TakesNan<Kernel<4, ModerateRadius<Radial::length>>> {};
struct Rhypot : TakesNan<Kernel<2, ModerateRadius<Radial::reciprocal>>> {};
struct Rnorm3d : TakesNan<Kernel<3, ModerateRadius<Radial::reciprocal>>> {};
struct Rnorm4d : TakesNan<Kernel<4, ModerateRadius<Radial::reciprocal>>> {};
struct HypotDerivative : Kernel<2, ModerateRadius<Radial::cosine>> {};
struct NormDerivative : Kernel<4, ModerateRadius<Radial::cosine>> {};
struct Atan2Derivative : Kernel<2, ModerateRadius<Radial::inversion>> {};

}  // namespace elementary
}  // namespace ndfn::math
