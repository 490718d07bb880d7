// Quotients of gamma functions at positive arguments.
//
//   every argument under 48   the table of factorials
//   beyond                    Stirling's series (DLMF 5.11.1), with the large terms cancelled
//   poch for whole m <= 16    the product itself
//   betaln's derivative       digamma's recurrence (5.5.2) and series (5.11.2), term by term
//
// Here delta(x) is the Stirling error of kernel_core.hpp.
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

// (p + q)! from the factorial of the rounded sum s, which may be 2^-46 of it away. It is
// s! (1 + (p + q - s) digamma(s + 1)). A logarithm of s + 1/2 that is linear in each octave
// is within 0.12 of that digamma, which is close enough.
template <Grade G, Lanes V>
NDFN_LANE V at_exact_sum(V factorial, V p, V q) {
  if constexpr (G == Grade::single) return factorial;
  const Extended<V> s = exact_sum(p, q);
  const ReducedLog<V> reduced = reduce_log(s.high + 0.5);
  const V correction = s.low * mul_add(reduced.e, constants::ln2_high, reduced.f);
  return mul_add(factorial, correction, factorial);
}

// B(a, b) = a! b! (a + b) / (a b (a + b)!).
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

// With p = min(a, b) and q = max(a, b):
//
//   log B = log(2 pi / q) / 2 + (p - 1/2) log(p / (p + q)) - q log1p(p / q)
//           + delta(p) + delta(q) - delta(p + q)
//
// Since q >= 24, the series serves for two of the deltas. Beyond the table's end at 4096, delta(p)
// is 1 / (12 p) to within 2^-44.
struct StirlingLogBeta : UsesPieces<StirlingErrorPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    constexpr double least = StirlingErrorPieces::grid.low;
    return (a >= least) & (b >= least) & (a + b >= 48.0) & (a + b < greatest_ratio_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V a, V b) {
    const V p = select(a < b, a, b);
    const V q = select(a < b, b, a);
    const V inverse_q = 1.0 / q;
    const V inverse_sum = 1.0 / (a + b);
    const V delta_p = select(is_on_grid<StirlingErrorPieces>(p),
                             look_up<StirlingErrorPieces, G>(table, p).value, (1.0 / 12) / p);
    const V deltas =
        delta_p + (large_stirling_error(inverse_q) - large_stirling_error(inverse_sum));
    const V powers =
        mul_sub(p - 0.5, log_of_normal<G>(p * inverse_sum), q * log1p_of<G>(p * inverse_q));
    return {mul_add(log_of_normal<G>(2 * constants::pi_high * inverse_q), 0.5, deltas) + powers,
            floor_of(G == Grade::single ? 0x1p-28 : 0x1p-46)};
  }
};

struct StirlingBeta : StirlingLogBeta {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    const V logarithm = StirlingLogBeta::evaluate<G>(table, a, b).value;
    // A result is subnormal from e^-708.4 down, and would show the logarithm's error as many steps.
    const Mask<V> subnormal = (logarithm < -708.0) & (logarithm > -saturated_exponent);
    return select(subnormal, V(not_a_number), exp_of_any<G>(logarithm));
  }
};

