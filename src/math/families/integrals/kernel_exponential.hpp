// The exponential and hyperbolic integrals.
//
//   exp1, expi   2^-7 <= x < 32           tables
//                beyond                   an exponential times a table
//   expn         x < 1, n < 100           the power series (DLMF 8.19.8)
//                up to x = 700            the continued fraction of fraction.hpp, at two depths
//   shi, chi     2^-7 <= x < 32           tables, and for shi the other sign too
//                beyond                   half of expi
//
// The tables' ranges are chosen for speed. From x = 32 on, shi and chi differ from expi / 2 by
// exp1 / 2, which is under 2^-92 of them.
// `scripts/lengths.py integrals` checks the lengths for expn.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/piecewise_root.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/families/integrals/fraction.hpp"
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
    const V factor = Divisor == 1 ? scaled : scaled * (1.0 / Divisor);
    const V value = times_exp<G>(factor, reduce_exponent<G>(Sign > 0 ? abs_x : -abs_x));
    return S == Symmetry::odd ? negate_by(value, x) : value;
  }
};

// For n < 100, the continued fraction's denominators stay under 2^884.
template <Lanes V>
NDFN_LANE Mask<V> is_moderate_order(V n) {
  return (n >= 0.0) & (n < 100.0) & (n == rint(n));
}

// The depth that the fraction needs falls about as 1 / x. At x = From, 120 / From levels are within
// 2^-55. The second depth is there for speed, and To = 700 keeps e^-x normal.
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

// E_n(x) is the sum over k >= 1 of c_k (-x)^(k - 1) / (k - 1)!, plus 1 / x if n = 0. Here
// c_k = 1 / (n - k), except that c_n = digamma(n) - log(x). At x = 1, 20 terms are within 2^-53.
// The logarithm needs a normal x.
struct ExpnSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (x >= 0x1p-1022) & (x < 1.0) & is_moderate_order(n);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    V log_term = -std::numbers::egamma - log_of_normal<G>(x);  // digamma(k) - log(x)
    V power = 1.0;                                             // (-x)^(k - 1) / (k - 1)!
    V sum = select(n == 0.0, 1.0 / x, V(0.0));
    for (int i = 1; i <= 20; ++i) {
      const double k = i;
      sum = mul_add(power, select(n == k, log_term, 1.0 / (n - k)), sum);
      power = power * (x * (-1 / k));
      log_term = log_term + 1 / k;
    }
    return sum;
  }
};

struct Exp1 : Kernel<1, Piecewise<Exp1Pieces>, LargeIntegral<-1>> {};
struct Expi : Kernel<1, PiecewiseAroundRoot<ExpiPieces>, LargeIntegral<1>> {};
struct Expn : Kernel<2, AtFullGrade<ExpnFraction<2, 700>>, AtFullGrade<ExpnFraction<1, 2>>,
                     AtFullGrade<ExpnSeries>> {};
struct Shi : Kernel<1, AtFullGrade<Piecewise<ShiPieces, Symmetry::odd>>,
                    AtFullGrade<LargeIntegral<1, 2, Symmetry::odd>>> {};
struct Chi
    : Kernel<1, AtFullGrade<PiecewiseAroundRoot<ChiPieces>>, AtFullGrade<LargeIntegral<1, 2>>> {};

}  // namespace ndfn::math::integrals
