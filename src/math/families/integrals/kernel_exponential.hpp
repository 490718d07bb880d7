// The exponential and hyperbolic integrals.
//
//   exp1, expi   2^-7 <= |x| < 32         tables; expi(x) is -exp1(-x) for x < 0
//                beyond                   an exponential times a table
//   expn         x < 1, n < 100           the power series (DLMF 8.19.8)
//                otherwise                the continued fraction of fraction.hpp, at three depths
//                n < 0                    the incomplete gamma function (DLMF 8.19.1)
//   shi, chi     2^-7 <= |x| < 32         tables
//                beyond                   half of expi
//   all but expn  |x| < 2^-7              kernel_small.hpp
//
// The tables' ranges are chosen for speed. From x = 32 on, shi and chi differ from expi / 2 by
// exp1 / 2, which is under 2^-92 of them.
// `scripts/lengths.py integrals` checks the lengths for expn.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/piecewise_root.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/incomplete/kernel_gamma.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/families/integrals/fraction.hpp"
#include "math/families/integrals/kernel_small.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::integrals {

// The octaves suit the logarithm at 0, and the last one's intervals are short enough for e^x.
struct ExponentialPieces {
  static constexpr Grid grid = octave_grid(-7, 5, 5);
  static constexpr Terms terms{8, 12};
};

struct Exp1Pieces : ExponentialPieces {
  static LongDouble value(LongDouble x) { return exp1(x); }
};

struct ExpiPieces : ExponentialPieces {
  static constexpr Root root = expi_root;
  static LongDouble function(LongDouble x) { return expi(x); }
};

struct ShiPieces : ExponentialPieces {
  static LongDouble value(LongDouble x) { return shi(x); }
};

struct ChiPieces : ExponentialPieces {
  static constexpr Root root = chi_root;
  static LongDouble function(LongDouble x) { return chi(x); }
};

// exp1 for a Sign of -1, and expi for 1, without their exponentials.
template <int Sign>
struct ScaledPieces {
  static constexpr Grid grid = octave_grid(5, 10, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble x) {
    return std::exp(-Sign * x) * (Sign > 0 ? expi(x) : exp1(x));
  }
};

// e^(Sign |x|) times that table, over Divisor. From saturated_exponent on, it is 0 or infinite.
template <int Sign, int Divisor = 1, Symmetry S = Symmetry::none>
struct LargeIntegral : UsesPieces<ScaledPieces<Sign>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (S == Symmetry::none ? x : abs(x)) >= 32.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V abs_x = at_most(abs(x), saturated_exponent);
    const V scaled = LargeIntegral::template look_up<ScaledPieces<Sign>, G>(table, abs_x).value;
    // A product that underflows is slow, and one with 0 is not.
    const V factor = Sign < 0 ? select(abs_x < 740.0, scaled, V(0.0)) : scaled * (1.0 / Divisor);
    const V value = times_exp<G>(factor, reduce_exponent<G>(Sign > 0 ? abs_x : -abs_x));
    return S == Symmetry::odd ? negate_by(value, x) : value;
  }
};

// A region that has a table, applied to |x|.
template <class Region>
struct OfSize : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Region::covers(abs(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return Region::template evaluate<G>(table, abs(x));
  }
};

// expi for x < 0, from a region of exp1.
template <class Region>
struct NegativeExpi : Mirrored<Region> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return -Region::template evaluate<G>(table, -x);
  }
};

// For n < 100, the continued fraction's denominators stay under 2^884.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate_order(V n) {
  return (n >= 0.0) & (n < 100.0) & (n == rint(n));
}

// The depth that the fraction needs falls about as 1 / x. At x = From, 120 / From levels are within
// 2^-55. The second depth is there for speed.
template <int From, int To>
struct ExpnFraction {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (x >= From) & (x < To) & is_moderate_order(n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    return exp_of_moderate<G>(-x) * scaled_expint(n, x, 120 / From);
  }
};

