// J and Y of orders 0 and 1, for positive x. Each region takes what the earlier ones leave.
//
//   1/16 <= x < 64         a table of polynomials
//   near, x < 5            polynomials in x^2; Y adds its logarithm and pole (DLMF 10.2.2, 10.8.1)
//   far, 5 <= x < 2^44     modulus and phase, J = M cos(theta) and Y = M sin(theta) (DLMF 10.18.4)
//   x >= 2^44              kernel_any_order.hpp, which reduces the argument exactly
//
// In the far region t = 2 / (pi x) and u = t^2. `scripts/coefficients.py bessel` makes the fits.
#pragma once

#include "math/core/log.hpp"
#include "math/families/bessel/coefficients.hpp"
#include "math/families/bessel/kernel_tabled.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::bessel {

// Where the fits meet. It is a matter of speed, since moving it lengthens the polynomials on one
// side and shortens those on the other.
inline constexpr double far_start = 5;
inline constexpr double far_limit = 0x1p44;           // see reduce_phase
inline constexpr double near_limit_of_y = 0x1p-1000;  // keeps x / 4 normal and 1 / x finite
inline constexpr double two_over_pi = 0x1.45f306dc9c883p-1;

// From bounds on the error: absolute in the near region, and relative to sqrt(t) in the far one.
template <Grade G>
inline constexpr double near_floor = floor_of(G == Grade::single ? 0x1p-34 : 0x1p-48);
template <Grade G>
inline constexpr double far_floor = floor_of(0x1p-48 + fit_error<G, fits::modulus1> +
                                             fit_error<G, fits::phase1> +
                                             fit_error<G, fits::phase_cosine>);

template <Lanes V>
NDFN_LANE Mask<V> is_far(V x) {
  return (x >= far_start) & (x < far_limit);
}

template <Kind K, Lanes V>
NDFN_LANE Mask<V> is_near(V x) {
  return (x >= (K == Kind::y ? near_limit_of_y : 0.0)) & (x < far_start);
}

