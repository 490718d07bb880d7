// The factorial, Gamma(x), its reciprocal and its sign. The middle two come from |x|! = Gamma(1 +
// |x|):
//
//   |x| < 48          a table, whose range is chosen for speed
//   48 <= x < 179     Stirling's series (DLMF 5.11.1)
//   x >= 179          infinity, or 0 for the reciprocal
//   -190 < x <= -48   Stirling's series for (-x)!
//   x <= -190         a signed 0, or an infinity for the reciprocal
//
// Gamma(x) is x! / x for x >= 0, and pi / (sin(pi x) (-x)!) for x < 0 (5.5.3).
#pragma once

#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/core/times_exp.hpp"
#include "math/core/trig.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/gamma/kernel_range.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::gamma {

// Within 2^-38 at single grade.
struct FactorialPieces {
  static constexpr Grid grid = even_grid(0, 48, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return gamma_l(1 + x); }
};

using UsesFactorials = UsesPieces<FactorialPieces>;

template <Grade G, Lanes V>
NDFN_LANE V tabled_factorial(const double* table, V x) {
  return UsesFactorials::look_up<FactorialPieces, G>(table, x).value;
}

// log(x! / sqrt(2 pi x)) = x (log(x) - 1) + the Stirling error, for x >= 32.
template <Grade G, Lanes V>
NDFN_LANE Extended<V> stirling_exponent(V x) {
  const Extended<V> logarithm = extended_log<G>(x);
  const Extended<V> exponent = product_of<G>(Extended<V>{logarithm.high - 1.0, logarithm.low}, x);
  const Extended<V> sum = ordered_sum(exponent.high, large_stirling_error(1.0 / x));
  return {sum.high, sum.low + exponent.low};
}

// Gamma(x) from its numerator and denominator, or its reciprocal. Adding 0 makes a zero positive.
template <bool Reciprocal, Lanes V>
NDFN_LANE V gamma_from(V numerator, V denominator) {
  return Reciprocal ? denominator / numerator + 0.0 : decline_infinite(numerator / denominator);
}

template <bool Reciprocal>
struct TabledGamma : UsesFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<FactorialPieces>(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V factorial = tabled_factorial<G>(table, x);
    return Reciprocal ? x / factorial : factorial / x;
  }
};

template <bool Reciprocal>
struct ReflectedGamma : UsesFactorials {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<FactorialPieces>(-x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return gamma_from<Reciprocal>(V(constants::pi_high),
                                  sinpi_of<G>(x) * tabled_factorial<G>(table, -x));
  }
};

// From here on Gamma(x) exceeds 2^1078, so it has overflowed and its reciprocal rounds to 0.
inline constexpr double saturated_gamma = 179;

// Gamma(x) = sqrt(2 pi / x) e^stirling_exponent(x).
template <bool Reciprocal>
struct StirlingGamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= 48.0) & (x < saturated_gamma);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [high, low] = stirling_exponent<G>(x);
    constexpr double two_pi = 2 * constants::pi_high;
    if constexpr (!Reciprocal) return times_exp<G>(sqrt(two_pi / x), Extended<V>{high, low});
    return times_exp<G>(sqrt(x * (1 / two_pi)), Extended<V>{-high, -low});
  }
};

// From here down, |Gamma(x)| is under 2^-1120 even at the doubles next to a pole.
inline constexpr double vanished_gamma = -190;

template <bool Reciprocal>
struct ReflectedStirlingGamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x <= -48.0) & (x > vanished_gamma);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [high, low] = stirling_exponent<G>(-x);
    const V factor = sinpi_of<G>(x) * sqrt(-2 * std::numbers::inv_pi * x) + 0.0;
    if constexpr (Reciprocal) return times_exp<G>(factor, Extended<V>{high, low});
    return scaled_by_exp(1.0 / factor, Extended<V>{-high, -low});
  }
};

// For x < 0 the sign is (-1)^floor(x), and a pole gives NaN.
struct SignOfGamma {
  template <Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V whole = floor(x);
    const V alternating = select(0.5 * whole == floor(0.5 * whole), V(1.0), V(-1.0));
    return select(x >= 0.0, copysign(V(1.0), x), select(x > whole, alternating, V(not_a_number)));
  }
};

template <bool Reciprocal>
struct VanishedGamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x <= vanished_gamma;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return SignOfGamma::evaluate(x) * (Reciprocal ? infinity : 0.0);
  }
};

template <bool Reciprocal>
struct GammaKernel
    : Kernel<1, TabledGamma<Reciprocal>, ReflectedGamma<Reciprocal>, StirlingGamma<Reciprocal>,
             AtFullGrade<ReflectedStirlingGamma<Reciprocal>>,
             AtFullGrade<VanishedGamma<Reciprocal>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>()
        .at(is_negative_whole(x), Reciprocal ? 0.0 : not_a_number)
        .at(x >= saturated_gamma, Reciprocal ? 0.0 : infinity)
        .undefined(x == -infinity);
  }
};

// Each row is a constant, which is correctly rounded.
struct WholeFactorialPieces {
  static constexpr Grid grid = even_grid(0, 171, 0);
  static constexpr Terms terms{4, 4};
  static LongDouble value(LongDouble x) { return rounded_factorial(std::fmin(std::rint(x), 170)); }
};

struct WholeFactorial : Piecewise<WholeFactorialPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n) {
    return is_on_grid<WholeFactorialPieces>(n) & (n == rint(n));
  }
};

struct LargeFactorial {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n) {
    return (n >= 48.0) & (n < 171.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n) {
    return times_exp<G>(sqrt(2 * constants::pi_high * n), stirling_exponent<G>(n));
  }
};

struct Factorial : Kernel<1, AtFullGrade<WholeFactorial>, Piecewise<FactorialPieces>,
                          AtFullGrade<LargeFactorial>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n) {
    return Edges<V>().at(n < 0.0, 0.0).at(n >= 171.0, infinity);
  }
};

struct Gamma : GammaKernel<false> {};
struct Rgamma : GammaKernel<true> {};
struct Gammasgn : TotalKernel<1, SignOfGamma> {};

}  // namespace ndfn::math::gamma
