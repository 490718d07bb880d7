// beta, betaln, poch and binom, with their edges.
//
//   positive arguments of moderate size   the regions of kernel_ratios.hpp
//   binom for whole k, up to 32 factors   their product, in two parts
//   arguments a little below 0            kernel_near_zero.hpp
//   any other sign and size               kernel_quotient.hpp
#pragma once

#include "math/families/gamma/kernel_near_zero.hpp"
#include "math/families/gamma/kernel_quotient.hpp"
#include "math/families/gamma/kernel_ratios.hpp"

namespace ndfn::math::gamma {

struct BetaQuotient {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return suits_quotient(a) & suits_quotient(b);
  }

  template <Lanes V>
  static NDFN_LANE LogScaled<V> of(const double* table, V a, V b) {
    return any_beta(table, Extended<V>{a, 0.0}, Extended<V>{b, 0.0}, exact_sum(a, b));
  }
};

struct PochQuotient : BetaQuotient {
  template <Lanes V>
  static NDFN_LANE LogScaled<V> of(const double* table, V x, V m) {
    return any_rising(table, x, m);
  }
};

// 1 / ((n + 1) B(k + 1, n - k + 1)).
struct BinomQuotient {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return (suits_quotient(n) | (n == 0.0)) & suits_quotient(k) & !is_negative_whole(n) &
           (n - k > -0x1p40);
  }

  template <Lanes V>
  static NDFN_LANE LogScaled<V> of(const double* table, V n, V k) {
    const LogScaled<V> beta =
        any_beta(table, exact_sum(k, V(1.0)), others_of(n, k), exact_sum(n, V(2.0)));
    return {-beta.log, beta.denominator, beta.numerator * (n + 1.0)};
  }
};

// If WholeIsExact, a result from two whole numbers is declined where it may be a whole number too.
template <class Quotient, bool WholeIsExact>
struct AnyRatio : UsesPieces<StirlingErrorPieces>, Quotient {
  static constexpr bool is_full_only = true;

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    const V value = times(Quotient::of(table, a, b), V(1.0));
    if constexpr (!WholeIsExact) return value;
    const Mask<V> is_whole = (a == rint(a)) & (b == rint(b)) & (abs(value) > 0.5);
    return select(is_whole & (abs(value) < 0x1p54), V(not_a_number), value);
  }
};

// Where poles cancel, beta is a simple fraction. For small arguments the careful path gives that
// correctly rounded, such as 1/2 for beta(2, -2).
struct AnyBeta : AnyRatio<BetaQuotient, false> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    const V least = lesser_of(a, b);
    return BetaQuotient::covers(a, b) & !(is_negative_whole(least) & (least > -64.0));
  }
};

struct AnyLogBeta : AnyRatio<BetaQuotient, false> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V a, V b) {
    const LogScaled<V> beta = of(table, a, b);
    const V size = abs(beta.numerator / beta.denominator);
    const V otherwise = select(size == 0.0, V(-infinity), V(not_a_number));
    // The floor allows for the error of 1 / (12 x) as delta(x).
    return {select(is_positive_normal(size), beta.log + log_of_normal<G>(size), otherwise),
            (abs(beta.log) + 64.0) * floor_of(0x1p-49)};
  }
};

// At a negative whole n it is (-1)^j binom(j - n - 1, j), where j is k, or n - k if k is negative.
struct ReflectedBinom : AnyRatio<BinomQuotient, true> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return is_negative_whole(n) & is_whole_number(k) & ((k > 0.0) | (k < n)) &
           (abs(n) + abs(k) < 0x1p40);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    const V j = select(k < 0.0, n - k, k);
    const V size = AnyRatio::evaluate<G>(table, j - n - 1.0, j);
    return select(is_whole_number(0.5 * j), size, -size);
  }
};

// n (n - 1) ... (n - j + 1) / j!, where j is k, or n - k if that is a smaller count. Both products
// are in two parts, so a result that is a double is exact. From 29 factors on, no whole result is
// under 2^54. A product that overflows is declined.
struct BinomProduct {
  static constexpr bool is_full_only = true;
  static constexpr int most_factors = 32;

