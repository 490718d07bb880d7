// The functions of two arguments and their derivatives, as forms of J and Y at an order nu >= 0 and
// at |x|: each one's domain, symmetry and edges, and how it follows from those two.
#pragma once

#include <type_traits>

#include "math/families/bessel/kernel_debye.hpp"
#include "math/families/bessel/kernel_whole_order.hpp"

namespace ndfn::math::bessel {

enum class Variant { whole, real, spherical };
enum class Quantity { value, x_derivative, order_derivative };

// It bounds the error of Solutions, against the modulus or the terms that reflection adds.
inline constexpr double solutions_error = 0x1p-42;

// cos(pi v) and sin(pi v).
template <Lanes V>
NDFN_OUTLINED Pair<V> half_turns_of(const V& v) {
  return {cospi_of<Grade::full>(v), sinpi_of<Grade::full>(v)};
}

template <Lanes V>
NDFN_LANE Mask<V> is_even_number(V n) {
  return is_whole_number(0.5 * n);
}

template <Kind K, Variant W, Quantity Q = Quantity::value>
struct Form {
  template <Lanes V>
  using Number = std::conditional_t<Q == Quantity::order_derivative, Dual<V>, V>;

  static constexpr bool in_x = Q == Quantity::x_derivative;
  static constexpr bool in_order = Q == Quantity::order_derivative;
  static constexpr bool has_left_side = W == Variant::spherical || (K == Kind::j && !in_order);

