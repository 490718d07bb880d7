// The binomial distribution. S is the beta distribution's side, so the upper one is the chance of
// at most k successes.
//
//   n < 20          the sum of the tail's terms
//   k = 0, n > 40   (1 - p)^n
//   elsewhere       the beta distribution's region
//
// The first two are off the working range, whose bound they would not keep.
#pragma once

#include "math/families/distributions/kernel_laws.hpp"

namespace ndfn::math::distributions {

// Either tail is the sum of C(n, j) u^j v^(n - j) for j <= m, where u and v are p and 1 - p in some
// order. Horner's rule in v adds only positive terms, and the least p keeps them all normal.
template <Side S>
struct FewTrials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V k, V n, V p) {
    const Mask<V> is_few = n < 20.0;
    if (!any(is_few)) return is_few;
    return is_few & is_count(k) & is_whole_number(n) & (k < n) & (p > 0x1p-50) & (p < 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V k, V n, V p) {
    const V m = S == Side::upper ? k : n - (k + 1.0);
    const V u = S == Side::upper ? p : 1.0 - p;
    const V v = S == Side::upper ? 1.0 - p : p;
    const int most = static_cast<int>(largest(select(covers(k, n, p), n, 0.0)));
    V term = 1.0;  // C(n, j) u^j
    V sum = 1.0;
    for (int i = 1; i <= most; ++i) {
      const double j = i;
      term = select(m >= j, term * ((n - (j - 1)) * (u * (1 / j))), 0.0);
      sum = select(n >= j, mul_add(sum, v, term), sum);
    }
    return at_most(sum, 1);
  }
};

template <Side S>
struct NoSuccess {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V k, V n, V p) {
    const Mask<V> is_none = (k == 0.0) & (n > 40.0);
    if (!any(is_none)) return is_none;
    return is_none & is_whole_number(n) & (n < 0x1p53) & BinomialLaw::is_ordinary(p);
  }

  // An exponent of 745 leaves a relative error of 2^-41.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V /*k*/, V n, V p) {
    const V exponent = n * incomplete::log_one_plus(-p);
    if constexpr (S == Side::lower) return -incomplete::exp_less_one(exponent);
    return incomplete::decline_large_subnormal<40>(incomplete::exponential(exponent));
  }
};

template <Side S>
struct ManyTrials : incomplete::BetaRegion<BinomialLaw, S> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V k, V n, V p) {
    return incomplete::BetaRegion<BinomialLaw, S>::covers(k, n, p) &
           !(FewTrials<S>::covers(k, n, p) | NoSuccess<S>::covers(k, n, p));
  }
};

}  // namespace ndfn::math::distributions
