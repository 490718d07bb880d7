// Coverage and small regions that several kernels of one argument share.
#pragma once

#include "math/core/exp.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math {

struct CoversNumbers {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_number(x);
  }
};

struct CoversFinite {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) < infinity;
  }
};

struct CoversNonNegative {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= 0.0;
  }
};

struct CoversPositiveNormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_positive_normal(x);
  }
};

template <int Limit>
struct CoversSizeUpTo {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) <= static_cast<double>(Limit);
  }
};

template <int Limit>
struct CoversAbove {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x > static_cast<double>(Limit);
  }
};

// Where a function has become e^x.
template <int Limit>
struct ExpBelow {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x < static_cast<double>(Limit);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return exp_of_any<G>(x);
  }
};

}  // namespace ndfn::math