  template <Lanes V>
  static NDFN_LANE V order_of(V v) {
    return W == Variant::spherical ? v + 0.5 : abs(v);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_defined(V v, V x) {
    if constexpr (W != Variant::real) {
      return is_count(v) & (has_left_side ? is_number(x) : x >= 0.0);
    } else if constexpr (has_left_side) {
      return (v > -infinity) & (select(is_whole_number(v), abs(x), x) >= 0.0);
    } else {
      return (v > -infinity) & (x >= 0.0);
    }
  }

  template <Lanes V>
  static NDFN_LANE bool needs_j(V v) {
    return K == Kind::j || (W == Variant::real && any(v < 0.0));
  }

  // The value at x from that at |x|. J_n and j_n have the parity of n, and y_n the other (DLMF
  // 10.11.1, 10.47.14). A derivative in x changes it.
  template <Lanes V>
  static NDFN_LANE V mirrored(V value, V v, V x) {
    if constexpr (!has_left_side) return value;
    const V parity = neg_mul_add(rint(0.5 * v), 2.0, v) + ((K == Kind::y) != in_x ? 1.0 : 0.0);
    return with_parity(value, parity,
                       W == Variant::real ? select(is_whole_number(v), x, V(0.0)) : x);
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x) {
    Edges<V> found = Edges<V>().at((x == 0.0) & (v >= 0.0), at_pole(v));
    if constexpr (W == Variant::real) {
      found = found.at(v == infinity, at_pole(V(infinity)));
      if constexpr (Q == Quantity::value)
        found = found.at((x == 0.0) & (v < 0.0), at_reflected_pole(v));
    }
    found = found.at(abs(x) == infinity, 0.0);
    found.value = mirrored(found.value, v, x);
    if constexpr (W == Variant::real && K == Kind::y)
      found = found.undefined((v == infinity) & (x == infinity));
    return found.undefined(!is_defined(v, x));
  }

  // Where J underflows and Y overflows. At a negative order, the derivative in it is not meant.
  template <Lanes V>
  static NDFN_LANE V out_of_range(V v, V x) {
    constexpr double j = in_order ? -0.0 : 0.0;
    constexpr double y = in_x ? infinity : -infinity;
    V value = K == Kind::j ? j : y;
    if (W == Variant::real && !in_order && any(v < 0.0)) {
      const auto [a, b] = reflection(v);
      value = select(v < 0.0, select(b == 0.0, a * j, b * y), value);
    }
    return mirrored(value, v, x);
  }

  template <Lanes V>
  static NDFN_OUTLINED Estimate<V> from(const Solutions<Number<V>, V>& found, const V& v,
                                        const V& x) {
    const V nu = order_of(v);
    const auto [j, y] = quantities(found, nu, abs(x));
    const Mask<V> oscillates = abs(x) > at_least(nu, 0.5);
    V value = K == Kind::j ? scaled(j, -found.k) : scaled(y, found.k);
    V size = select(oscillates, abs(j) + abs(y), V(0.0));
    if (W == Variant::real && any(v < 0.0)) {
      const auto [reflected, terms] = at_negative_order(found, v, j, y);
      value = select(v < 0.0, reflected, value);
      size = select(v < 0.0, size + terms, size);
    }
    if constexpr (in_order) {
      // Before the turning point, its error is relative even in float64.
      value = select(abs(value) < 0x1p-8 * select(oscillates, V(0.0), size), not_a_number, value);
    }
    // The floor stays finite where a term has overflowed.
    return {mirrored(value, v, x), at_most(size, 0x1p1000) * floor_of(solutions_error)};
  }

 private:
  template <Lanes V>
  static NDFN_LANE V scaled(V a, V k) {
    return scale_in_two_steps(a, k + exponent_shift);
  }

  // At x = 0 for v >= 0, and at v = inf.
  template <Lanes V>
  static NDFN_LANE V at_pole(V v) {
    if constexpr (in_order) {
      return K == Kind::j ? select(v == 0.0, V(-infinity), V(0.0))
                          : select(v == 0.0, V(-constants::pi_high / 2), V(-infinity));
    } else if constexpr (K == Kind::y) {
      return in_x ? infinity : -infinity;
    } else if constexpr (in_x) {
      return select(v == 1.0, V(W == Variant::spherical ? 1.0 / 3 : 0.5),
                    select((v > 0.0) & (v < 1.0), V(infinity), V(0.0)));
    } else {
      return select(v == 0.0, V(1.0), V(0.0));
    }
  }

  // The value at x = 0 for v < 0. It is -inf times the weight of Y in `reflection`, or else 0.
  template <Lanes V>
  static NDFN_LANE V at_reflected_pole(V v) {
    const V minus_sine = select(is_even_number(floor(v)), V(-1.0), V(1.0));
    if constexpr (K == Kind::j) return select(is_whole_number(v), V(0.0), minus_sine * infinity);
    return select(abs(v - rint(v)) == 0.5, minus_sine * 0.0,
                  select(is_even_number(rint(v)), V(-infinity), V(infinity)));
  }

  // The weights a and b in C_v = a J_(-v) + b Y_(-v) (DLMF 10.4.6).
  template <Lanes V>
  static NDFN_LANE Pair<V> reflection(V v) {
    const auto [cosine, sine] = half_turns_of(v);
    return K == Kind::j ? Pair<V>{cosine, sine} : Pair<V>{-sine, cosine};
  }

  // The quantity for J and for Y, scaled as they are. A spherical function has a factor
  // sqrt(pi / (2 x)), which takes C / 2 off x C'.
  template <Lanes V>
  static NDFN_LANE Pair<V> quantities(const Solutions<Number<V>, V>& found, V nu, V x) {
    if constexpr (in_order) {
      return {decline_infinite(found.values.first.derivative),
              decline_infinite(found.values.second.derivative)};
    } else {
      V factor = W == Variant::spherical ? sqrt(constants::pi_high / 2 / x) : V(1.0);
      V j = (in_x ? found.x_derivatives : found.values).first;
      V y = (in_x ? found.x_derivatives : found.values).second;
      if constexpr (in_x && W == Variant::spherical) {
        j = neg_mul_add(found.values.first, 0.5, j);
        y = neg_mul_add(found.values.second, 0.5, y);
      }
      if constexpr (in_x) {
        // Up to x = 1/2 there is no amplitude, but J' has a zero there if the order is small.
        const Mask<V> cancels = (x <= 0.5) & (abs(j) < 0x1p-7 * nu * found.values.first);
        j = select(cancels, not_a_number, j);
        factor = factor / x;
      }
      return {j * factor, y * factor};
    }
  }

  // The result and the size of its terms. The derivatives of a and b in v are -pi b and pi a.
  template <Lanes V>
  static NDFN_LANE Pair<V> at_negative_order(const Solutions<Number<V>, V>& found, V v, V j, V y) {
    const auto [a, b] = reflection(v);
    if constexpr (in_order) {
      const V pi_b_j = constants::pi_high * b * found.values.first.value;
      const V pi_a_y = constants::pi_high * a * found.values.second.value;
      const V of_j = scaled(mul_add(a, j, pi_b_j), -found.k);
      return {scaled(neg_mul_add(b, y, pi_a_y), found.k) - of_j,
              scaled(abs(b * y) + abs(pi_a_y), found.k) + abs(of_j)};
    } else {
      const V of_j = scaled(a * j, -found.k);
      const V of_y = scaled(b * y, found.k);
      return {select(b == 0.0, of_j, of_j + of_y), abs(of_j) + abs(of_y)};
    }
  }
};

}  // namespace ndfn::math::bessel
