// Gamma(x), its reciprocal and its sign. The first two come from |x|! = Gamma(1 + |x|):
//
//   |x| < 48     a table
//   |x| <= 170   Stirling's series (DLMF 5.11.1)
//
// Gamma(x) is x! / x for x >= 0, and pi / (sin(pi x) (-x)!) for x < 0 (5.5.3).
#pragma once

#include "math/elementary/exp_core.hpp"
#include "math/elementary/log_core.hpp"
#include "math/elementary/regions.hpp"
#include "math/elementary/trig_core.hpp"
#include "math/gamma/core.hpp"

namespace ndfn::math::gamma {

// Within 2^-26.7 at single grade.
struct FactorialPieces {
  static constexpr Grid grid = even_grid(0, 48, 3);
  static constexpr Terms terms{6, 12};
  static Wide value(Wide x) { return wide_gamma(1 + x); }
};

using UsesFactorials = UsesPieces<FactorialPieces>;

template <Grade G, Lanes V>
NDFN_LANE V tabled_factorial(const double* table, V x) {
  return UsesFactorials::look_up<FactorialPieces, G>(table, x).value;
}

// For x from 32 to 170.
template <Grade G, Lanes V>
NDFN_LANE V stirling_factorial(V x) {
  const Extended<V> logarithm = extended_log<G>(x);
  const Extended<V> exponent = product_of<G>(Extended<V>{logarithm.high - 1.0, logarithm.low}, x);
  const Extended<V> sum = ordered_sum(exponent.high, large_stirling_error(1.0 / x));
  const auto reduced = reduce_exponent<G>(Extended<V>{sum.high, sum.low + exponent.low});
  return exp_near_zero<G>(reduced) * sqrt(2 * constants::pi_high * x) *
         power_of_two(reduced.shifted);
}

// Gamma(x) = above / below, or its reciprocal, whose zeros are positive.
template <bool Reciprocal, Lanes V>
NDFN_LANE V gamma_from(V above, V below) {
  return Reciprocal ? below / above + 0.0 : decline_infinite(above / below);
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

template <bool Reciprocal>
struct StirlingGamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) >= 48.0) & (abs(x) <= 170.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V factorial = stirling_factorial<G>(abs(x));
    return gamma_from<Reciprocal>(select(x > 0.0, factorial, V(constants::pi_high)),
                                  select(x > 0.0, x, sinpi_of<G>(x) * factorial));
  }
};

struct SignOfGamma : CoversFinite {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V whole = floor(x);
    const V alternating = select(0.5 * whole == floor(0.5 * whole), V(1.0), V(-1.0));
    return select(x >= 0.0, copysign(V(1.0), x), select(x > whole, alternating, V(not_a_number)));
  }
};

struct Gamma : Kernel<1, TabledGamma<false>, ReflectedGamma<false>, StirlingGamma<false>> {};
struct Rgamma : Kernel<1, TabledGamma<true>, ReflectedGamma<true>, StirlingGamma<true>> {};
struct Gammasgn : Kernel<1, SignOfGamma> {};

}  // namespace ndfn::math::gamma
