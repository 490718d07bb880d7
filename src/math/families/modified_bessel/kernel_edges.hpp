// The limits of I, K and the spherical functions and of their derivatives, and their domains.
#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/kernel/edges.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::modified_bessel {

template <Part P, Lanes V>
NDFN_LANE V part_of(V value, V in_x, V in_v) {
  return P == Part::value ? value : P == Part::in_variable ? in_x : in_v;
}

template <Lanes V>
NDFN_LANE Mask<V> is_even_order(V n) {
  return neg_mul_add(rint(0.5 * n), 2.0, n) == 0.0;
}

// Where I is real at x < 0, and has the parity of its order.
template <Form F, Part P, Lanes V>
NDFN_LANE Mask<V> has_parity(V v) {
  if constexpr (P == Part::in_parameter) return V(0.0) < 0.0;
  return F == Form::logarithm ? is_even_order(v) : is_whole_number(v);
}

// A function with the parity of the whole n, or its derivative, from that at |x|.
template <Part P, Lanes V>
NDFN_LANE V with_parity(V at_size, V n, V x) {
  const V flipped = negate_by(at_size, x);
  return P == Part::value ? select(is_even_order(n), at_size, flipped)
                          : select(is_even_order(n), flipped, at_size);
}

// Whether a function has reached its limit in |x|. From |x| = 800 + |v| on, the exponent of I,
// which is at least |x| - v^2 / (2 |x|), is over 800, and that of K is its negative.
template <Form F, Part P, Lanes V>
NDFN_LANE Mask<V> is_at_far_limit(V v, V x) {
  if constexpr (F != Form::plain || P != Part::value) return abs(x) == infinity;
  return abs(x) >= abs(v) + 800.0;
}

template <Lanes V>
NDFN_LANE V signed_infinity(V sign) {
  return select(sign == 0.0, V(0.0), copysign(V(infinity), sign));
}

// From I_v(x) ~ (x / 2)^v / Gamma(1 + v), which also gives the limit at v = inf.
template <Form F, Part P, Lanes V>
NDFN_LANE V i_at_zero(V v) {
  constexpr bool is_log = F == Form::logarithm;
  const Mask<V> is_even = is_even_order(floor(-v));
  const V pole = select(is_even, V(infinity), V(-infinity));
  const V in_x = select(abs(v) < 1.0, V(infinity), select(abs(v) == 1.0, V(0.5), V(0.0)));
  const V in_v = select(v < 0.0, -pole, V(is_log ? -infinity : 0.0));
  V limit = is_log ? part_of<P, V>(-infinity, infinity, in_v) : part_of<P, V>(0.0, in_x, in_v);
  limit = select(v == 0.0, part_of<P, V>(is_log ? 0.0 : 1.0, 0.0, -infinity), limit);
  const V at_pole = P == Part::value ? pole : -pole;
  return select((v < 0.0) & !is_whole_number(v),
                is_log ? select(is_even, at_pole, V(not_a_number)) : at_pole, limit);
}

template <Kind K, Form F, Part P, Lanes V>
NDFN_LANE Edges<V> cylinder_edges(V v, V x) {
  const Mask<V> is_far = is_at_far_limit<F, P>(v, x);
  const Mask<V> is_high = abs(v) == infinity;
  constexpr double sign = K == Kind::i ? 1 : -1;
  V far = F == Form::logarithm ? part_of<P, V>(sign * infinity, sign, 0.0) : V(0.0);
  if constexpr (K == Kind::k) {
    return Edges<V>()
        .at((x == 0.0) | is_high, part_of<P, V>(infinity, -infinity, signed_infinity(v)))
        .at(is_far, far)
        .undefined((x < 0.0) | (is_far & is_high));
  } else {
    if constexpr (F == Form::plain) far = part_of<P, V>(infinity, infinity, signed_infinity(-v));
    const V limit = select(is_far, far, i_at_zero<F, P>(v));
    const Mask<V> mirrors = has_parity<F, P>(v);
    return Edges<V>()
        .at((x == 0.0) | is_high | is_far, select(mirrors, with_parity<P>(limit, v, x), limit))
        .undefined(((x < 0.0) & !mirrors) | (is_far & is_high) | (v == -infinity));
  }
}

template <Kind K, Part P, Lanes V>
NDFN_LANE Edges<V> spherical_edges(V n, V x) {
  constexpr bool is_value = P == Part::value;
  const Mask<V> is_far = is_at_far_limit<Form::plain, P>(n, x);
  Edges<V> edges;
  if constexpr (K == Kind::i) {
    const V at_zero = select(n == (is_value ? 0.0 : 1.0), V(is_value ? 1.0 : 1.0 / 3), V(0.0));
    edges =
        edges.at((x == 0.0) | is_far, with_parity<P>(select(x == 0.0, at_zero, V(infinity)), n, x));
  } else {
    // Beside 0, k_n is a positive multiple of x^-(n + 1).
    edges = edges.at(x == 0.0, with_parity<P>(V(is_value ? infinity : -infinity), n + 1.0, x))
                .at(is_far, select(x > 0.0, V(0.0), V(is_value ? -infinity : infinity)));
  }
  return edges.undefined(!is_count(n));
}

}  // namespace ndfn::math::modified_bessel
