// Kelvin's functions of order 0, and their derivatives.
//
//   |x| < 1/4          the power series
//   1/4 <= |x| < 32    a table
//   |x| < 2^40         Hankel's series
#pragma once

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/times_exp.hpp"
#include "math/core/trig.hpp"
#include "math/families/kelvin/careful.hpp"
#include "math/families/kelvin/series.hpp"

namespace ndfn::math::kelvin {

template <Kind K, Component C, int Order>
struct KelvinPieces {
  static constexpr Grid grid = octave_grid(-2, 5, 3);
  static constexpr Terms terms{16, 16};
  static constexpr double error = 0x1p-46;
  static LongDouble value(LongDouble x) { return kelvin_l(K, C, Order, x); }
};

template <Kind K, int Order>
inline constexpr Symmetry symmetry_of = K == Kind::k ? Symmetry::none
                                        : Order == 0 ? Symmetry::even
                                                     : Symmetry::odd;

template <Kind K, Component C, int Order, Lanes V>
NDFN_LANE V component_of(Complex<V> both, V x) {
  const V value = C == Component::real ? both.re : both.im;
  return symmetry_of<K, Order> == Symmetry::odd ? negate_by(value, x) : value;
}

template <Kind K, Component C, int Order>
struct TabledKelvin : Piecewise<KelvinPieces<K, C, Order>, symmetry_of<K, Order>> {
  static constexpr bool is_full_only = true;
};

template <Lanes V>
NDFN_OUTLINED Complex<V> beside_zero(Kind kind, int order, const V& x) {
  const V log_x = kind == Kind::k ? log_of_normal<Grade::full>(x) : V(0.0);
  return power_series(kind, order, 8, x, log_x, order == 0 ? V(1.0) : 1.0 / x,
                      order == 0 ? x * x : x);
}

template <Kind K, Component C, int Order>
struct SmallKelvin {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) < 0.25) & ((K == Kind::k ? x : abs(x)) > 0x1p-300);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return component_of<K, C, Order>(beside_zero(K, Order, abs(x)), x);
  }
};

template <Lanes V>
struct Wave {
  Complex<V> factor;
  Extended<V> exponent;
};

template <Lanes V>
NDFN_OUTLINED Wave<V> far_wave(Kind kind, int order, const V& x) {
  constexpr Grade full = Grade::full;
  const V signed_x = kind == Kind::k ? -x : x;
  const Extended<V> rate = product_of<full>(root_of(Extended<V>{0.5, 0.0}), signed_x);
  const Extended<V> turns =
      quotient_of<full>(rate, Extended<V>{constants::pi_high, constants::pi_low});
  const V phase =
      neg_mul_add(rint(0.5 * turns.high), 2.0, turns.high) + (turns.low + first_phase(kind, order));
  const Angle<V> angle = reduce_half_turns<full>(phase);
  return {
      hankel_series(kind, order, 15, x) * Complex<V>{cosine_of<full>(angle), sine_of<full>(angle)},
      rate};
}

template <Kind K, Component C, int Order>
struct LargeKelvin {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return K == Kind::k ? (x >= 32.0) & (x < 1100.0) : (abs(x) >= 32.0) & (abs(x) < 0x1p40);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const auto [factor, exponent] = far_wave(K, Order, abs(x));
    const V own = component_of<K, C, Order>(factor, x);
    return select(abs(own) > rough_size(factor) * floor_of(0x1p-50), times_exp<G>(own, exponent),
                  not_a_number);
  }
};

template <Kind K, Component C, int Order>
struct Kelvin
    : Kernel<1, TabledKelvin<K, C, Order>, SmallKelvin<K, C, Order>, LargeKelvin<K, C, Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    constexpr bool is_real = C == Component::real;
    if constexpr (K == Kind::i) {
      const V at_zero = Order == 0 ? V(is_real ? 1.0 : 0.0) : is_real ? -x : x;
      return Edges<V>().at(x == 0.0, at_zero).undefined(abs(x) == infinity);
    } else {
      constexpr double at_zero = is_real      ? (Order == 0 ? infinity : -infinity)
                                 : Order == 0 ? -std::numbers::pi / 4
                                              : 0;
      return Edges<V>().at(x == 0.0, at_zero).at(x >= 1100.0, 0.0).undefined(x < 0.0);
    }
  }
};

}  // namespace ndfn::math::kelvin
