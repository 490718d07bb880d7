// The inverses, as multiples of erfcinv(t), where t is the mass of the distribution's two tails. An
// argument gives both t and the signed distance 1 - t from the median. Whichever is small is exact.
//
//   erfinv, erfcinv, ndtri   t >= 1/2            the distance times a table in t
//                            down to 2^-8        a table in t
//                            down to 2^-1022     a table in -log(t)
//   ndtri_exp                2^-7 <= -y < 2^30   two tables
//                            nearer to 0         the table in -log(t), with t = -2 expm1(y)
//                            beyond              the asymptotic series
//
// The ends of the tables are a matter of speed and size. `scripts/lengths.py erf` checks their
// numbers of terms.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/f32/edge.hpp"
#include "math/core/log.hpp"
#include "math/core/piecewise_root.hpp"
#include "math/families/erf/careful_methods.hpp"
#include "math/families/gamma/kernel_range.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::erf {

template <Lanes V>
struct Quantile {
  V tails;     // t
  V distance;  // 1 - t, with the result's sign
};

struct ErfScale {
  static constexpr LongDouble scale = 1;
};

struct NormalScale {
  static constexpr LongDouble scale = root_two;
};

struct OfErf {
  using Scale = ErfScale;
  template <Lanes V>
  static NDFN_LANE Quantile<V> quantile(V y) {
    return {1.0 - abs(y), y};
  }
};

struct OfErfc {
  using Scale = ErfScale;
  template <Lanes V>
  static NDFN_LANE Quantile<V> quantile(V y) {
    return {select(y < 1.0, y, 2.0 - y), 1.0 - y};
  }
};

struct OfNdtr {
  using Scale = NormalScale;
  template <Lanes V>
  static NDFN_LANE Quantile<V> quantile(V p) {
    const V twice = p + p;
    return {OfErfc::quantile(twice).tails, twice - 1.0};
  }
};

template <class Scale>
struct CentralPieces {
  static constexpr Grid grid = octave_grid(-8, 0, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble t) { return Scale::scale * erfcinv(t) / odd_divisor(t); }
};

template <class Scale>
struct OuterPieces {
  static constexpr Grid grid = octave_grid(2, 10, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble w) { return Scale::scale * erfcinv(std::exp(-w)); }
};

inline constexpr double least_central_tails = CentralPieces<ErfScale>::grid.low;

template <class Of, class Spec = CentralPieces<typename Of::Scale>>
struct CentralInverse : UsesPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    return Of::quantile(y).tails >= least_central_tails;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    const Quantile<V> q = Of::quantile(y);
    // The grid ends just short of t = 1, where the factor is 0.
    const V t = at_most(q.tails, 1 - 0x1p-53);
    const V factor = select(t < 0.5, copysign(V(1.0), q.distance), q.distance);
    return factor * UsesPieces<Spec>::template look_up<Spec, G>(table, t).value;
  }
};

template <class Of, class Spec = OuterPieces<typename Of::Scale>>
struct OuterInverse : UsesPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    const V t = Of::quantile(y).tails;
    return (t >= 0x1p-1022) & (t < least_central_tails);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    const Quantile<V> q = Of::quantile(y);
    const V w = -log_of_normal<G>(q.tails);
    return negate_by(UsesPieces<Spec>::template look_up<Spec, G>(table, w).value, q.distance);
  }
};

template <class Scale>
struct F32InversePieces : DistancePieces {
  static LongDouble value(LongDouble t) { return CentralPieces<Scale>::value(t); }
};

template <class Scale>
using F32Central = F32OddByDistance<F32InversePieces<Scale>>;

template <class Of>
struct F32Inverse : F32Central<typename Of::Scale> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    return Of::quantile(y).tails >= least_f32_distance;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V y) {
    const Quantile<V> q = Of::quantile(y);
    return F32Inverse::odd_value(table, q.tails, q.distance);
  }
};

struct NdtriExpPieces {
  static constexpr Grid grid = octave_grid(-7, 10, 3);
  static constexpr Terms terms{8, 12};
  static constexpr Root root{ln2_nearest, ln2_rest, 0.5, 1};
  static LongDouble function(LongDouble w) { return ndtri_exp(-w); }
};

struct FarNdtriExpPieces {
  static constexpr Grid grid = octave_grid(10, 30, 2);
  static constexpr Terms terms{12, 12};
  static LongDouble value(LongDouble w) { return ndtri_exp(-w); }
};

// Here t is under 2^-6, so -log(t) is over 4, where its table begins.
struct UpperNdtriExp : UsesPieces<OuterPieces<NormalScale>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    return (y > -0x1p-7) & (y < 0.0);
  }

  // log(t) = log(-2 y) + y / 2 + y^2 / 24 - y^4 / 2880, and the next term is under 2^-59.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V y) {
    const V series = y * mul_add(y, mul_add(y * y, -1.0 / 2880, 1.0 / 24), 0.5);
    const V log_t = gamma::log_of_positive<G>(-2.0 * y) + series;
    return look_up<OuterPieces<NormalScale>, G>(table, -log_t).value;
  }
};

// x^2 / 2 = w - log(4 pi w) / 2, with w = -y (DLMF 7.17.3). The next term is about log(w) / (4 w),
// which is under 2^-57 of w.
struct LowerNdtriExp {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V y) {
    return (y <= -0x1p30) & (y > -infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V y) {
    constexpr double log_four_pi = 2.5310242469692907;
    return -2.0 * sqrt(mul_sub(y, -0.5, 0.25 * (log_of_normal<G>(-y) + log_four_pi)));
  }
};

template <class Of, class F32 = F32Inverse<Of>>
struct Inverse : WithF32<F32, Kernel<1, CentralInverse<Of>, AtFullGrade<OuterInverse<Of>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y) {
    const Quantile<V> q = Of::quantile(y);
    return Edges<V>()
        .at(q.tails == 0.0, copysign(V(infinity), q.distance))
        .undefined(q.tails < 0.0);
  }
};

struct Erfinv : Inverse<OfErf, F32Central<ErfScale>> {};
struct Erfcinv : Inverse<OfErfc> {};
struct Ndtri : Inverse<OfNdtr> {};

struct NdtriExp : Kernel<1, AtFullGrade<Mirrored<PiecewiseAroundRoot<NdtriExpPieces>>>,
                         AtFullGrade<Mirrored<Piecewise<FarNdtriExpPieces>>>,
                         AtFullGrade<UpperNdtriExp>, AtFullGrade<LowerNdtriExp>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V y) {
    return Edges<V>().at(y == 0.0, infinity).at(y == -infinity, y).undefined(y > 0.0);
  }
};

}  // namespace ndfn::math::erf
