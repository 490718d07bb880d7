// The complete integrals, as functions of p = 1 - m. Rounding p costs under half an ULP.
//
//   2^-14 <= p < 2^10   a table by octaves
//   0 < p < 2^-14       four terms of the series in p and log(p) (DLMF 19.12.1 and 19.12.2)
//
// At p = 2^-14 the four terms are within 2^-57 (`scripts/lengths.py elliptic`). The edge at 2^10
// only limits the table's size.
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/families/elliptic/careful_legendre.hpp"

namespace ndfn::math::elliptic {

struct CompleteTable {
  static constexpr Grid grid = octave_grid(-14, 10, 5);
  static constexpr Terms terms{4, 8};
};

// With l = log(4 / sqrt(p)),
// K = l + (1/4) (l - 1) p + (9/64) (l - 7/6) p^2 + (25/256) (l - 37/30) p^3 + ...
struct FirstKind : CompleteTable {
  static LongDouble value(LongDouble p) { return complete_first(p); }

  template <Lanes V>
  static NDFN_LANE V series(V p, V l) {
    const V tail = mul_add(p * (25.0 / 256), l - 37.0 / 30, (l - 7.0 / 6) * (9.0 / 64));
    return mul_add(p, mul_add(p, tail, (l - 1.0) * 0.25), l);
  }
};

// E = 1 + (1/2) (l - 1/2) p + (3/16) (l - 13/12) p^2 + (15/128) (l - 6/5) p^3 + ...
struct SecondKind : CompleteTable {
  static LongDouble value(LongDouble p) { return complete_second(p); }

  template <Lanes V>
  static NDFN_LANE V series(V p, V l) {
    const V tail = mul_add(p * (15.0 / 128), l - 6.0 / 5, (l - 13.0 / 12) * (3.0 / 16));
    return mul_add(p, mul_add(p, tail, (l - 0.5) * 0.5), 1.0);
  }
};

// l = -log(p / 16) / 2, and the bound 2^-1018 keeps p / 16 normal.
template <class Kind>
struct BesideSingularity {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    constexpr double limit = Kind::grid.low;
    return (p >= 0x1p-1018) & (p < limit);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    return Kind::series(p, log_of_normal<G>(p * 0.0625) * -0.5);
  }
};

// A region in p, as one in m.
template <class Region>
struct InParameter : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m) {
    return Region::covers(1.0 - m);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V m) {
    return Region::template evaluate<G>(1.0 - m);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V m) {
    return Region::template evaluate<G>(table, 1.0 - m);
  }
};

template <class Kind>
using CompleteKernel =
    Kernel<1, InParameter<Piecewise<Kind>>, InParameter<BesideSingularity<Kind>>>;

struct Ellipk : CompleteKernel<FirstKind> {};
struct Ellipe : CompleteKernel<SecondKind> {};
struct Ellipkm1 : Kernel<1, Piecewise<FirstKind>, BesideSingularity<FirstKind>> {};

}  // namespace ndfn::math::elliptic
