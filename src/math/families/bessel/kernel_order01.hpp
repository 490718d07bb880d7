// J and Y of orders 0 and 1, for positive x.
//
//   1/16 <= x < 64   a table of polynomials. What it leaves goes by the size of x:
//   x < 5            polynomials in x^2; Y adds its logarithm and pole (DLMF 10.2.2, 10.8.1)
//   5 <= x < 2^26    modulus and phase, J = M cos(theta) and Y = M sin(theta) (DLMF 10.18.4)
//   beyond           the careful path, which reduces the argument exactly
#pragma once

#include "math/core/log.hpp"
#include "math/families/bessel/coefficients.hpp"
#include "math/families/bessel/kernel_tabled.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::bessel {

inline constexpr double seam = 5;
inline constexpr double far_limit = 0x1p26;
inline constexpr double near_limit_of_y = 0x1p-1000;  // keeps x / 4 normal and 1 / x finite
inline constexpr double two_over_pi = 0x1.45f306dc9c883p-1;

// From bounds on the error: absolute below the seam, and relative to sqrt(2 / (pi x)) above it.
template <Grade G>
inline constexpr double near_floor = floor_of(G == Grade::single ? 0x1p-34 : 0x1p-48);
template <Grade G>
inline constexpr double far_floor = floor_of(0x1p-48 + fit_error<G, fits::modulus1> +
                                             fit_error<G, fits::phase1> +
                                             fit_error<G, fits::phase_cosine>);

template <Lanes V>
NDFN_LANE Mask<V> is_far(V x) {
  return (x >= seam) & (x < far_limit);
}

template <Kind K, Lanes V>
NDFN_LANE Mask<V> is_near(V x) {
  return (x >= (K == Kind::y ? near_limit_of_y : 0.0)) & (x < seam);
}

template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Estimate<V> near(V x) {
  // Centred on the interval, the polynomials' terms hardly cancel.
  const V w = mul_sub(x, x, seam * seam / 2);
  const V j = Order == 0 ? polynomial<G, fits::j0_near>(w) : x * polynomial<G, fits::j1_near>(w);
  if constexpr (K == Kind::j && Order == 0) {
    return {select(x < 0x1p-14, mul_add(x * x, -0.25, 1.0), j), near_floor<G>};
  } else if constexpr (K == Kind::j) {
    return {j, near_floor<G> * x};
  } else {
    const V log_term = two_over_pi * log_of_normal<G>(0.25 * x);
    const V rest = Order == 0 ? polynomial<G, fits::y0_near>(w)
                              : mul_sub(x, polynomial<G, fits::y1_near>(w), two_over_pi / x);
    return {mul_add(log_term, j, rest), near_floor<G>};
  }
}

// The function of this kind and order is M cos(angle), negated if the lowest bit of `turns` is set.
template <Lanes V>
struct Phase {
  V angle;  // within pi / 2 + 0.076 of zero
  typename V::Bits turns;
};

// The angle x - lag pi + t series, for a lag of few bits. `rough` is that angle without the lag, to
// within 0.076.
template <Lanes V>
NDFN_LANE Phase<V> reduce_phase(V x, V rough, double lag, V t, V series) {
  constexpr double pi_high = 0x1.921fb5p+1;  // short enough that `multiple` times it is exact
  constexpr double pi_low = 0x1.110b4611a6263p-25;

  const V shifted = mul_sub(rough, two_over_pi / 2, lag) + rounding_shift;
  const V multiple = (shifted - rounding_shift) + lag;
  const V leading = mul_add(multiple, -pi_high, x);
  const V trailing = multiple * -pi_low;
  return {leading + mul_add(t, series, trailing), bits_of(shifted)};
}

// At order 0, in units of pi.
template <Kind K>
inline constexpr double phase_lag = K == Kind::y ? 0.75 : 0.25;

template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Phase<V> reduced_phase(V x, V t) {
  const V series =
      Order == 0 ? polynomial<G, fits::phase0>(t * t) : polynomial<G, fits::phase1>(t * t);
  return reduce_phase(x, x, phase_lag<K> + 0.5 * Order, t, series);
}

