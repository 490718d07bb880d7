// entr, xlogy and xlog1py: a logarithm times a weight.
//
//   a finite logarithm                 the product
//   its pole, or a weight of zero      a constant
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

struct EntropyOfImpossible {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return p <= 0.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    return select(p == 0.0, V(0.0), V(-infinity));
  }
};

// x log(Offset + y), for an Offset of 0 or 1.
template <int Offset>
struct WeightedLog {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*x*/, V y) {
    return Offset == 0 ? is_positive_normal(y) : suits_log1p(y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V logarithm = Offset == 0 ? log_of_normal<G>(y) : copysign(log1p_of<G>(y), y);
    return select(x == 0.0, V(0.0), x * logarithm);
  }
};

template <int Offset>
struct WeightedPole {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (y == -Offset) | ((x == 0.0) & !is_nan(y));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V /*y*/) {
    return select(x == 0.0, V(0.0), x * -infinity);
  }
};

struct Entr : WithF32<F32Entropy, Kernel<1, PositiveEntropy, EntropyOfImpossible>> {};
struct Xlogy : WithF32<F32WeightedLog, Kernel<2, WeightedLog<0>, WeightedPole<0>>> {};
struct Xlog1py : WithF32<F32WeightedLog1p, Kernel<2, WeightedLog<1>, WeightedPole<1>>> {};

}  // namespace ndfn::math::information
