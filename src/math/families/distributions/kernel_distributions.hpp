// The kernels of the distributions. Each has the regions of the incomplete gamma or beta function,
// through its law (kernel_laws.hpp), and its own edges.
#pragma once

#include "math/families/distributions/kernel_binomial.hpp"
#include "math/families/distributions/kernel_fisher_limit.hpp"
#include "math/families/distributions/kernel_student.hpp"
#include "math/families/incomplete/kernel_derivative_regions.hpp"

namespace ndfn::math::distributions {

using incomplete::at_bottom;
using incomplete::at_top;
using incomplete::BetaInShape;
using incomplete::BetaInVariable;
using incomplete::BetaQuantile;
using incomplete::BetaQuantileInChance;
using incomplete::BetaQuantileInShape;
using incomplete::DerivativeOf;
using incomplete::EndsAtZeroAndOne;
using incomplete::GammaKernel;
using incomplete::is_outside_unit;
using incomplete::Mass;
using incomplete::ShapeDerivativeOf;

struct Chdtr : GammaKernel<ChiSquareLaw, Mass<Side::lower>> {};
struct Chdtrc : GammaKernel<ChiSquareLaw, Mass<Side::upper>> {};
struct Chdtri : incomplete::GammaQuantileKernel<ChiSquareLaw, Side::upper> {};
struct ChdtrInDf : incomplete::GammaInShapeKernel<ChiSquareLaw> {};
struct ChdtrInX : incomplete::GammaInVariableKernel<ChiSquareLaw, Side::lower> {};
struct ChdtriInDf
    : ShapeDerivativeOf<Chdtri, incomplete::GammaQuantileInShape<ChiSquareLaw, Side::upper>> {};
struct ChdtriInP
    : DerivativeOf<Chdtri, incomplete::GammaQuantileInChance<ChiSquareLaw, Side::upper>> {};

struct Pdtr : GammaKernel<PoissonLaw, Mass<Side::upper>> {};
struct Pdtrc : GammaKernel<PoissonLaw, Mass<Side::lower>> {};
struct PdtrInM : incomplete::GammaInVariableKernel<PoissonLaw, Side::upper> {};

struct Stdtr
    : Kernel<2, CentralSeries, NearNormalTail,
             OfStudent<incomplete::BetaRegion<StudentLaw, Side::upper>>,
             AtFullGrade<OfStudent<incomplete::SmallBetaRegion<StudentLaw, Side::upper>>>> {
  // The tail is under (1 + t^2 / df)^(-df / 2), which within these bounds is under e^-820.
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V df, V t) {
    const Mask<V> is_far = abs(t) >= select(df >= 1024.0, V(64.0), V(infinity));
    return Edges<V>()
        .at(t * t <= 0x1p-800, 0.5)
        .at(is_far, select(t < 0.0, V(0.0), V(1.0)))
        .undefined(df <= 0.0);
  }
};

struct Stdtrit : Kernel<2, NearNormalQuantile, OfStudent<BetaQuantile<StudentLaw, Side::upper>>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> is_at_end(V p) {
    return p == 0.5;
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V df, V p) {
    return incomplete::with_ends<Side::lower>(Edges<V>().at(p == 0.5, 0.0), p, -infinity, infinity)
        .undefined((df <= 0.0) | is_outside_unit(p));
  }
};

// The density is even and smooth, so any tiny t serves for 0.
struct StudentDensity : OfStudent<BetaInVariable<StudentLaw, Side::lower>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return OfStudent::covers(df, at_least(abs(t), 0x1p-100));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V df, V t) {
    return OfStudent::evaluate<G>(table, delta, df, at_least(abs(t), 0x1p-100));
  }
};

struct StdtrInT : Kernel<2, AtFullGrade<StudentDensity>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V df, V t) {
    return Edges<V>().at(abs(t) == infinity, 0.0).undefined(df <= 0.0);
  }
};

struct StdtrInDf : Kernel<2, AtFullGrade<OfStudent<BetaInShape<StudentLaw, false>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V df, V t) {
    return Edges<V>()
        .at((t == 0.0) | (t == -infinity), 0.0)
        .at(t == infinity, -0.0)
        .undefined(df <= 0.0);
  }
};

struct StdtritInDf
    : ShapeDerivativeOf<Stdtrit, OfStudent<BetaQuantileInShape<StudentLaw, Side::upper, false>>> {};

struct StudentQuantileInChance
    : OfStudent<BetaQuantileInChance<StudentLaw, Side::upper, Side::lower>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> ends(V /*df*/, V p) {
    return Edges<V>().at((p == 0.0) | (p == 1.0), infinity);
  }
};

