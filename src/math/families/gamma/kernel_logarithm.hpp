// log|Gamma(x)| and its derivative, digamma(x).
//
//   2^-20 <= x < 4096     a table; around a zero, of the function over the distance from that zero
//   x >= 4096             the asymptotic series (DLMF 5.11.1 and 5.11.2)
//   x <= -2^-20           either of those, and the reflection (5.5.3 and 5.5.4)
//   |x| < 2^-20           three terms of the series at 0 (5.7.3 and 5.7.4)
//
// From 4096 on, the series need only their first Bernoulli number. Under 2^-20, what the series
// at 0 leave out is under 2^-59 of the result.
#pragma once

#include "math/core/log.hpp"
#include "math/core/trig.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/gamma/kernel_range.hpp"
#include "math/kernel/adapted_regions.hpp"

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
};

// The two terms cancel at each zero, so the error of their difference is absolute.
template <Grade G, Lanes V>
NDFN_LANE Estimate<V> difference_of(V a, V b) {
  return {a - b, (abs(b) + 1.0) * floor_of(G == Grade::single ? 0x1p-27 : 0x1p-50)};
}

// log|Gamma(x)| + log Gamma(-x) = -log|x sin(pi x) / pi|.
template <Grade G, Lanes V>
NDFN_LANE V log_of_sine(V x) {
  return -log_of_normal<G>(abs(x * sinpi_of<G>(x)) * (1 / constants::pi_high));
}

// digamma(x) = digamma(-x) - 1 / x - pi cot(pi x).
template <Grade G, Lanes V>
NDFN_LANE Estimate<V> reflect_digamma(V x, V mirrored) {
  const Angle<V> angle = reduce_half_turns<G>(x);
  return difference_of<G>(mirrored - 1.0 / x,
                          constants::pi_high * cosine_of<G>(angle) / sine_of<G>(angle));
}

struct ReflectedLogGamma : Reflects<LogGammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    return difference_of<G>(log_of_sine<G>(x), TabledLogGamma::evaluate<G>(table, -x));
  }
};

struct ReflectedDigamma : Reflects<DigammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    return reflect_digamma<G>(x, TabledDigamma::evaluate<G>(table, -x));
  }
};

inline constexpr double zeta_of_two = std::numbers::pi * std::numbers::pi / 6;

struct CoversTiny {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    constexpr double low = logarithm_grid.low;
    return (abs(x) < low) & (abs(x) > 0.0);
  }
};

struct TinyLogGamma : CoversTiny {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return mul_sub(x, mul_sub(x, zeta_of_two / 2, std::numbers::egamma),
                   log_of_positive<G>(abs(x)));
  }
};

struct TinyDigamma : CoversTiny {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return mul_sub(x, zeta_of_two, std::numbers::egamma) - 1.0 / x;
  }
};

struct CoversFarNegative {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return CoversLarge::covers(-x) & (x > floor(x));
  }
};

// The logarithm is under 30 in size, and the other term over 29,000.
struct FarNegativeLogGamma : CoversFarNegative {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return log_of_sine<G>(x) - LargeLogGamma::evaluate<G>(-x);
  }
};

struct FarNegativeDigamma : CoversFarNegative {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x) {
    return reflect_digamma<G>(x, LargeDigamma::evaluate<G>(-x));
  }
};

// At full grade, for any finite x > 0. The table is that of DigammaPieces.
template <Lanes V>
NDFN_OUTLINED V positive_digamma(const double* table, V x) {
  const Mask<V> is_tabled = is_on_grid<DigammaPieces>(x);
  const V tabled = TabledDigamma::evaluate<Grade::full>(table, x);
  if (!any(!is_tabled)) return tabled;
  return select(is_tabled, tabled,
                select(x < 1.0, TinyDigamma::evaluate<Grade::full>(x),
                       LargeDigamma::evaluate<Grade::full>(x)));
}

struct Gammaln : Kernel<1, TabledLogGamma, LargeLogGamma, ReflectedLogGamma, TinyLogGamma,
                        FarNegativeLogGamma> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(((x <= 0.0) & (x == rint(x))) | (x == infinity), infinity);
  }
};

struct Digamma : Kernel<1, TabledDigamma, LargeDigamma, ReflectedDigamma, AtFullGrade<TinyDigamma>,
                        AtFullGrade<FarNegativeDigamma>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>()
        .at(x == 0.0, -copysign(V(infinity), x))
        .at(x == infinity, infinity)
        .undefined(is_negative_whole(x));
  }
};

}  // namespace ndfn::math::gamma
