// Tables throughout. Their intervals shrink towards each singularity, so beside the branch point
// they are over y = x + 1 / e, which is exact there.
//
//   W_0(x)    2^-12 <= y < 2^20    W / x while y < 2, which keeps the zero at 0, and then W
//             beyond               omega(log(x))
//   W_-1(x)   2^-12 <= y < 1/8     over y
//             2^-24 <= -x < 1/4    over -x
//   omega(x)  x < -40              e^x
//             -40 <= x < 8         even intervals
//             8 <= x < 2^20        by octaves
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/regions.hpp"
#include "math/families/lambert/careful.hpp"
#include "math/families/lambert/kernel_list.hpp"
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
  static LongDouble value(LongDouble size) { return lambert_w(Branch::lower, -size); }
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

struct LowerEnd : UsesPieces<LowerEndPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<LowerEndPieces>(-x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return look_up<LowerEndPieces, G>(table, -x).value;
  }
};

struct Lambertw : Kernel<1, TabledPrincipal, LargePrincipal> {};
struct LambertwM1 : Kernel<1, LowerEnd, FromBranchPoint<LowerStartPieces>> {};
struct Wrightomega
    : Kernel<1, Piecewise<LargeOmegaPieces>, Piecewise<OmegaPieces>, AtFullGrade<ExpBelow<-40>>> {};
struct LambertwDerivative : Kernel<1, FromBranchPoint<PrincipalDerivativePieces>> {};

}  // namespace ndfn::math::lambert
