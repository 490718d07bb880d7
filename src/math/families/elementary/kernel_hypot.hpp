// Lengths of vectors and their reciprocals, and the derivatives of those and of atan2.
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

// With r for the length: r, 1 / r, x / r, x / r^2 and -x / r^3.
enum class Radial { length, reciprocal, cosine, inversion, attraction };

template <Radial F>
struct ModerateRadius {
  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V x, Rest... rest) {
    if constexpr (F != Radial::attraction) return has_safe_squares(x, rest...);
    const V sum = sum_of_squares(x, rest...);
    return (sum > 0x1p-640) & (sum < 0x1p640);  // so that r^3 is normal
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V x, Rest... rest) {
    const V sum = sum_of_squares(x, rest...);
    if constexpr (F == Radial::length) return sqrt(sum);
    if constexpr (F == Radial::reciprocal) return 1.0 / sqrt(sum);
    if constexpr (F == Radial::attraction) return -x / (sum * sqrt(sum));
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

// As in C's hypot, an infinite coordinate outranks NaN.
template <std::size_t Arity, Radial F, class... Others>
struct Length : TakesNan<Kernel<Arity, ModerateRadius<F>, Others...>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V x, Rest... rest) {
    const V size = (abs(x) + ... + abs(rest));
    return Edges<V>()
        .undefined(is_nan(size))
        .at(size == 0.0, F == Radial::length ? 0.0 : infinity)
        .at(((abs(x) == infinity) | ... | (abs(rest) == infinity)),
            F == Radial::length ? infinity : 0.0);
  }
};

template <std::size_t Arity, Radial F>
struct RadialDerivative : Kernel<Arity, ModerateRadius<F>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V x, Rest... rest) {
    const Mask<V> is_origin = (abs(x) + ... + abs(rest)) == 0.0;
    const Mask<V> is_x_infinite = abs(x) == infinity;
    const Mask<V> is_rest_infinite = ((abs(rest) == infinity) | ...);
    const V far = F == Radial::attraction ? V(0.0) : copysign(V(0.0), x);
    if constexpr (F != Radial::cosine)
      return Edges<V>().at(is_x_infinite | is_rest_infinite, far).undefined(is_origin);
    return Edges<V>()
        .at(is_origin | is_rest_infinite, far)
        .at(is_x_infinite, copysign(V(1.0), x))
        .undefined(is_x_infinite & is_rest_infinite);
  }
};

struct Hypot : WithF32<F32Radius, Length<2, Radial::length, ScaledRadius>> {};
struct Norm3d : Length<3, Radial::length> {};
struct Norm4d : Length<4, Radial::length> {};
struct Rhypot : Length<2, Radial::reciprocal> {};
struct Rnorm3d : Length<3, Radial::reciprocal> {};
struct Rnorm4d : Length<4, Radial::reciprocal> {};
struct HypotDerivative : RadialDerivative<2, Radial::cosine> {};
struct NormDerivative : RadialDerivative<4, Radial::cosine> {};
struct RnormDerivative : RadialDerivative<4, Radial::attraction> {};
struct Atan2Derivative : RadialDerivative<2, Radial::inversion> {};

}  // namespace elementary
}  // namespace ndfn::math
