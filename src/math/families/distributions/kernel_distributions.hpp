// The distributions. Each kernel maps its arguments, with no rounding that would show, to those
// of the incomplete gamma or beta function's kernel, and has that kernel's regions.
//
//   chi-square   P(df / 2, x / 2)
//   Poisson      Q(k + 1, m) (DLMF 8.4.10)
//   binomial     1 - I_p(k + 1, n - k) (DLMF 8.17.5)
//   F            I(dfn / 2, dfd / 2) at the odds dfn x / dfd
//   Student      t^2 has the F distribution with 1 and df degrees of freedom
#pragma once

#include "math/families/incomplete/kernel_quantile.hpp"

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

struct FisherLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V x) {
    return suits_beta_kernel(dfn * 0.5, dfd * 0.5) & incomplete::suits_odds(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V dfn, V dfd, V x) {
    return incomplete::point_of_odds<G>(dfn * 0.5, dfd * 0.5, exact_product(dfn, x), dfd);
  }
};

struct SquareOfStudentLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return FisherLaw::covers(V(1.0), df, t * t);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaLanes<V> point(V df, V t) {
    return incomplete::point_of_odds<G>(V(0.5), df * 0.5, exact_product(t, t), df);
  }
};

// The mass beyond |t| on one side is half of the upper tail of t^2.
struct StudentRegion : BetaRegion<SquareOfStudentLaw, Side::upper> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V df, V t) {
    const V half = BetaRegion::evaluate<G>(table, df, t) * 0.5;
    return select(t < 0.0, half, 1.0 - half);
  }
};

struct ChiSquareQuantile : incomplete::UsesStirling {
  using Halved = incomplete::GammaQuantile<Side::upper>;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V p) {
    return Halved::covers(df * 0.5, p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V df, V p) {
    return Halved::evaluate<G>(table, df * 0.5, p) * 2.0;
  }
};

template <Side S>
struct FisherQuantile : incomplete::UsesStirling {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V p) {
    return incomplete::BetaQuantile<S>::covers(dfn * 0.5, dfd * 0.5, p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V dfn, V dfd, V p) {
    const V odds = incomplete::beta_lane_root<G>(table, dfn * 0.5, dfd * 0.5,
                                                 incomplete::lane_goal<S>(p), covers(dfn, dfd, p));
    return odds * dfd / dfn;
  }
};

struct StudentQuantile : incomplete::UsesStirling {
  using OfSquare = FisherQuantile<Side::upper>;

  template <Lanes V>
  static NDFN_LANE V both_tails(V p) {
    return select(p > 0.5, 1.0 - p, p) * 2.0;
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V p) {
    return OfSquare::covers(V(1.0), df, both_tails(p));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V df, V p) {
    return copysign(sqrt(OfSquare::evaluate<G>(table, V(1.0), df, both_tails(p))), p - 0.5);
  }
};

struct Chdtr : GammaKernel<ChiSquareLaw, Side::lower> {};
struct Chdtrc : GammaKernel<ChiSquareLaw, Side::upper> {};
struct Chdtri : Kernel<2, ChiSquareQuantile> {};
struct Stdtr : Kernel<2, StudentRegion> {};
struct Stdtrit : Kernel<2, StudentQuantile> {};
struct Fdtr : Kernel<3, BetaRegion<FisherLaw, Side::lower>> {};
struct Fdtrc : Kernel<3, BetaRegion<FisherLaw, Side::upper>> {};
struct Fdtri : Kernel<3, FisherQuantile<Side::lower>> {};
struct Pdtr : GammaKernel<PoissonLaw, Side::upper> {};
struct Pdtrc : GammaKernel<PoissonLaw, Side::lower> {};
struct Bdtr : Kernel<3, BetaRegion<BinomialLaw, Side::upper>> {};
struct Bdtrc : Kernel<3, BetaRegion<BinomialLaw, Side::lower>> {};

}  // namespace ndfn::math::distributions
