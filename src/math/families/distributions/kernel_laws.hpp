// How each distribution maps its arguments, with no rounding that would show, to those of the
// incomplete gamma or beta function.
//
//   chi-square   P(df / 2, x / 2)
//   Poisson      Q(k + 1, m) (DLMF 8.4.10)
//   binomial     1 - I_p(k + 1, n - k) (DLMF 8.17.5)
//   its negative I_p(n, k + 1) (DLMF 8.17.24)
//   F            I(dfn / 2, dfd / 2) at the odds dfn x / dfd
//   Student      t^2 has the F distribution with 1 and df degrees of freedom
//
// GammaLaw, BetaLaw and BetaInverse say what the members mean.
#pragma once

#include "math/families/incomplete/kernel_quantile.hpp"

namespace ndfn::math::distributions {

using incomplete::BetaPlace;
using incomplete::LaneRoot;
using incomplete::Side;

struct ChiSquareLaw : incomplete::GammaLaw {
  static constexpr double scale = 0.5;
};

// A k that is not a count gives a shape outside the domain.
struct PoissonLaw : incomplete::GammaLaw {
  template <Lanes V>
  static NDFN_LANE V shape(V k) {
    return select(is_count(k), k + 1.0, -1.0);
  }
};

struct BinomialLaw : incomplete::BetaLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> shapes(V k, V n) {
    return {select(is_whole_number(n), PoissonLaw::shape(k), -1.0), n - k};
  }
};

struct NegativeBinomialLaw : incomplete::BetaLaw {
  template <Lanes V>
  static NDFN_LANE Pair<V> shapes(V k, V n) {
    return {select(is_whole_number(n), n, -1.0), PoissonLaw::shape(k)};
  }
};

struct FisherLaw : incomplete::BetaInverse {
  static constexpr bool has_degrees_of_freedom = true;

  template <Lanes V>
  static NDFN_LANE Pair<V> shapes(V dfn, V dfd) {
    return {dfn * 0.5, dfd * 0.5};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_inside(V x) {
    return (x > 0.0) & (x < infinity);
  }

  // dfn / dfd is within a factor of 2^100 of 1.
  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(V x) {
    return (x > 0x1p-800) & (x < 0x1p800);
  }

  template <Lanes V>
  static NDFN_LANE Pair<V> odds(V dfn, V dfd, V x) {
    return {dfn * x, dfd};
  }

  template <Lanes V>
  static NDFN_LANE V extreme_log_odds(V dfn, V dfd, V x) {
    return incomplete::log_of_positive(x) + incomplete::logarithm(dfn / dfd);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaPlace<V> place(V dfn, V dfd, V x) {
    return incomplete::place_of_odds<G>(exact_product(dfn, x), dfd);
  }

  template <Lanes V>
  static NDFN_LANE V in_log_odds(V x) {
    return x;
  }

  template <Lanes V>
  static NDFN_LANE V in_log_odds_at(V x, V /*odds*/) {
    return x;
  }

  template <Lanes V>
  static NDFN_LANE Pair<V> end_densities(V dfn, V /*dfd*/) {
    return {incomplete::density_at_end(dfn * 0.5, V(1.0)), 0.0};
  }

  template <Lanes V>
  static NDFN_LANE V variable(const LaneRoot<V>& root, V dfn, V dfd, V /*p*/) {
    return LaneRoot<V>{root.factor * dfd / dfn, root.exponent}.value();
  }
};

// Its first parameter is 1, and the beta distribution's upper tail is the mass beyond -|t| and |t|.
struct StudentLaw : FisherLaw {
  template <Lanes V>
  static NDFN_LANE Mask<V> is_inside(V t) {
    return (t * t > 0x1p-800) & (abs(t) < infinity);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(V t) {
    return FisherLaw::is_ordinary(t * t);
  }

  template <Lanes V>
  static NDFN_LANE Pair<V> odds(V /*one*/, V df, V t) {
    return {t * t, df};
  }

  template <Lanes V>
  static NDFN_LANE V extreme_log_odds(V /*one*/, V df, V t) {
    return incomplete::logarithm(abs(t)) * 2.0 - incomplete::logarithm(df);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE BetaPlace<V> place(V /*one*/, V df, V t) {
    return incomplete::place_of_odds<G>(exact_product(t, t), df);
  }

  template <Lanes V>
  static NDFN_LANE V value(V both_tails, V t) {
    const V half = both_tails * 0.5;
    return select(t < 0.0, incomplete::decline_large_subnormal<47>(half), 1.0 - half);
  }

  template <Lanes V>
  static NDFN_LANE V weight(V t) {
    return copysign(V(0.5), t);
  }

  template <Lanes V>
  static NDFN_LANE V in_log_odds(V t) {
    return t * 0.5;
  }

  template <Lanes V>
  static NDFN_LANE V in_log_odds_at(V t, V /*odds*/) {
    return t * 0.5;
  }

  template <Lanes V>
  static NDFN_LANE V mass(V p) {
    return select(p > 0.5, 1.0 - p, p) * 2.0;
  }

  template <Lanes V>
  static NDFN_LANE V variable(const LaneRoot<V>& root, V /*one*/, V df, V p) {
    return copysign(LaneRoot<V>{sqrt(root.factor * df), root.exponent * 0.5}.value(), p - 0.5);
  }
};

}  // namespace ndfn::math::distributions
