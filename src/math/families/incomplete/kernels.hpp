// Every kernel of the family.
#pragma once

#include "math/families/incomplete/kernel_derivative_regions.hpp"
#include "math/families/incomplete/kernel_list.hpp"
#include "math/families/incomplete/kernel_log_beta.hpp"

namespace ndfn::math::incomplete {

template <Side S>
struct BetaTailKernel : BetaKernel<BetaLaw, S>, EndsAtZeroAndOne {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    return beta_edges<S>(a, b, x);
  }
};

template <Side S>
struct BetaQuantileKernel : Kernel<3, BetaQuantile<BetaInverse, S>>, EndsAtZeroAndOne {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V p) {
    const Edges<V> of_shapes =
        Edges<V>().at((a == 0.0) | (b == infinity), 0.0).at((b == 0.0) | (a == infinity), 1.0);
    return with_ends<S>(of_shapes, p, 0, 1).undefined(is_outside_beta(a, b, p));
  }
};

struct Gammainc : GammaKernel<GammaLaw, Mass<Side::lower>> {};
struct Gammaincc : GammaKernel<GammaLaw, Mass<Side::upper>> {};
struct Gammaincinv : GammaQuantileKernel<GammaLaw, Side::lower> {};
struct Gammainccinv : GammaQuantileKernel<GammaLaw, Side::upper> {};
struct LogGammainc : GammaKernel<GammaLaw, LogMass<Side::lower>> {};
struct LogGammaincc : GammaKernel<GammaLaw, LogMass<Side::upper>> {};
struct Betainc : BetaTailKernel<Side::lower> {};
struct Betaincc : BetaTailKernel<Side::upper> {};
struct Betaincinv : BetaQuantileKernel<Side::lower> {};
struct Betainccinv : BetaQuantileKernel<Side::upper> {};

struct GammaincInA : GammaInShapeKernel<GammaLaw> {};
struct GammaincInX : GammaInVariableKernel<GammaLaw, Side::lower> {};
struct GammaincinvInA
    : ShapeDerivativeOf<Gammaincinv, GammaQuantileInShape<GammaLaw, Side::lower>> {};
struct GammaincinvInP : DerivativeOf<Gammaincinv, GammaQuantileInChance<GammaLaw, Side::lower>> {};
struct GammainccinvInA
    : ShapeDerivativeOf<Gammainccinv, GammaQuantileInShape<GammaLaw, Side::upper>> {};
struct GammainccinvInP : DerivativeOf<Gammainccinv, GammaQuantileInChance<GammaLaw, Side::upper>> {
};
struct LogGammaincInA : DerivativeOf<LogGammainc, LogGammaInShape<Side::lower>> {};
struct LogGammaincInX : DerivativeOf<LogGammainc, LogGammaInVariable<Side::lower>> {};
struct LogGammainccInA : DerivativeOf<LogGammaincc, LogGammaInShape<Side::upper>> {};
struct LogGammainccInX : DerivativeOf<LogGammaincc, LogGammaInVariable<Side::upper>> {};
struct BetaincInA : ShapeDerivativeOf<Betainc, BetaInShape<BetaLaw, true>> {};
struct BetaincInB : ShapeDerivativeOf<Betainc, BetaInShape<BetaLaw, false>> {};
struct BetaincinvInA
    : ShapeDerivativeOf<Betaincinv, BetaQuantileInShape<BetaInverse, Side::lower, true>> {};
struct BetaincinvInB
    : ShapeDerivativeOf<Betaincinv, BetaQuantileInShape<BetaInverse, Side::lower, false>> {};
struct BetaincinvInP : DerivativeOf<Betaincinv, BetaQuantileInChance<BetaInverse, Side::lower>> {};
struct BetainccinvInA
    : ShapeDerivativeOf<Betainccinv, BetaQuantileInShape<BetaInverse, Side::upper, true>> {};
struct BetainccinvInB
    : ShapeDerivativeOf<Betainccinv, BetaQuantileInShape<BetaInverse, Side::upper, false>> {};
struct BetainccinvInP : DerivativeOf<Betainccinv, BetaQuantileInChance<BetaInverse, Side::upper>> {
};

struct LogBetainc : LogBetaKernel<Side::lower> {};
struct LogBetaincInA : LogBetaDerivativeKernel<Side::lower, Part::in_parameter> {};
struct LogBetaincInB : LogBetaDerivativeKernel<Side::lower, Part::in_second_parameter> {};
struct LogBetaincInX : LogBetaDerivativeKernel<Side::lower, Part::in_variable> {};
struct LogBetaincc : LogBetaKernel<Side::upper> {};
struct LogBetainccInA : LogBetaDerivativeKernel<Side::upper, Part::in_parameter> {};
struct LogBetainccInB : LogBetaDerivativeKernel<Side::upper, Part::in_second_parameter> {};
struct LogBetainccInX : LogBetaDerivativeKernel<Side::upper, Part::in_variable> {};

struct BetaincInX : Kernel<3, AtFullGrade<BetaInVariable<BetaLaw, Side::lower>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    return beta_density_edges(a, b, x, 1).undefined(is_outside_beta(a, b, x));
  }
};

}  // namespace ndfn::math::incomplete
