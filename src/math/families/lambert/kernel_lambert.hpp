// Lambert's W and Wright's omega, from tables. Their intervals shrink towards each singularity, so
// beside the branch point they are over y = x + 1 / e, a sum that is exact there.
//
//   W_0(x)    2^-12 <= y < 2^20    W / x while y < 2, which keeps the zero at 0, and then W
//             beyond               omega(log(x))
//   W_-1(x)   2^-12 <= y < 1/8     over y
//             2^-24 <= -x < 1/4    over -x
//             nearer to 0          over -log(-x)
//   both      y < 2^-12            kernel_branch_point.hpp
//   omega(x)  x < -40              e^x
//             -40 <= x < 8         even intervals
//             8 <= x < 2^20        by octaves
//             beyond               x - log(x) + log(x) / x (DLMF 4.13.10)
//
// For x < -40, omega(x) is within 2^-57 of e^x, relative. The other edges only limit the tables'
// size. W's derivative is W / (x (1 + W)), or on the principal branch a table of its own.
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/regions.hpp"
#include "math/families/gamma/kernel_range.hpp"
#include "math/families/lambert/careful.hpp"
#include "math/families/lambert/kernel_branch_point.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::lambert {

struct PrincipalPieces {
  static constexpr Grid grid = octave_grid(-12, 20, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble y) {
    const LongDouble x = y - inverse_e;
    return lambert_w(Branch::principal, x) / (y < 2 ? x : 1);
  }
};

struct PrincipalDerivativePieces {
  static constexpr Grid grid = PrincipalPieces::grid;
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble y) {
    return lambert_w_derivative(Branch::principal, y - inverse_e);
  }
};

struct LowerStartPieces {
  static constexpr Grid grid = octave_grid(-12, -3, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble y) { return lambert_w(Branch::lower, y - inverse_e); }
};

struct LowerEndPieces {
  static constexpr Grid grid = octave_grid(-24, -2, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble minus_x) { return lambert_w(Branch::lower, -minus_x); }
};

// Over u = -log(-x), where -W is the fixed point of u + log(-W). Each step gains 4 bits or more.
struct LowerLogPieces {
  static constexpr Grid grid = octave_grid(4, 10, 2);
  static constexpr Terms terms{12, 12};
  static LongDouble value(LongDouble u) {
    LongDouble size = u;
    for (int step = 0; step < 16; ++step) size = u + std::log(size);
    return -size;
  }
};

struct OmegaPieces {
  static constexpr Grid grid = even_grid(-40, 8, 2);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return wright_omega(x); }
};

struct LargeOmegaPieces {
  static constexpr Grid grid = octave_grid(3, 20, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return wright_omega(x); }
};

// The region in which a table over y is the function itself.
template <class Spec>
struct FromBranchPoint : UsesPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<Spec>(x + inverse_e);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return Piecewise<Spec>::template evaluate<G>(table, x + inverse_e);
  }
};

struct TabledPrincipal : FromBranchPoint<PrincipalPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return FromBranchPoint::evaluate<G>(table, x) * select(x + inverse_e < 2.0, x, V(1.0));
  }
};

// W_0(x) = omega(log(x)). This overlaps the table over y, and for finite x > 2^19, log(x) is
// between 13 and 710 and so on omega's grid.
struct LargePrincipal : UsesPieces<LargeOmegaPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x > 0x1p19) & (x < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return look_up<LargeOmegaPieces, G>(table, log_of_normal<G>(x)).value;
  }
};

struct TinyLower : UsesPieces<LowerLogPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    constexpr double least = LowerEndPieces::grid.low;
    return (x < 0.0) & (x > -least);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return look_up<LowerLogPieces, G>(table, -gamma::log_of_positive<G>(-x)).value;
  }
};

// The next term, log(x) (log(x) - 2) / (2 x^2), is under 2^-53 of the result.
struct HugeOmega {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    constexpr double least = LargeOmegaPieces::grid.high;
    return (x >= least) & (x < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V logarithm = log_of_normal<G>(x);
    return x + (logarithm / x - logarithm);
  }
};

// From a region of W. Off the branch point's own region, |1 + W| is over 1/32.
template <class Region>
struct DerivativeFrom : AtFullGrade<Region> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V w = Region::template evaluate<G>(table, x);
    return w / (1.0 + w) / x;
  }
};

using LowerEnd = Mirrored<Piecewise<LowerEndPieces>>;
using LowerStart = FromBranchPoint<LowerStartPieces>;

struct Lambertw
    : Kernel<1, TabledPrincipal, LargePrincipal, BesideBranchPoint<Branch::principal, false>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, infinity).undefined(is_below_branch_point(x));
  }
};

struct LambertwDerivative
    : Kernel<1, FromBranchPoint<PrincipalDerivativePieces>, DerivativeFrom<LargePrincipal>,
             BesideBranchPoint<Branch::principal, true>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, 0.0).undefined(is_below_branch_point(x));
  }
};

template <class... Region>
struct LowerBranch : Kernel<1, Region...> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, -infinity).undefined((x > 0.0) | is_below_branch_point(x));
  }
};

struct LambertwM1 : LowerBranch<LowerEnd, LowerStart, AtFullGrade<TinyLower>,
                                BesideBranchPoint<Branch::lower, false>> {};
struct LambertwM1Derivative
    : LowerBranch<DerivativeFrom<LowerEnd>, DerivativeFrom<LowerStart>, DerivativeFrom<TinyLower>,
                  BesideBranchPoint<Branch::lower, true>> {};

struct Wrightomega : Kernel<1, Piecewise<LargeOmegaPieces>, Piecewise<OmegaPieces>,
                            AtFullGrade<ExpBelow<-40>>, AtFullGrade<HugeOmega>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, infinity).at(x <= -saturated_exponent, 0.0);
  }
};

}  // namespace ndfn::math::lambert