// For a large x or n, 13 levels are within 2^-55. The bound on n keeps the denominators finite.
struct ShortExpnFraction {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_count(n) & (n < 0x1p70) & (x > 0.0) & ((x >= 32.0) | (n >= 100.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V any_x) {
    const V x = at_most(any_x, saturated_exponent);
    return gamma::scaled_by_exp(scaled_expint(n, x, 13), Extended<V>{-x, 0.0});
  }
};

// E_n(x) is the sum over k >= 1 of c_k (-x)^(k - 1) / (k - 1)!, plus 1 / x if n = 0. Here
// c_k = 1 / (n - k), except that c_n = digamma(n) - log(x). At x = 1, 20 terms are within 2^-53.
// A lane stops sooner once its power is under 2^-70, as the sum is over 2^-9 and no c_k over 2^10.
struct ExpnSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (x > 0.0) & (x < 1.0) & is_moderate_order(n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    V log_term = -std::numbers::egamma - gamma::log_of_positive<G>(x);  // digamma(k) - log(x)
    V power = select(covers(n, x), V(1.0), V(0.0));                     // (-x)^(k - 1) / (k - 1)!
    V sum = select(n == 0.0, 1.0 / x, V(0.0));
    for (int i = 1; i <= 20 && any(abs(power) > 0.0); ++i) {
      const double k = i;
      sum = mul_add(power, select(n == k, log_term, 1.0 / (n - k)), sum);
      power = power * (x * (-1 / k));
      power = select(abs(power) > 0x1p-70, power, V(0.0));
      log_term = log_term + 1 / k;
    }
    return sum;
  }
};

// E_n(x) = Gamma(a, x) / x^a with a = 1 - n, which is e^-x times the upper tail over its density.
struct NegativeExpn : incomplete::UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n < 0.0) & (n > -0x1p20) & (n == rint(n)) & incomplete::suits_gamma_kernel(1.0 - n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    const auto tail = incomplete::gamma_lane_tail<G>(
        table, incomplete::gamma_shape<G>(table, 1.0 - n), x, covers(n, x));
    const auto [exponent, factor] = tail.density;
    const Extended<V> lower = exact_sum(-x, -exponent.high);
    return incomplete::decline_large_subnormal<47>(
        incomplete::exp_times(select_extended(tail.is_upper, Extended<V>{-x, 0.0},
                                              {lower.high, lower.low - exponent.low}),
                              select(tail.is_upper, tail.ratio, (1.0 - tail.mass()) / factor)));
  }
};

struct Exp1 : Kernel<1, Piecewise<Exp1Pieces>, LargeIntegral<-1>, SmallIntegral<Integral::exp1>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, infinity).at(x >= saturated_exponent, 0.0).undefined(x < 0.0);
  }
};

struct Expi
    : Kernel<1, PiecewiseAroundRoot<ExpiPieces>, LargeIntegral<1>, SmallIntegral<Integral::expi>,
             AtFullGrade<NegativeExpi<Piecewise<Exp1Pieces>>>,
             AtFullGrade<NegativeExpi<LargeIntegral<-1>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>()
        .at(x == 0.0, -infinity)
        .at(x >= saturated_exponent, infinity)
        .at(x <= -saturated_exponent, -0.0);
  }
};

struct Expn
    : Kernel<2, AtFullGrade<ExpnFraction<2, 32>>, AtFullGrade<ExpnFraction<1, 2>>,
             AtFullGrade<ExpnSeries>, AtFullGrade<ShortExpnFraction>, AtFullGrade<NegativeExpn>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    const V at_zero = any(x == 0.0) ? 1.0 / at_least(n - 1.0, 0) : V(0.0);
    return Edges<V>()
        .at(x == 0.0, at_zero)
        .at((x >= saturated_exponent) & (x > -n), 0.0)
        .undefined((x < 0.0) | (n == -infinity) | !(n == rint(n)));
  }
};

struct Shi : Kernel<1, AtFullGrade<Piecewise<ShiPieces, Symmetry::odd>>,
                    AtFullGrade<LargeIntegral<1, 2, Symmetry::odd>>, AtFullGrade<SmallShi>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, x).at(abs(x) >= saturated_exponent, copysign(V(infinity), x));
  }
};

struct Chi
    : Kernel<1, AtFullGrade<OfSize<PiecewiseAroundRoot<ChiPieces>>>,
             AtFullGrade<LargeIntegral<1, 2, Symmetry::even>>, SmallIntegral<Integral::chi>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, -infinity).at(abs(x) >= saturated_exponent, infinity);
  }
};

}  // namespace ndfn::math::integrals
