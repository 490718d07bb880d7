// Student's t distribution and its inverse.
//
//   t^2 <= min(df, 1) / 4096              the power series, for the distribution alone
//   df >= 128, t^2 <= min(df / 10, 256)   the uniform expansion (incomplete/kernel_uniform.hpp)
//   elsewhere                             the regions of the F distribution, at t^2
//
// The mass beyond |t| is also a tail of the beta distribution with a = b = df / 2. There d = 0,
// w^2 = 4 / df and zeta^2 = df log(1 + t^2 / df), and the bounds above keep within suits_uniform.
#pragma once

#include "math/families/distributions/kernel_laws.hpp"

namespace ndfn::math::distributions {

// A region of StudentLaw, without its first parameter.
template <class Region>
struct OfStudent : Region {
  using Parameters = std::index_sequence<0>;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return Region::covers(V(1.0), df, t);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto prepare(const double* table, V df) {
    return Region::template prepare<G>(table, V(1.0), df);
  }

  template <Grade G, class Prepared, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const Prepared& prepared, V df, V t) {
    return Region::template evaluate<G>(table, prepared, V(1.0), df, t);
  }
};

// From this df on, infinity included, df changes nothing in a double.
inline constexpr double normal_freedom = 0x1p100;

// 1/2 + c t F(1/2, (df + 1) / 2; 3/2; -t^2 / df), where c is the density at 0. Each term is under
// 2^-12 of the one before, so four leave under 2^-56.
struct CentralSeries : incomplete::UsesTables {
  using Parameters = std::index_sequence<0>;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return (df >= 0x1p-59) & (t * t * 4096.0 <= at_most(df, 1));
  }

  // c = exp(delta(df) - 2 delta(df / 2)) / sqrt(2 pi), with the Stirling error delta.
  template <Grade G, Lanes V>
  static NDFN_LANE V prepare(const double* table, V given) {
    const V df = at_most(given, normal_freedom);
    const V delta = neg_mul_add(incomplete::stirling_error_of<G>(table, df * 0.5), 2.0,
                                incomplete::stirling_error_of<G>(table, df));
    return incomplete::exponential(delta) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, V c, V df, V t) {
    const V square = t * t;
    const V over_df = square / df;
    V sum = 1.0;
    for (int n = 3; n > 0; --n) {
      const double odd = 2 * n - 1;
      sum = neg_mul_add(mul_add(over_df, odd, square) * (odd / (2 * n * (odd + 2))), sum, 1.0);
    }
    return mul_add(c * t, sum, 0.5);
  }
};

template <Lanes V>
NDFN_LANE Mask<V> is_near_normal(V df, V square) {
  return (df >= 128.0) & (square <= at_most(df * 0.1, 256));
}

// The density at t is exp(delta - zeta^2 / 2) / sqrt(2 pi (1 + t^2 / df)).
template <Lanes V>
struct NearNormal {
  const double* table;
  V df;
  V inverse_df;
  V w;
  V delta;  // the Stirling error of df, less twice that of df / 2

  // Both tails together, as a factor times exp(delta - zeta^2 / 2).
  template <Grade G>
  [[nodiscard]] NDFN_LANE incomplete::Scaled<V> both_tails(V square) const {
    const V zeta_squared = df * incomplete::log_one_plus(square * inverse_df);
    return {{mul_add(zeta_squared, -0.5, delta), 0.0},
            incomplete::uniform_sum<G>(table, w, V(0.0), incomplete::KnownSquare<0>{},
                                       sqrt(zeta_squared)) *
                (std::numbers::sqrt2 * std::numbers::inv_sqrtpi)};
  }

  // The same as the upper tail of t^2, whose density in log(t^2) is |t| times the one above.
  template <Grade G>
  [[nodiscard]] NDFN_LANE incomplete::LaneTail<V> tail(V square, Mask<V> /*active*/) const {
    const incomplete::Scaled<V> mass = both_tails<G>(square);
    const V y = 1.0 / mul_add(square, inverse_df, 1.0);
    const V factor = sqrt(square * y * (std::numbers::inv_pi / 2));
    return {{mass.exponent, factor},
            select(is_near_normal(df, square), mass.factor / factor, not_a_number),
            (1.0 - square) * y * 0.5,
            square >= 0.0};
  }
};

struct OverNearNormal : incomplete::UsesTables {
  using Parameters = std::index_sequence<0>;

  template <Grade G, Lanes V>
  static NDFN_LANE NearNormal<V> prepare(const double* table, V given) {
    const V df = at_most(given, normal_freedom);
    const V u = 1.0 / df;
    return {table, df, u, sqrt(u * 4.0),
            gamma::large_stirling_error(u) - gamma::large_stirling_error(u + u) * 2.0};
  }
};

struct NearNormalTail : OverNearNormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V t) {
    return is_near_normal(df, t * t) & StudentLaw::is_inside(t);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const NearNormal<V>& law, V /*df*/, V t) {
    return StudentLaw::value(law.template both_tails<G>(t * t).times(1.0), t);
  }
};

// It declines the roots beyond its bounds, and those so near 0 that the tail cannot place them.
struct NearNormalQuantile : OverNearNormal {
  // At 16 standard deviations the mass is about 2^-189.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V df, V p) {
    const V mass = StudentLaw::mass(p);
    return (df >= 128.0) & (mass > 0x1p-189) & (mass < 1.0);
  }

  // The guess is t^2 = z^2 (1 + (z^2 + 1) / (2 df)) at the normal deviate z.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const NearNormal<V>& law, V df, V p) {
    const V mass = StudentLaw::mass(p);
    const V z = incomplete::LaneGoal<V>{mass * 0.5, mass > 0.0}.deviate();
    const V guess = z * z * mul_add(mul_add(z, z, 1.0), law.inverse_df * 0.5, 1.0);
    const V square =
        incomplete::settle<G>(law, guess, V(0.5), incomplete::lane_goal<Side::upper>(mass),
                              covers(df, p) & is_near_normal(df, guess));
    return select(is_near_normal(df, guess), copysign(sqrt(square), p - 0.5), not_a_number);
  }
};

}  // namespace ndfn::math::distributions
