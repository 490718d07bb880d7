// Lambert's W and Wright's omega, from tables. Their intervals shrink towards each singularity, so
// beside the branch point they are over y = x + 1 / e, a sum that is exact there.
//
//   W_0(x)    2^-12 <= y < 2^20    W / x while y < 2, which keeps the zero at 0, and then W
//             beyond               omega(log(x))
//   W_-1(x)   2^-12 <= y < 1/8     over y
//             2^-24 <= -x < 1/4    over -x
//   omega(x)  x < -40              e^x
//             -40 <= x < 8         even intervals
//             8 <= x < 2^20        by octaves
//
// For x < -40, omega(x) is within 2^-57 of e^x, relative. The other edges only limit the tables'
// size, and the careful path takes what lies beyond them.
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/regions.hpp"
#include "math/families/lambert/careful.hpp"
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

struct Lambertw : Kernel<1, TabledPrincipal, LargePrincipal> {};
struct LambertwM1
    : Kernel<1, Mirrored<Piecewise<LowerEndPieces>>, FromBranchPoint<LowerStartPieces>> {};
struct Wrightomega
    : Kernel<1, Piecewise<LargeOmegaPieces>, Piecewise<OmegaPieces>, AtFullGrade<ExpBelow<-40>>> {};
struct LambertwDerivative : Kernel<1, FromBranchPoint<PrincipalDerivativePieces>> {};

}  // namespace ndfn::math::lambert