// With n = Order and w = x^2 - 25/2:
//
//   J_n = x^n p(w)
//   Y_n = (2 / pi) (log(x / 4) J_n - n / x) + x^n q(w)
template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Estimate<V> near(V x) {
  // Centred on the interval, the polynomials' terms hardly cancel.
  const V w = mul_sub(x, x, far_start * far_start / 2);
  const V j = Order == 0 ? polynomial<G, fits::j0_near>(w) : x * polynomial<G, fits::j1_near>(w);
  if constexpr (K == Kind::j && Order == 0) {
    // For x < 2^-14, 1 - x^2 / 4 is within 2^-61 of J_0, and it is exactly 1 at 0.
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

// An angle as k pi + angle, so that its cosine is (-1)^k cos(angle).
template <Lanes V>
struct Phase {
  V angle;                      // within pi / 2 + 0.076 of zero
  typename V::Bits half_turns;  // k, of which the lowest bit counts
};

// Reduces x - lag pi + t p, where the lag is a multiple of 1/4. The whole number k is the nearest
// to estimate / pi - lag, which leaves t p out. That is at most 0.074, at order 1 and x = 5.
//
// For x >= 4, x and (k + lag) pi_high are multiples of 2^-50, so their difference is exact. For
// x < far_limit, the rounding of estimate / pi moves the angle by under 0.005, and t p is then
// tiny.
template <Lanes V>
NDFN_LANE Phase<V> reduce_phase(V x, V estimate, double lag, V t, V p) {
  const V shifted = mul_sub(estimate, two_over_pi / 2, lag) + rounding_shift;
  const V k_plus_lag = (shifted - rounding_shift) + lag;
  const V high = residual(k_plus_lag, V(constants::pi_high), x);
  const V low = k_plus_lag * -constants::pi_low;
  return {high + mul_add(t, p, low), bits_of(shifted)};
}

// The lag at order 0, in units of pi. Y lags J by a right angle, so that both are cosines.
template <Kind K>
inline constexpr double phase_lag = K == Kind::y ? 0.75 : 0.25;

// theta_n = x - (2 n + 1) pi / 4 + t p(u), less pi / 2 for Y.
template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Phase<V> reduced_phase(V x, V t) {
  const V p = Order == 0 ? polynomial<G, fits::phase0>(t * t) : polynomial<G, fits::phase1>(t * t);
  return reduce_phase(x, x, phase_lag<K> + 0.5 * Order, t, p);
}

// M cos(theta), with M = sqrt(t) (1 + u p(u)).
template <Kind K, int Order, Grade G, Lanes V>
NDFN_LANE Estimate<V> far(V x) {
  const V t = two_over_pi / x;
  const auto [angle, half_turns] = reduced_phase<K, Order, G>(x, t);
  const V root_t = sqrt(t);
  const V z = angle * angle;
  const V cosine_less_one = z * polynomial<G, fits::phase_cosine>(z);
  const V u = t * t;
  const V p = Order == 0 ? polynomial<G, fits::modulus0>(u) : polynomial<G, fits::modulus1>(u);
  const V modulus = mul_add(root_t * u, p, root_t);
  // With a cosine, the modulus's rounding counts at the peaks and the angle's at the zeros, so the
  // two never add up.
  return {negate_if_odd(mul_add(modulus, cosine_less_one, modulus), half_turns),
          far_floor<G> * root_t};
}

// The lowest two orders, with the floor that their errors give.
template <Lanes V>
struct FirstTwo {
  V zeroth;
  V first;
  V floor;
};

// Orders mu and mu + 1 from one phase. Write a = sqrt(t), M = a m and mu M / x - M' = a d. Since
// C_(mu + 1) = (mu / x) C_mu - C_mu' (DLMF 10.6.2) and theta' = t / M^2 (DLMF 10.18.8),
//
//   C_mu       = a m cos(theta)
//   C_(mu + 1) = a (d cos(theta) + sin(theta) / m)
template <Grade G, Lanes V>
NDFN_LANE FirstTwo<V> pair_at(Phase<V> theta, V a, V m, V d) {
  const V z = theta.angle * theta.angle;
  const V sine = mul_add(theta.angle * z, polynomial<G, fits::phase_sine>(z), theta.angle);
  const V cosine = mul_add(z, polynomial<G, fits::phase_cosine>(z), 1.0);
  const V signed_a = negate_if_odd(a, theta.half_turns);
  return {m * cosine * signed_a, mul_add(d, cosine, sine / m) * signed_a, far_floor<G> * a};
}

template <Kind K, Grade G, Lanes V>
NDFN_LANE FirstTwo<V> far_pair(V x) {
  const V t = two_over_pi / x;
  const V u = t * t;
  return pair_at<G>(reduced_phase<K, 0, G>(x, t), sqrt(t),
                    mul_add(u, polynomial<G, fits::modulus0>(u), 1.0),
                    t * polynomial<G, fits::modulus_derivative0>(u));
}

template <Kind K, Grade G, Lanes V>
NDFN_LANE FirstTwo<V> near_pair(V x) {
  return {near<K, 0, G>(x).value, near<K, 1, G>(x).value, near_floor<G>};
}

// Where to evaluate: at |x| for J, which is even or odd, and at x for Y, which needs x > 0.
template <Kind K, Lanes V>
NDFN_LANE V folded(V x) {
  return K == Kind::j ? abs(x) : x;
}

// The value at x from that at folded(x).
template <Kind K, int Order, Lanes V>
NDFN_LANE Estimate<V> unfolded(Estimate<V> at_abs_x, V x) {
  if (K == Kind::y || Order == 0) return at_abs_x;
  return {negate_if_odd(at_abs_x.value, bits_of(x) >> 63), at_abs_x.floor};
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
    const V abs_x = folded<K>(x);
    return unfolded<K, Order>(Far ? far<K, Order, G>(abs_x) : near<K, Order, G>(abs_x), x);
  }
};

template <Kind K, int Order, class Beyond>
struct OfOrder : Kernel<1, TabledOrder<K, Order>, FixedOrder<K, Order, true>,
                        FixedOrder<K, Order, false>, Beyond> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    if constexpr (K == Kind::y) {
      return Edges<V>().at(x == 0.0, -infinity).at(x == infinity, 0.0).undefined(x < 0.0);
    } else if constexpr (Order == 0) {
      return Edges<V>().at(x == 0.0, 1.0).at(abs(x) == infinity, 0.0);
    } else {
      return Edges<V>().at((x == 0.0) | (abs(x) == infinity), copysign(V(0.0), x));
    }
  }
};

}  // namespace ndfn::math::bessel
