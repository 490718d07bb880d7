// The quotients of kernel_ratios.hpp where a factorial's argument is a little below 0.
//
//   -3/4 < x < 47   x! = (x + 1)! / (x + 1), from the table of factorials
//
// These regions are here for speed, as kernel_quotient.hpp serves there too. The rounding of the
// table's argument moves each factorial by under 2^-45 of itself.
#pragma once

#include "math/families/gamma/kernel_ratios.hpp"

namespace ndfn::math::gamma {

struct UsesRaisedFactorials : UsesFactorials {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> is_near(V x) {
    constexpr double high = FactorialPieces::grid.high - 1;
    return (x > -0.75) & (x < high);
  }

  // So that the function may also divide by x.
  template <Lanes V>
  static NDFN_LANE Mask<V> is_near_divisor(V x) {
    return is_near(x) & (abs(x) >= least_ratio_argument);
  }
};

// (x + 1)!.
template <Lanes V>
NDFN_OUTLINED V raised_factorial(const double* table, V x) {
  return tabled_factorial<Grade::full>(table, x + 1.0);
}

// B(a, b) = a! b! s / (a b s!), with s = a + b.
struct NearZeroBeta : UsesRaisedFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return is_near_divisor(a) & is_near_divisor(b) & is_near_divisor(a + b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    const V s = a + b;
    return raised_factorial(table, a) * raised_factorial(table, b) * (s * (s + 1.0)) /
           (raised_factorial(table, s) * (a * (a + 1.0)) * (b * (b + 1.0)));
  }
};

struct NearZeroLogBeta : NearZeroBeta {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V a, V b) {
    return {log_of_normal<G>(abs(NearZeroBeta::evaluate<G>(table, a, b))), floor_of(0x1p-43)};
  }
};

// (x)_m = y! x / (x! y), with y = x + m. A whole m is left to the regions that may be exact.
struct NearZeroPoch : UsesRaisedFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    return is_near_divisor(x) & is_near_divisor(x + m) & !(m == rint(m));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x, V m) {
    const V y = x + m;
    return raised_factorial(table, y) * (x * (x + 1.0)) /
           (raised_factorial(table, x) * (y * (y + 1.0)));
  }
};

// n! / (k! j!), with j = n - k. A whole k is left to the regions that may be exact.
struct NearZeroBinom : UsesRaisedFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return is_near(n) & is_near(k) & is_near(n - k) & !(k == rint(k));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    const V j = n - k;
    return raised_factorial(table, n) * ((k + 1.0) * (j + 1.0)) /
           (raised_factorial(table, k) * raised_factorial(table, j) * (n + 1.0));
  }
};

}  // namespace ndfn::math::gamma
