// The upper tail of Kolmogorov's distribution, and its inverse (careful_kolmogorov.hpp).
//
//   kolmogorov   y < 4      a table
//                beyond     2 q, since q^3 is under 2^-138
//   kolmogi      p <= 1/2   sqrt(-log(q) / 2), with a table of q / (p / 2)
//                beyond     a table over -log(1 - p)
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/distributions/careful_kolmogorov.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::distributions {

struct KolmogorovPieces {
  static constexpr Grid grid = even_grid(0.125, 4, 6);
  static constexpr Terms terms{8, 12};
  static constexpr LongDouble (*value)(LongDouble) = kolmogorov_l;
};

struct TabledKolmogorov : Piecewise<KolmogorovPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    return at_most(Piecewise::evaluate<G>(table, y), 1);
  }
};

struct FarKolmogorov {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    return (y >= 4.0) & (y < 20.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y) {
    return times_exp<G>(V(2.0), exact_product(y, -2.0 * y));
  }
};

struct Kolmogorov : Kernel<1, TabledKolmogorov, AtFullGrade<FarKolmogorov>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y) {
    return Edges<V>().at(y < 0.125, 1.0).at(y >= 20.0, 0.0);
  }
};

struct UpperExcessPieces {
  static constexpr Grid grid = even_grid(0, 0.5, 4);
  static constexpr Terms terms{8, 12};
  static constexpr LongDouble (*value)(LongDouble) = kolmogorov_upper_excess;
};

struct LowerRootPieces {
  static constexpr Grid grid = octave_grid(-1, 6, 3);
  static constexpr Terms terms{8, 12};
  static constexpr LongDouble (*value)(LongDouble) = kolmogorov_lower_root;
};

struct TabledKolmogi : UsesPieces<UpperExcessPieces, LowerRootPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p > 0x1p-1000) & (p < 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V p) {
    const V q = 0.5 * p * look_up<UpperExcessPieces, G>(table, p).value;
    const V depth = -log_of_normal<G>(select(p > 0.5, 1.0 - p, q));
    return select(p > 0.5, look_up<LowerRootPieces, G>(table, depth).value, sqrt(0.5 * depth));
  }
};

struct Kolmogi : Kernel<1, TabledKolmogi> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V p) {
    return Edges<V>().at(p == 0.0, infinity).at(p == 1.0, 0.0).undefined((p < 0.0) | (p > 1.0));
  }
};

}  // namespace ndfn::math::distributions
