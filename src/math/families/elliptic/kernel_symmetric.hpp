// The regions of Carlson's integrals and their derivatives in which no argument is negative. A
// derivative is in the first argument, unless it names another.
#pragma once

#include "math/families/elliptic/kernel_duplication.hpp"

namespace ndfn::math::elliptic {

struct RcByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (x >= 0.0) & (x <= greatest_argument) & has_moderate_size(y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return rc_of_root(sqrt(x), y, covers(x, y), series_spread<G>);
  }
};

struct RcDerivativeByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return has_moderate_size(x) & has_moderate_size(y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V a = sqrt(x);
    return rc_of_root(Dual<V>(a, 0.5 / a), Dual<V>(y), covers(x, y), series_spread<G>).derivative;
  }
};

struct RcYDerivativeByDuplication : RcByDuplication {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return rc_of_root(Dual<V>(sqrt(x)), Dual<V>(y, 1.0), covers(x, y), series_spread<G>).derivative;
  }
};

struct RfByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z) {
    return suits_duplication(x, y, z);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    return rf_and_rd<false>(x, y, z, series_spread<G>).rf;
  }
};

struct RdByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z) {
    return suits_duplication(x, y, z) & (z >= least_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    return rf_and_rd<true>(x, y, z, series_spread<G>).rj;
  }
};

// -R_D(y, z, x) / 6 (DLMF 19.18.1).
struct RfDerivativeByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z) {
    return RdByDuplication::covers(y, z, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    return RdByDuplication::evaluate<G>(y, z, x) * (-1.0 / 6);
  }
};

template <bool InZ>
struct RdDerivativeByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z) {
    return RdByDuplication::covers(x, y, z) & ((InZ ? z : x) >= least_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    using D = Dual<V>;
    return rf_and_rd<true>(D(x, InZ ? 0.0 : 1.0), D(y), D(z, InZ ? 1.0 : 0.0), series_spread<G>)
        .rj.derivative;
  }
};

// 2 R_G = z R_F + (z - x) (y - z) R_D / 3 + sqrt(x y / z) (DLMF 19.21.10). With z between the
// others, no term is negative.
struct RgByDuplication : RfByDuplication {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V first, V second, V third) {
    const auto [x, z, y] = sorted(first, second, third);
    const auto [rf, rd] = rf_and_rd<true>(x, y, z, series_spread<G>);
    return 0.5 * mul_add(z, rf, mul_add((z - x) * (y - z), rd * (1.0 / 3), sqrt(x * (y / z))));
  }
};

// (3 R_F - x R_D(y, z, x)) / 12, which cancels by no more than the logarithm of x / y.
struct RgDerivativeByDuplication : RfByDuplication {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z) {
    const auto [rf, rd] = rf_and_rd<true>(y, z, x, series_spread<G>);
    return mul_sub(rf, 3.0, select(x == 0.0, V(0.0), x * rd)) * (1.0 / 12);
  }
};

struct RjByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z, V p) {
    return suits_duplication(x, y, z) & has_moderate_size(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z, V p) {
    return rf_and_rj(x, y, z, p, series_spread<G>).rj;
  }
};

template <bool InP>
struct RjDerivativeByDuplication {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z, V p) {
    return RjByDuplication::covers(x, y, z, p) & ((InP ? p : x) >= least_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z, V p) {
    using D = Dual<V>;
    return rf_and_rj(D(x, InP ? 0.0 : 1.0), D(y), D(z), D(p, InP ? 1.0 : 0.0), series_spread<G>)
        .rj.derivative;
  }
};

}  // namespace ndfn::math::elliptic
