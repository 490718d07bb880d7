// entr, xlogy and xlog1py: a logarithm times a weight.
#pragma once

#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/families/information/kernel_f32.hpp"

namespace ndfn::math::information {

struct PositiveEntropy : CoversPositiveNormal {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    return -p * log_of_normal<G>(p);
  }
};

// x log(Offset + y), for an Offset of 0 or 1.
template <int Offset>
struct WeightedLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) < infinity) & (Offset == 0 ? is_positive_normal(y) : suits_log1p(y));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V logarithm = Offset == 0 ? log_of_normal<G>(y) : copysign(log1p_of<G>(y), y);
    return select(x == 0.0, V(0.0), x * logarithm);
  }
};

struct Entr : WithF32<F32Entropy, Kernel<1, PositiveEntropy>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V p) {
    return Edges<V>().at((p < 0.0) | (p == infinity), -infinity).at(p == 0.0, 0.0);
  }
};

template <int Offset, class F32>
struct Weighted : WithF32<F32, Kernel<2, WeightedLog<Offset>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const V excess = Offset == 0 ? y - 1.0 : y;  // It has the logarithm's sign.
    const Mask<V> is_x_infinite = abs(x) == infinity;
    return Edges<V>()
        .at(excess == 0.0, negate_by(excess, x))
        .at((y == -Offset) | (y == infinity) | is_x_infinite,
            negate_by(copysign(V(infinity), excess), x))
        .undefined((y < -Offset) | (is_x_infinite & (excess == 0.0)))
        .at(x == 0.0, 0.0);
  }
};

struct Xlogy : Weighted<0, F32WeightedLog> {};
struct Xlog1py : Weighted<1, F32WeightedLog1p> {};

}  // namespace ndfn::math::information
