// The complete integrals and their derivatives, as functions of p = 1 - m. Rounding p costs under
// half an ULP.
//
//   2^-14 <= p < 2^14   a table by octaves
//   0 < p < 2^-14       four terms of the series in p and log(p) (DLMF 19.12.1 and 19.12.2)
//   p >= 2^14           the same at 1 / p (19.7.2)
//
// At p = 2^-14 the four terms are within 2^-57 (`scripts/lengths.py elliptic`).
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/families/elliptic/careful_legendre.hpp"

namespace ndfn::math::elliptic {

// K(1 - p) and E(1 - p) beyond the table. With q the lesser of p and 1 / p, and
// l = log(4 / sqrt(q)),
//
//   K(1 - q) = l + (1/4) (l - 1) q + (9/64) (l - 7/6) q^2 + (25/256) (l - 37/30) q^3 + ...
//   E(1 - q) = 1 + (1/2) (l - 1/2) q + (3/16) (l - 13/12) q^2 + (15/128) (l - 6/5) q^3 + ...
//
// For p > 1, the first is then divided by sqrt(p), and the second multiplied.
template <Lanes V>
NDFN_LANE Pair<V> complete_by_series(V p) {
  const V q = lesser_of(p, 1.0 / p);
  const V l = log_of_normal<Grade::full>(q * 0.0625) * -0.5;
  const V k_tail = mul_add(q * (25.0 / 256), l - 37.0 / 30, (l - 7.0 / 6) * (9.0 / 64));
  const V e_tail = mul_add(q * (15.0 / 128), l - 6.0 / 5, (l - 13.0 / 12) * (3.0 / 16));
  const V root = sqrt(at_least(p, 1.0));
  return {mul_add(q, mul_add(q, k_tail, (l - 1.0) * 0.25), l) / root,
          mul_add(q, mul_add(q, e_tail, (l - 0.5) * 0.5), 1.0) * root};
}

// A kind has its table's `value`, its limits, and its value `from` K and E beyond the table.
struct CompleteTable {
  static constexpr Grid grid = octave_grid(-14, 14, 5);
  static constexpr Terms terms{4, 8};
};

struct FirstKind : CompleteTable {
  static constexpr double at_zero = infinity;
  static constexpr double at_infinity = 0;

  static LongDouble value(LongDouble p) { return complete_first(p); }

  template <Lanes V>
  static NDFN_LANE V from(V /*p*/, V k, V /*e*/) {
    return k;
  }
};

struct SecondKind : CompleteTable {
  static constexpr double at_zero = 1;
  static constexpr double at_infinity = infinity;

  static LongDouble value(LongDouble p) { return complete_second(p); }

  template <Lanes V>
  static NDFN_LANE V from(V /*p*/, V /*k*/, V e) {
    return e;
  }
};

// The derivatives in p (DLMF 19.4.1 and 19.4.2). They cancel only near p = 1.
struct FirstKindDerivative : CompleteTable {
  static constexpr double at_zero = -infinity;
  static constexpr double at_infinity = -0.0;

  static LongDouble value(LongDouble p) { return complete_first_derivative(p); }

  template <Lanes V>
  static NDFN_LANE V from(V p, V k, V e) {
    return (k - e / p) / (2.0 * (1.0 - p));
  }
};

struct SecondKindDerivative : CompleteTable {
  static constexpr double at_zero = infinity;
  static constexpr double at_infinity = 0;

  static LongDouble value(LongDouble p) { return complete_second_derivative(p); }

  template <Lanes V>
  static NDFN_LANE V from(V p, V k, V e) {
    return (k - e) / (2.0 * (1.0 - p));
  }
};

// The bounds keep q / 16 normal.
template <class Kind>
struct BeyondTable {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V p) {
    return (p >= 0x1p-1018) & (p <= 0x1p1018) & !is_on_grid<Kind>(p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V p) {
    const auto [k, e] = complete_by_series(p);
    return Kind::from(p, k, e);
  }
};

// The base of a region that needs a complete integral, which it gets at full grade.
template <class Kind>
struct UsesComplete {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return UsesPieces<Kind>::template table<Grade::full>();
  }

  // For p of 0, or from 2^-1018 to 2^1018.
  template <Lanes V>
  static NDFN_OUTLINED V complete_at(const double* table, V p) {
    const V tabled = UsesPieces<Kind>::template look_up<Kind, Grade::full>(table, p).value;
    const Mask<V> beyond = !is_on_grid<Kind>(p);
    if (!any(beyond)) return tabled;
    constexpr double at_zero = Kind::at_zero;
    const V by_series = BeyondTable<Kind>::template evaluate<Grade::full>(p);
    return select(p == 0.0, V(at_zero), select(beyond, by_series, tabled));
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
struct CompleteKernel : Kernel<1, Piecewise<Kind>, BeyondTable<Kind>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V p) {
    constexpr double at_zero = Kind::at_zero;
    constexpr double at_infinity = Kind::at_infinity;
    return Edges<V>().at(p == 0.0, at_zero).at(p == infinity, at_infinity).undefined(p < 0.0);
  }
};

template <class Kind>
struct CompleteInParameter
    : Kernel<1, InParameter<Piecewise<Kind>>, InParameter<BeyondTable<Kind>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V m) {
    return CompleteKernel<Kind>::edges(1.0 - m);
  }
};

struct Ellipk : CompleteInParameter<FirstKind> {};
struct Ellipe : CompleteInParameter<SecondKind> {};
struct Ellipkm1 : CompleteKernel<FirstKind> {};
struct Ellipkm1Derivative : CompleteKernel<FirstKindDerivative> {};
struct Ellipem1Derivative : CompleteKernel<SecondKindDerivative> {};

}  // namespace ndfn::math::elliptic