  template <Lanes V>
  static NDFN_LANE V factors(V n, V k) {
    return select(is_count(n) & (k <= n), lesser_of(k, n - k), k);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return is_count(k) & (factors(n, k) <= V(most_factors)) & (abs(n) < infinity) &
           (abs(n) >= least_ratio_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V k) {
    const V count = select(covers(n, k), factors(n, k), V(0.0));
    Extended<V> numerator{1.0, 0.0};
    Extended<V> denominator{1.0, 0.0};
    for (int j = 0; any(count > V(j)); ++j) {
      numerator = product_of<G>(numerator, select(count > V(j), n - V(j), V(1.0)));
      denominator = product_of<G>(denominator, select(count > V(j), V(j + 1), V(1.0)));
    }
    return decline_infinite(rounded<G>(quotient_of<G>(numerator, denominator))) + 0.0;
  }
};

// Whether a is a negative pole of the gamma function, or -inf, that a + b does not cancel.
template <Lanes V>
NDFN_LANE Mask<V> is_beta_pole(V a, V b) {
  if (!any(a < 0.0)) return a < 0.0;
  return is_negative_whole(a) & !((b == rint(b)) & (b > 0.0) & (b <= -a));
}

template <Lanes V>
NDFN_LANE Mask<V> beta_vanishes(V a, V b) {
  return (greater_of(a, b) == infinity) & (lesser_of(a, b) > 0.0);
}

struct Beta : Kernel<2, TabledBeta, StirlingBeta, NearZeroBeta, AnyBeta> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    const V poles = select(a == 0.0, copysign(V(infinity), a), V(0.0)) +
                    select(b == 0.0, copysign(V(infinity), b), V(0.0));
    return Edges<V>()
        .at((a == 0.0) | (b == 0.0) | beta_vanishes(a, b), poles)
        .undefined(is_beta_pole(a, b) | is_beta_pole(b, a) | is_nan(poles));
  }
};

struct Betaln : Kernel<2, TabledLogBeta, StirlingLogBeta, NearZeroLogBeta, AnyLogBeta> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    const Mask<V> is_pole = (a == 0.0) | (b == 0.0) | is_beta_pole(a, b) | is_beta_pole(b, a);
    return Edges<V>()
        .at(is_pole, select(lesser_of(a, b) == -infinity, V(not_a_number), V(infinity)))
        .at(beta_vanishes(a, b), -infinity);
  }
};

struct Poch : Kernel<2, TabledPoch, RisingProduct, AtFullGrade<StirlingPoch>, NearZeroPoch,
                     AnyRatio<PochQuotient, true>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V m) {
    const Extended<V> y = exact_sum(x, m);
    const Mask<V> ends_at_pole = (y.high <= 0.0) & (y.high == rint(y.high)) & (y.low == 0.0);
    const Mask<V> m_is_whole = is_whole_number(m);
    return Edges<V>()
        .at((x == infinity) | ((m == infinity) & (x > 0.0)), select(m > 0.0, V(infinity), V(0.0)))
        .at((x == 0.0) & ((m > 0.0) | !m_is_whole), 0.0)
        .at(m == 0.0, 1.0)
        .undefined((m == -infinity) | ((x == -infinity) & !m_is_whole) |
                   (ends_at_pole & ((x > 0.0) | !m_is_whole)));
  }
};

struct Binom : Kernel<2, TabledBinom, AtFullGrade<RaisedBinom>, AtFullGrade<StirlingBinom>,
                      BinomProduct, NearZeroBinom, AnyRatio<BinomQuotient, true>, ReflectedBinom> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V k) {
    const Mask<V> k_is_infinite = abs(k) == infinity;
    return Edges<V>()
        .at((n == infinity) & (k > 0.0), infinity)
        .at(k_is_infinite | (is_negative_whole(k) & !(is_negative_whole(n) & (k <= n))), 0.0)
        .undefined((is_negative_whole(n) & !is_whole_number(k)) | (n == -infinity) |
                   (k_is_infinite & ((n < -1.0) | (n == infinity))));
  }
};

}  // namespace ndfn::math::gamma
