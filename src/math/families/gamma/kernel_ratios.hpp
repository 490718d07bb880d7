// Quotients of gamma functions at positive arguments.
//
//   every argument under 48   the table of factorials
//   beyond                    Stirling's series (DLMF 5.11.1), with the large terms cancelled
//   poch for whole m <= 16    the product itself
//   betaln's derivative       digamma's recurrence (5.5.2) and series (5.11.2), term by term
#pragma once

#include "math/families/gamma/kernel_factorial.hpp"

namespace ndfn::math::gamma {

// No product of two sizes within these bounds overflows or underflows.
inline constexpr double least_ratio_argument = 0x1p-500;
inline constexpr double greatest_ratio_argument = 0x1p500;

// Replaces each argument by its factorial. It is a loop, so that one look-up is compiled.
template <Grade G, Lanes V, std::size_t Count>
NDFN_LANE void take_factorials(const double* table, V (&arguments)[Count]) {
  for (V& argument : arguments) argument = tabled_factorial<G>(table, argument);
}

// (p + q)! from the factorial of the rounded sum, which may be 100 ULP away. A crude logarithm
// serves for the derivative.
template <Grade G, Lanes V>
NDFN_LANE V at_exact_sum(V factorial, V p, V q) {
  if constexpr (G == Grade::single) return factorial;
  const Extended<V> sum = exact_sum(p, q);
  const ReducedLog<V> reduced = reduce_log(sum.high + 0.5);
  const V share = sum.low * mul_add(reduced.e, constants::ln2_high, reduced.f);
  return mul_add(factorial, share, factorial);
}

struct TabledBeta : UsesFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return (a >= least_ratio_argument) & (b >= least_ratio_argument) &
           is_on_grid<FactorialPieces>(a + b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    V f[] = {a, b, a + b};
    take_factorials<G>(table, f);
    return f[0] * f[1] * (a + b) / (a * b * at_exact_sum<G>(f[2], a, b));
  }
};

struct TabledLogBeta : TabledBeta {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V a, V b) {
    return {log_of_normal<G>(TabledBeta::evaluate<G>(table, a, b)),
            floor_of(G == Grade::single ? 0x1p-35 : 0x1p-49)};
  }
};

struct StirlingLogBeta : UsesPieces<StirlingErrorPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    constexpr double least = StirlingErrorPieces::grid.low;
    return (a >= least) & (b >= least) & (a + b >= 48.0) & (a + b < greatest_ratio_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V a, V b) {
    const V small = select(a < b, a, b);
    const V large = select(a < b, b, a);
    const V over_large = 1.0 / large;
    const V over_sum = 1.0 / (a + b);
    const V small_error =
        select(is_on_grid<StirlingErrorPieces>(small),
               look_up<StirlingErrorPieces, G>(table, small).value, (1.0 / 12) / small);
    const V errors =
        small_error + (large_stirling_error(over_large) - large_stirling_error(over_sum));
    const V powers = mul_sub(small - 0.5, log_of_normal<G>(small * over_sum),
                             large * log1p_of<G>(small * over_large));
    return {mul_add(log_of_normal<G>(2 * constants::pi_high * over_large), 0.5, errors) + powers,
            floor_of(G == Grade::single ? 0x1p-28 : 0x1p-46)};
  }
};

struct StirlingBeta : StirlingLogBeta {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    const V logarithm = StirlingLogBeta::evaluate<G>(table, a, b).value;
    // A subnormal result would show the logarithm's error as many steps.
    const Mask<V> subnormal = (logarithm < -708.0) & (logarithm > -saturated_exponent);
    return select(subnormal, V(not_a_number), exp_of_any<G>(logarithm));
  }
};

// digamma(a) - digamma(a + b), within 2^-45 relative at full grade.
struct DigammaDifference {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return (a >= least_ratio_argument) & (b >= least_ratio_argument) &
           (a + b < greatest_ratio_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b) {
    V steps = 0.0;
    for (int k = 0; k < 12; ++k) {
      steps = steps + 1.0 / (a * (a + b));
      a = a + 1.0;
    }
    const V u = 1.0 / a;
    const V v = 1.0 / (a + b);
    // The series in 1 / x^2, and its divided difference between u^2 and v^2.
    const double terms[] = {1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12, 0};
    V series = -691.0 / 32760;
    V secant = 0.0;
    for (const double term : terms) {
      secant = mul_add(secant, u * u, series);
      series = mul_add(series, v * v, V(term));
    }
    const V tails = u * v * mul_add(u + v, secant, 0.5);
    return -mul_add(b, steps + tails, log1p_of<G>(b * u));
  }
};

// It is exact wherever the result can be.
struct RisingProduct {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    return (m == rint(m)) & (m >= 0.0) & (m <= 16.0) & (abs(x) >= least_ratio_argument) &
           (abs(x) < 0x1p60);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V m) {
    V product = 1.0;
    for (int k = 0; k < 16 && any(m > V(k)); ++k) {
      product = select(m > V(k), product * (x + V(k)), product);
    }
    return product + 0.0;
  }
};

struct TabledPoch : UsesFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    constexpr double high = FactorialPieces::grid.high;
    return (x >= least_ratio_argument) & (x < high) & (x + m > 0.0) & (x + m < high) &
           !(m == rint(m));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x, V m) {
    V f[] = {x + m, x};
    take_factorials<G>(table, f);
    return at_exact_sum<G>(f[0], x, m) * x / (f[1] * (x + m));
  }
};

struct TabledBinom : UsesFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return is_on_grid<FactorialPieces>(n) & (k >= 0.0) & (k <= n);
  }

  // A whole result is under 2^44, so rounding makes it exact.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    V f[] = {n, k, n - k};
    take_factorials<G>(table, f);
    const V value = f[0] / (f[1] * at_exact_sum<G>(f[2], n, -k));
    return select((n == rint(n)) & (k == rint(k)), rint(value), value);
  }
};

// A whole m is left to the careful path, which may be exact.
struct StirlingPoch {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    return (x >= 32.0) & (x < 0x1p50) & (x + m >= 32.0) & (abs(m) < 128.0) & !(m == rint(m));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V m) {
    const V inverse = 1.0 / x;
    const V errors = large_stirling_error(1.0 / (x + m)) - large_stirling_error(inverse);
    const V excess = mul_sub(x - 0.5, log1p_of<G>(m * inverse), m) + errors;
    const V logarithm = mul_add(m, log_of_normal<G>(x + m), excess);
    return select(abs(logarithm) < 700.0, exp_of_moderate<G>(logarithm), V(not_a_number));
  }
};

// 1 / ((n + 1) B(n - k + 1, k + 1)). A whole k is left to the careful path, likewise.
struct StirlingBinom : StirlingLogBeta {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return (n >= 48.0) & (n < 1000.0) & (k >= 0.0) & (k <= n) & !(k == rint(k));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    const V logarithm = StirlingLogBeta::evaluate<G>(table, (n - k) + 1.0, k + 1.0).value;
    return exp_of_moderate<G>(-logarithm) / (n + 1.0);
  }
};

struct Beta : Kernel<2, TabledBeta, StirlingBeta> {};
struct Betaln : Kernel<2, TabledLogBeta, StirlingLogBeta> {};
struct BetalnDerivative : Kernel<2, DigammaDifference> {};
struct Poch : Kernel<2, TabledPoch, RisingProduct, AtFullGrade<StirlingPoch>> {};
struct Binom : Kernel<2, TabledBinom, AtFullGrade<StirlingBinom>> {};

}  // namespace ndfn::math::gamma
