// Every kernel of the family. Each maps its arguments as careful.cpp does, and with no rounding
// that would show, to those of the incomplete gamma or beta function's kernel.
#pragma once

#include "math/distributions/kernel_list.hpp"
#include "math/incomplete/beta_kernel.hpp"
#include "math/incomplete/gamma_kernel.hpp"

namespace ndfn::math::distributions {

using incomplete::BetaLanes;
using incomplete::BetaRegion;
using incomplete::GammaKernel;
using incomplete::Side;
using incomplete::suits_beta_kernel;

struct ChiSquareLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> point(V df, V x) {
    return {df * 0.5, x * 0.5};
  }
};

struct PoissonLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> point(V k, V m) {
    return {select(k == rint(k), k + 1.0, not_a_number), m};
  }
};

struct BinomialLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V k, V n, V p) {
    return (k == rint(k)) & (n == rint(n)) & incomplete::BetaLaw::covers(k + 1.0, n - k, p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V k, V n, V p) {
    return incomplete::BetaLaw::point<G>(k + 1.0, n - k, p);
  }
};

// Where x / y = odds / dfd.
template <Grade G, Lanes V>
NDFN_OUTLINED BetaLanes<V> point_of_odds(V dfn, V dfd, Extended<V> odds) {
  const Extended<V> sum = exact_sum(odds.high, dfd);
  const Extended<V> total{sum.high, sum.low + odds.low};
  return {dfn * 0.5, dfd * 0.5, quotient_of<G>(odds, total),
          quotient_of<G>(Extended<V>{dfd, 0.0}, total)};
}

struct FisherLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V x) {
    return suits_beta_kernel(dfn * 0.5, dfd * 0.5) & (x > 0x1p-900) & (x < 0x1p900);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V dfn, V dfd, V x) {
    return point_of_odds<G>(dfn, dfd, exact_product(dfn, x));
  }
};

struct SquareOfStudentLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return FisherLaw::covers(V(1.0), df, t * t);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V df, V t) {
    return point_of_odds<G>(V(1.0), df, exact_product(t, t));
  }
};

struct StudentRegion : BetaRegion<SquareOfStudentLaw, Side::upper> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V df, V t) {
    const V half = BetaRegion::evaluate<G>(table, df, t) * 0.5;
    return select(t < 0.0, half, 1.0 - half);
  }
};

struct Chdtr : GammaKernel<ChiSquareLaw, Side::lower> {};
struct Chdtrc : GammaKernel<ChiSquareLaw, Side::upper> {};
struct Stdtr : Kernel<2, StudentRegion> {};
struct Fdtr : Kernel<3, BetaRegion<FisherLaw, Side::lower>> {};
struct Fdtrc : Kernel<3, BetaRegion<FisherLaw, Side::upper>> {};
struct Pdtr : GammaKernel<PoissonLaw, Side::upper> {};
struct Pdtrc : GammaKernel<PoissonLaw, Side::lower> {};
struct Bdtr : Kernel<3, BetaRegion<BinomialLaw, Side::upper>> {};
struct Bdtrc : Kernel<3, BetaRegion<BinomialLaw, Side::lower>> {};

}  // namespace ndfn::math::distributions
