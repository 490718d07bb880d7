// asinh, acosh and atanh, as logarithms (DLMF 4.37.16, 4.37.19, 4.37.24).
//
//   asinh, acosh   |x| <= 2^30   log(|x| + sqrt(x^2 +- 1)), whose argument is kept in two parts
//                  beyond        log(2 |x|)
//   atanh          |x| < 1       log1p(2 |x| / (1 - |x|)) / 2
#pragma once

#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math::elementary {

// Beyond this, asinh(x) and acosh(x) differ from log(2 x) by about 1 / (4 x^2) < 2^-62.
inline constexpr double large_area_argument = 0x1p30;

template <bool Odd>
struct ModerateArea {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Odd ? abs(x) <= large_area_argument : (x >= 1.0) & (x <= large_area_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V size = abs(x);
    if constexpr (G == Grade::single && Odd) {
      // The sum's rounding would show in a tiny result. Under 2^-16, x itself is within
      // x^2 / 6 < 2^-34 of that, relative.
      const V area = log_of_normal<G>(size + sqrt(mul_add(x, x, 1.0)));
      return select(size < 0x1p-16, x, copysign(area, x));
    } else if constexpr (G == Grade::single) {
      return log1p_of<G>((x - 1.0) + sqrt((x - 1.0) * (x + 1.0)));
    } else {
      const Extended<V> square = exact_product(x, x);
      const Extended<V> radicand = exact_sum(square.high, V(Odd ? 1.0 : -1.0));
      const Extended<V> root = root_of(Extended<V>{radicand.high, radicand.low + square.low});
      const Extended<V> sum = Odd ? ordered_sum(root.high, size) : ordered_sum(size, root.high);
      return copysign(log_of_sum<G>(Extended<V>{sum.high, sum.low + root.low}), x);
    }
  }
};

template <bool Odd>
struct LargeArea {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ((Odd ? abs(x) : x) > large_area_argument) & (abs(x) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const ReducedLog<V> reduced = reduce_log(abs(x));
    return copysign(log_of_reduced<G>(reduced.e + 1.0, reduced.f, V(0.0)), x);
  }
};

struct AreaTangent {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) < 1.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V size = abs(x);
    const Extended<V> excess =
        quotient_of<G>(Extended<V>{size + size, 0.0}, ordered_sum(V(1.0), -size));
    const Extended<V> ratio = ordered_sum(V(1.0), excess.high);
    return copysign(V(0.5), x) * log_of_sum<G>(Extended<V>{ratio.high, ratio.low + excess.low});
  }
};

struct Asinh : WithF32<F32OddWithFar<F32AsinhPieces, F32FarAreaSine>,
                       Kernel<1, ModerateArea<true>, LargeArea<true>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == infinity, x);
  }
};

struct Acosh : WithF32<F32AreaCosine, Kernel<1, ModerateArea<false>, LargeArea<false>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, infinity).undefined(x < 1.0);
  }
};

struct Atanh : WithF32<F32OddByDistance<F32AtanhPieces>, Kernel<1, AreaTangent>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == 1.0, x * infinity).undefined(abs(x) > 1.0);
  }
};

}  // namespace ndfn::math::elementary