struct StdtritInP : DerivativeOf<Stdtrit, StudentQuantileInChance> {};

template <Side S>
struct FisherKernel : incomplete::BetaKernel<FisherLaw, S, AtFullGrade<FisherLimit<S>>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> is_at_end(V x) {
    return (x == 0.0) | (x == infinity);
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V dfn, V dfd, V x) {
    return Edges<V>()
        .at(x == 0.0, at_bottom<S>)
        .at(x == infinity, at_top<S>)
        .undefined((dfn <= 0.0) | (dfd <= 0.0) | (x < 0.0));
  }
};

struct Fdtr : FisherKernel<Side::lower> {};
struct Fdtrc : FisherKernel<Side::upper> {};

struct Fdtri : Kernel<3, BetaQuantile<FisherLaw, Side::lower>, AtFullGrade<FisherLimitQuantile>>,
               EndsAtZeroAndOne {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V dfn, V dfd, V p) {
    return incomplete::with_ends<Side::lower>(Edges<V>(), p, 0, infinity)
        .undefined((dfn <= 0.0) | (dfd <= 0.0) | is_outside_unit(p));
  }
};

struct FdtrInX : Kernel<3, AtFullGrade<BetaInVariable<FisherLaw, Side::lower>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V dfn, V dfd, V x) {
    return incomplete::within(Fdtr::edges(dfn, dfd, x),
                              Edges<V>()
                                  .at(x == 0.0, incomplete::density_at_end(dfn * 0.5, V(1.0)))
                                  .at(x == infinity, 0.0));
  }
};

struct FdtrInDfn : ShapeDerivativeOf<Fdtr, BetaInShape<FisherLaw, true>> {};
struct FdtrInDfd : ShapeDerivativeOf<Fdtr, BetaInShape<FisherLaw, false>> {};
struct FdtriInDfn : ShapeDerivativeOf<Fdtri, BetaQuantileInShape<FisherLaw, Side::lower, true>> {};
struct FdtriInDfd : ShapeDerivativeOf<Fdtri, BetaQuantileInShape<FisherLaw, Side::lower, false>> {};
struct FdtriInP : DerivativeOf<Fdtri, BetaQuantileInChance<FisherLaw, Side::lower>> {};

// S is the beta distribution's side, which is the other one.
template <Side S>
struct BinomialKernel : Kernel<3, incomplete::SaturatedBeta<BinomialLaw, S>, ManyTrials<S>,
                               FewTrials<S>, NoSuccess<S>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V k, V n, V p) {
    return Edges<V>()
        .at(p == 1.0, at_top<S>)
        .at((p == 0.0) | (k == n), at_bottom<S>)
        .at(k < 0.0, S == Side::lower ? 1.0 : not_a_number)
        .undefined((!(is_whole_number(k) & is_whole_number(n))) | (k > n) | is_outside_unit(p));
  }
};

template <Side S>
struct BinomialInChance : Kernel<3, AtFullGrade<BetaInVariable<BinomialLaw, S>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V k, V n, V p) {
    return incomplete::within(
        BinomialKernel<S>::edges(k, n, p),
        incomplete::beta_density_edges(k + 1.0, n - k, p, incomplete::side_sign<S>)
            .at((k < 0.0) | (k == n), 0.0));
  }
};

struct Bdtr : BinomialKernel<Side::upper> {};
struct Bdtrc : BinomialKernel<Side::lower> {};
struct BdtrInP : BinomialInChance<Side::upper> {};
struct BdtrcInP : BinomialInChance<Side::lower> {};

template <Side S>
struct NegativeBinomialKernel : Kernel<3, incomplete::SaturatedBeta<NegativeBinomialLaw, S>,
                                       incomplete::BetaRegion<NegativeBinomialLaw, S>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V k, V n, V p) {
    return Edges<V>()
        .at(p == 0.0, at_bottom<S>)
        .at(p == 1.0, at_top<S>)
        .undefined((!(is_count(k) & is_count(n - 1.0) & is_whole_number(n))) | is_outside_unit(p));
  }
};

struct Nbdtr : NegativeBinomialKernel<Side::lower> {};
struct Nbdtrc : NegativeBinomialKernel<Side::upper> {};
struct NbdtrInP
    : incomplete::InnerDerivativeOf<Nbdtr, BetaInVariable<NegativeBinomialLaw, Side::lower>> {};

}  // namespace ndfn::math::distributions