template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Estimate<V> far(V x) {
  const V t = two_over_pi / x;
  const auto [angle, turns] = reduced_phase<K, Order, G>(x, t);
  const V root = sqrt(t);
  const V z = angle * angle;
  const V cosine_less_one = z * polynomial<G, fits::phase_cosine>(z);
  const V u = t * t;
  const V series = Order == 0 ? polynomial<G, fits::modulus0>(u) : polynomial<G, fits::modulus1>(u);
  const V modulus = mul_add(root * u, series, root);
  // With a cosine, the modulus's rounding counts at the peaks and the angle's at the zeros, so the
  // two never add up.
  return {negate_if_odd(mul_add(modulus, cosine_less_one, modulus), turns), far_floor<G> * root};
}

// The lowest two orders, with the floor that their errors give.
template <Lanes V>
struct FirstTwo {
  V zeroth;
  V first;
  V floor;
};

// The next order follows from the derivative (DLMF 10.6.2), and the phase's derivative is t / M^2
// (DLMF 10.18.8), so the pair needs one reduction. M is root modulus, and mu M / x - M' is root
// decay.
template <Grade G, Lanes V>
NDFN_LANE FirstTwo<V> pair_at(Phase<V> phase, V root, V modulus, V decay) {
  const V z = phase.angle * phase.angle;
  const V sine = mul_add(phase.angle * z, polynomial<G, fits::phase_sine>(z), phase.angle);
  const V cosine = mul_add(z, polynomial<G, fits::phase_cosine>(z), 1.0);
  const V scale = negate_if_odd(root, phase.turns);
  return {modulus * cosine * scale, mul_add(decay, cosine, sine / modulus) * scale,
          far_floor<G> * root};
}

template <Kind K, Grade G, Lanes V>
NDFN_LANE FirstTwo<V> far_pair(V x) {
  const V t = two_over_pi / x;
  const V u = t * t;
  return pair_at<G>(reduced_phase<K, 0, G>(x, t), sqrt(t),
                    mul_add(u, polynomial<G, fits::modulus0>(u), 1.0),
                    t * polynomial<G, fits::decay0>(u));
}

template <Kind K, Grade G, Lanes V>
NDFN_LANE FirstTwo<V> near_pair(V x) {
  return {near<K, 0, G>(x).value, near<K, 1, G>(x).value, near_floor<G>};
}

// J is even or odd with its order; Y has no real value at negative x.
template <Kind K, Lanes V>
NDFN_LANE V folded(V x) {
  return K == Kind::j ? abs(x) : x;
}

template <Kind K, int Order, Lanes V>
NDFN_LANE Estimate<V> unfolded(Estimate<V> at_size, V x) {
  if (K == Kind::y || Order == 0) return at_size;
  return {negate_if_odd(at_size.value, bits_of(x) >> 63), at_size.floor};
}

template <Kind K, int Order>
struct TabledOrder : Tabled<K> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_tabled(folded<K>(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    return unfolded<K, Order>(look_up<G>(table, Order, folded<K>(x)), x);
  }
};

template <Kind K, int Order, bool Far>
struct FixedOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Far ? is_far(folded<K>(x)) : is_near<K>(folded<K>(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x) {
    const V size = folded<K>(x);
    return unfolded<K, Order>(Far ? far<K, Order, G>(size) : near<K, Order, G>(size), x);
  }
};

template <Kind K, int Order>
using OfOrder =
    Kernel<1, TabledOrder<K, Order>, FixedOrder<K, Order, true>, FixedOrder<K, Order, false>>;

struct J0 : OfOrder<Kind::j, 0> {};
struct J1 : OfOrder<Kind::j, 1> {};
struct Y0 : OfOrder<Kind::y, 0> {};
struct Y1 : OfOrder<Kind::y, 1> {};

}  // namespace ndfn::math::bessel
