// log|Gamma(x)| and its derivative, digamma(x).
//
//   2^-20 <= x < 4096     a table; around a zero, of the function over the distance from that zero
//   x >= 4096             the asymptotic series (DLMF 5.11.1 and 5.11.2)
//   -4096 < x <= -2^-20   the table and the reflection (5.5.3 and 5.5.4)
//
// From 4096 on, the series need only their first Bernoulli number. The edge 2^-20 only limits the
// tables' size.
#pragma once

#include "math/core/log.hpp"
#include "math/core/trig.hpp"
#include "math/families/gamma/kernel_core.hpp"

namespace ndfn::math::gamma {

inline constexpr Grid logarithm_grid = octave_grid(-20, 12, 3);
inline constexpr auto rounded_root_rest = static_cast<double>(digamma_root_rest);
inline constexpr auto stirling_constant = static_cast<double>(log_root_two_pi - 0.5L);

// log Gamma(x), divided by x - 1 on [1/2, 3/2) and by x - 2 on [3/2, 4). In this table and the
// next, the divisor changes only where an interval ends.
struct LogGammaPieces {
  static constexpr Grid grid = logarithm_grid;
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) {
    return log_gamma(x) / (x < 0.5 || x >= 4 ? 1 : x - (x < 1.5 ? 1 : 2));
  }
};

// digamma(x), divided on [1, 2) by the distance from its zero.
struct DigammaPieces {
  static constexpr Grid grid = logarithm_grid;
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) {
    return digamma(x) / (x < 1 || x >= 2 ? 1 : (x - digamma_root) - digamma_root_rest);
  }
};

struct TabledLogGamma : Piecewise<LogGammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V distance = x - select(x < 1.5, V(1.0), V(2.0));
    const V divisor = select((x < 0.5) | (x >= 4.0), V(1.0), distance);
    return mul_add(look_up<LogGammaPieces, G>(table, x).value, divisor, 0.0);
  }
};

struct TabledDigamma : Piecewise<DigammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V entry = look_up<DigammaPieces, G>(table, x).value;
    return select((x < 1.0) | (x >= 2.0), entry,
                  mul_sub(entry, x - digamma_root, entry * rounded_root_rest));
  }
};

// The bound 2^1000 is a loose one that keeps log Gamma(x) finite.
struct CoversLarge {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    constexpr double high = logarithm_grid.high;
    return (x >= high) & (x < 0x1p1000);
  }
};

// (x - 1/2) (log(x) - 1) + 1 / (12 x) + log sqrt(2 pi) - 1/2, which leaves out under 2^-59 of it.
struct LargeLogGamma : CoversLarge {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return mul_add(x - 0.5, log_of_normal<G>(x) - 1.0, (1.0 / 12) / x + stirling_constant);
  }
};

// log(x) - 1 / (2 x) - 1 / (12 x^2), which leaves out under 2^-57 of it.
struct LargeDigamma : CoversLarge {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V inverse = 1.0 / x;
    return neg_mul_add(inverse, mul_add(inverse, 1.0 / 12, 0.5), log_of_normal<G>(x));
  }
};

template <class Spec>
struct Reflects : UsesPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<Spec>(-x) & (x > floor(x));
  }

  // The two terms cancel at each zero, so the error of their difference is absolute.
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> difference(V a, V b) {
    return {a - b, (abs(b) + 1.0) * floor_of(G == Grade::single ? 0x1p-27 : 0x1p-50)};
  }
};

// log|Gamma(x)| = -log|x sin(pi x) / pi| - log Gamma(-x).
struct ReflectedLogGamma : Reflects<LogGammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    const V product = abs(x * sinpi_of<G>(x)) * (1 / constants::pi_high);
    return difference<G>(-log_of_normal<G>(product), TabledLogGamma::evaluate<G>(table, -x));
  }
};

// digamma(x) = digamma(-x) - 1 / x - pi cot(pi x).
struct ReflectedDigamma : Reflects<DigammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    const Angle<V> angle = reduce_half_turns<G>(x);
    return difference<G>(TabledDigamma::evaluate<G>(table, -x) - 1.0 / x,
                         constants::pi_high * cosine_of<G>(angle) / sine_of<G>(angle));
  }
};

struct Gammaln : Kernel<1, TabledLogGamma, LargeLogGamma, ReflectedLogGamma> {};
struct Digamma : Kernel<1, TabledDigamma, LargeDigamma, ReflectedDigamma> {};

}  // namespace ndfn::math::gamma
