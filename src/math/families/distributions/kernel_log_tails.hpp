// The logarithms of the tails that give p-values. They have the regions of the tails themselves
// (incomplete/kernel_log_beta.hpp), and those of the gamma distribution at infinite degrees of
// freedom.
#pragma once

#include "math/families/distributions/kernel_distributions.hpp"
#include "math/families/incomplete/kernel_log_beta.hpp"

namespace ndfn::math::distributions {

using incomplete::InnerDerivativeOf;
using incomplete::LaneTail;
using incomplete::LogBetaDerivative;
using incomplete::LogBetaRegion;
using incomplete::LogSmallBetaRegion;
using LogOfUpperTail = incomplete::LogOfTail<Side::upper>;

struct LogChdtrc : GammaKernel<ChiSquareLaw, incomplete::LogMass<Side::upper>> {};
struct LogChdtrcInDf
    : DerivativeOf<LogChdtrc, incomplete::LogGammaInShape<Side::upper, ChiSquareLaw>> {};
struct LogChdtrcInX
    : DerivativeOf<LogChdtrc, incomplete::LogGammaInVariable<Side::upper, ChiSquareLaw>> {};

// Student's distribution function is T / 2 below 0 and 1 - T / 2 above, where T is the upper tail
// of t^2.
struct LogOfStudent {
  template <Lanes V>
  static NDFN_LANE V of_complement(V both_tails) {
    return -abs(
        incomplete::log_one_plus(incomplete::decline_large_subnormal<40>(both_tails * -0.5)));
  }

  template <Lanes V>
  static NDFN_LANE V of(const LaneTail<V>& tail, V t) {
    V value = 0.0;
    if (any(t < 0.0)) value = LogOfUpperTail::of(tail, t) - std::numbers::ln2;
    if (!any(t > 0.0)) return value;
    return select(t < 0.0, value, of_complement(incomplete::mass_on<Side::upper>(tail)));
  }

  template <Lanes V>
  static NDFN_LANE V of_log(V log_mass, Mask<V> is_upper, V t) {
    return select(t < 0.0, LogOfUpperTail::of_log(log_mass, is_upper, t) - std::numbers::ln2,
                  of_complement(incomplete::mass_of_logarithm(log_mass, is_upper)));
  }

  template <Lanes V>
  static NDFN_LANE V derivative(V factor, const LaneTail<V>& tail, V t) {
    const V mass = tail.mass();
    const V twice_lower = select(tail.is_upper, 2.0 - mass, 1.0 + mass);
    return select(t < 0.0, LogOfUpperTail::derivative(factor, tail, t),
                  incomplete::derivative_of(tail.density, factor / twice_lower));
  }
};

struct LogNormalLimit : incomplete::UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return (df >= normal_freedom) & StudentLaw::is_inside(t) & (abs(t) < 0x1p20);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V df, V t) {
    return LogOfStudent::of(
        tail_at_infinite_freedom<G>(table, V(1.0), V(infinity), t * t, covers(df, t)), t);
  }
};

// From t = 2 on, the exponent's rounding is more than the working range allows.
struct LogNearNormal : OverNearNormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return NearNormalTail::covers(df, t) & ((t < 2.0) | (df > 5000.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const NearNormal<V>& law, V /*df*/, V t) {
    const incomplete::Scaled<V> both = law.template both_tails<G>(t * t);
    return LogOfStudent::of(LaneTail<V>{both, 1.0, 0.0, is_number(t)}, t);
  }
};

struct LogStdtr : Kernel<2, LogNearNormal, OfStudent<LogBetaRegion<StudentLaw, LogOfStudent>>,
                         AtFullGrade<OfStudent<LogSmallBetaRegion<StudentLaw, LogOfStudent>>>,
                         AtFullGrade<LogNormalLimit>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V df, V t) {
    return Edges<V>()
        .at(t * t <= 0x1p-800, -std::numbers::ln2)
        .at(t == infinity, 0.0)
        .at(t == -infinity, -infinity)
        .undefined(df <= 0.0);
  }
};

template <Part P>
using LogStudentDerivative =
    InnerDerivativeOf<LogStdtr, OfStudent<LogBetaDerivative<StudentLaw, LogOfStudent, P>>>;
struct LogStdtrInDf : LogStudentDerivative<Part::in_second_parameter> {};
struct LogStdtrInT : LogStudentDerivative<Part::in_variable> {};

// The rounding of a x is magnified by |a - a x|, which is under 2^12 wherever the logarithm is
// small and a normal number.
struct LogFisherLimit : incomplete::UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V dfn, V dfd, V x) {
    const V lesser = lesser_of(dfn, dfd);
    return ((dfn == infinity) | (dfd == infinity)) & (dfn >= 1.0) & (dfd >= 1.0) &
           (lesser < 8192.0) & FisherLaw::is_ordinary(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V dfn, V dfd, V x) {
    return incomplete::decline_large_subnormal<40>(LogOfUpperTail::of(
        tail_at_infinite_freedom<G>(table, dfn, dfd, x, covers(dfn, dfd, x)), x));
  }
};

struct LogFdtrc : Kernel<3, LogBetaRegion<FisherLaw, LogOfUpperTail>,
                         AtFullGrade<LogSmallBetaRegion<FisherLaw, LogOfUpperTail>>,
                         AtFullGrade<LogFisherLimit>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V dfn, V dfd, V x) {
    return incomplete::log_of_edges(Fdtrc::edges(dfn, dfd, x));
  }
};

template <Part P>
using LogFisherDerivative =
    InnerDerivativeOf<LogFdtrc, LogBetaDerivative<FisherLaw, LogOfUpperTail, P>>;
struct LogFdtrcInDfn : LogFisherDerivative<Part::in_parameter> {};
struct LogFdtrcInDfd : LogFisherDerivative<Part::in_second_parameter> {};
struct LogFdtrcInX : LogFisherDerivative<Part::in_variable> {};

}  // namespace ndfn::math::distributions