// digamma(a) - digamma(a + b), within 2^-45 relative at full grade. The recurrence takes a up by
// 12, to where the series digamma(x) = log(x) - 1 / (2 x) - P(1 / x^2) needs six terms in P. With
// u = 1 / (a + 12) and v = 1 / (a + b + 12), so that u - v = b u v, the result is the negative of
//
//   b (the sum over k < 12 of 1 / ((a + k) (a + b + k)))
//     + b u v (1/2 + (u + v) P[u^2, v^2]) + log1p(b u)
//
// P[u^2, v^2] is the divided difference. The truncation error is under 2^-55, relative
// (`scripts/lengths.py gamma`).
struct DigammaDifference {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return (a >= least_ratio_argument) & (b >= least_ratio_argument) &
           (a + b < greatest_ratio_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b) {
    V sum = 0.0;
    for (int k = 0; k < 12; ++k) {
      sum = sum + 1.0 / (a * (a + b));
      a = a + 1.0;
    }
    const V u = 1.0 / a;
    const V v = 1.0 / (a + b);
    // Horner's rule for P(v^2) and the divided difference together. The coefficients are B_2k / 2k.
    const double coefficients[] = {1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12, 0};
    V p = -691.0 / 32760;
    V divided_difference = 0.0;
    for (const double coefficient : coefficients) {
      divided_difference = mul_add(divided_difference, u * u, p);
      p = mul_add(p, v * v, V(coefficient));
    }
    const V series = u * v * mul_add(u + v, divided_difference, 0.5);
    return -mul_add(b, sum + series, log1p_of<G>(b * u));
  }
};

// (x)_m = x (x + 1) ... (x + m - 1), which is exact wherever the result can be. The limit of 16
// factors is for speed. Where the product can overflow, every factor is large.
struct RisingProduct {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    return (m == rint(m)) & (m >= 0.0) & (m <= 16.0) & (abs(x) >= least_ratio_argument) &
           (abs(x) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V m) {
    const V count = select(covers(x, m), m, V(0.0));
    V product = 1.0;
    for (int k = 0; k < 16 && any(count > V(k)); ++k) {
      product = select(m > V(k), product * (x + V(k)), product);
    }
    return product + 0.0;
  }
};

// (x)_m = (x + m)! x / (x! (x + m)).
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

// n! / (k! (n - k)!).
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

// log (x)_m = m log(x + m) + (x - 1/2) log1p(m / x) - m + delta(x + m) - delta(x).
//
// The series for delta is within 2^-55 from 32 on. The bounds 2^50 and 128 are loose ones, and 700
// keeps the exponential normal. A whole m is left to the regions that may be exact.
struct StirlingPoch {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V m) {
    return (x >= 32.0) & (x < 0x1p50) & (x + m >= 32.0) & (abs(m) < 128.0) & !(m == rint(m));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V m) {
    const V inverse = 1.0 / x;
    const V deltas = large_stirling_error(1.0 / (x + m)) - large_stirling_error(inverse);
    const V rest = mul_sub(x - 0.5, log1p_of<G>(m * inverse), m) + deltas;
    const V logarithm = mul_add(m, log_of_normal<G>(x + m), rest);
    return select(abs(logarithm) < 700.0, exp_of_moderate<G>(logarithm), V(not_a_number));
  }
};

// Just past the table, its entries times their next factors lose less than Stirling's series does.
struct RaisedBinom : UsesFactorials {
  static constexpr int steps = 16;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return (n >= 48.0) & (n < 48.0 + steps) & (k >= 0.0) & (k <= n) & !(k == rint(k));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    const auto factorial = [table](V x) __attribute__((always_inline)) {
      V product = 1.0;
      for (int j = 0; j < steps; ++j) product = product * (x - static_cast<double>(j));
      return tabled_factorial<G>(table, select(x < 48.0, x, x - static_cast<double>(steps))) *
             select(x < 48.0, 1.0, product);
    };
    return factorial(n) / (factorial(k) * at_exact_sum<G>(factorial(n - k), n, -k));
  }
};

// 1 / ((n + 1) B(n - k + 1, k + 1)). For n < 1000, -log B is under 700, so its exponential is
// finite. A whole k is left to the regions that may be exact.
struct StirlingBinom : StirlingLogBeta {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V k) {
    return (n >= 64.0) & (n < 1000.0) & (k >= 0.0) & (k <= n) & !(k == rint(k));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V k) {
    const V logarithm = StirlingLogBeta::evaluate<G>(table, (n - k) + 1.0, k + 1.0).value;
    return exp_of_moderate<G>(-logarithm) / (n + 1.0);
  }
};

}  // namespace ndfn::math::gamma
