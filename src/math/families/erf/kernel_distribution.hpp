// erf, erfc, and the normal distribution function with its logarithm.
//
//   erf        any x            a table up to 6, where it has become 1
//   erfc       |x| < 9          a table of the upper tail, which gives the other side too
//              beyond           exp(-x^2) erfcx(x), until that is 0 or 2
//   ndtr       likewise, with the seam at 10
//   log_ndtr   -30 <= x < 6     a table
//              above            -q - q^2 / 2, where q is the upper tail
//              below            the logarithm of the asymptotic series (DLMF 7.12.1)
//
// Where a table gives way to a formula is a matter of speed and size, if no bound is given below.
// `scripts/lengths.py erf` checks each table's number of terms.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/families/erf/kernel_f32.hpp"
#include "math/families/erf/kernel_scaled.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::erf {

struct ErfPieces {
  static constexpr Grid grid = even_grid(0, 6.03125, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble x) { return std::erf(x); }
};

// erfc(6) is under 2^-55, so from there on erf rounds to 1.
struct AnyErf : UsesPieces<ErfPieces>, CoversNumbers {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return negate_by(look_up<ErfPieces, G>(table, at_most(abs(x), 6)).value, x);
  }
};

// A tail is total erfc(scale x) / 2, which falls from `total` to 0. `rate` is scale^2.
struct ErfcTail {
  static constexpr Grid grid = even_grid(0, 9, 5);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return std::erfc(x); }
  static constexpr double total = 2;
  static constexpr double rate = 1;
  static constexpr double scale = 1;
  static constexpr double vanished = 27.5;
};

struct NormalTail {
  static constexpr Grid grid = even_grid(0, 10, 5);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return ndtr(-x); }
  static constexpr double total = 1;
  static constexpr double rate = 0.5;
  static constexpr double scale = std::numbers::sqrt2 / 2;
  static constexpr double vanished = 39;
};

// The tail as exp(-rate x^2) erfcx(scale x) total / 2, for scale x >= 2, where FarErfcx's table
// begins. That table ends at 32, and the result is 0 well before the limit of 30.
template <class Tail, Grade G, Lanes V>
NDFN_LANE V far_tail(const double* table, V x) {
  const V bounded = at_most(x, 30 / Tail::scale);
  const V scaled = FarErfcx::evaluate<G>(table, bounded * Tail::scale);
  const Extended<V> exponent = exact_product(-Tail::rate * bounded, bounded);
  return exp_of_any<G>(exponent) * (scaled * (Tail::total / 2));
}

// The tail at Sign x, from its value at |x|.
template <class Tail, int Sign, Lanes V>
NDFN_LANE V on_either_side(V x, V upper) {
  return select(Sign > 0 ? x < 0.0 : x > 0.0, Tail::total - upper, upper);
}

template <class Tail, int Sign>
struct NearTail : Piecewise<Tail, Symmetry::even> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return on_either_side<Tail, Sign>(
        x, Piecewise<Tail, Symmetry::even>::template evaluate<G>(table, x));
  }
};

// Whether the tail is `total` or 0. Below -9 it is within 2^-62 of its total, and from `vanished`
// on it is under 2^-1080.
template <class Tail, int Sign, Lanes V>
NDFN_LANE Mask<V> is_saturated(V x) {
  constexpr double vanished = Tail::vanished;
  const V place = Sign > 0 ? x : -x;
  return (place <= -9.0) | (place >= vanished);
}

template <class Tail, int Sign>
struct FarTail : FarErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) >= 9.0) & !is_saturated<Tail, Sign>(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return far_tail<Tail, G>(table, abs(x));
  }
};

struct LogNdtrPieces {
  static constexpr Grid grid = even_grid(-30, 6, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return log_ndtr(x); }
};

// log(1 - q) = -q - q^2 / 2 - ..., where q = ndtr(-x) < 2^-29, so the next term is under 2^-59 q.
struct UpperLogNdtr : FarErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= 6.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V q = far_tail<NormalTail, G>(table, x);
    return q * mul_sub(q, -0.5, 1.0);
  }
};

// ndtr(x) = exp(-x^2 / 2) (1 + gaussian_excess(-1 / x^2)) / (sqrt(2 pi) |x|). Below -30 the series'
// argument is under 2^-9, and above -2^500 it is normal and x^2 is finite.
struct LowerLogNdtr {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x < -30.0) & (x > -0x1p500);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double density_at_zero = std::numbers::inv_sqrtpi * NormalTail::scale;
    const V inverse = -1.0 / x;
    const V ratio = mul_add(inverse, gaussian_excess(-inverse * inverse), inverse);
    return mul_add(-0.5 * x, x, log_of_normal<G>(density_at_zero * ratio));
  }
};

template <class Tail, int Sign>
struct TailKernel : Kernel<1, NearTail<Tail, Sign>, AtFullGrade<FarTail<Tail, Sign>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(is_saturated<Tail, Sign>(x), on_either_side<Tail, Sign>(x, V(0.0)));
  }
};

struct Erf : WithF32<F32Sigmoid<F32ErfPieces>, Kernel<1, AnyErf>> {};
struct Erfc : WithF32<F32Tail<F32ErfcTail, 1>, TailKernel<ErfcTail, 1>> {};
struct Ndtr : WithF32<F32Tail<F32NormalTail, -1>, TailKernel<NormalTail, -1>> {};

struct LogNdtr : Kernel<1, Piecewise<LogNdtrPieces>, LowerLogNdtr, UpperLogNdtr> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    constexpr double vanished = NormalTail::vanished;
    return Edges<V>().at(x == -infinity, x).at(x >= vanished, -0.0);
  }
};

}  // namespace ndfn::math::erf
