// 0F1 and M through Bessel functions of the order v = b - 1, at z = 2 sqrt(y).
//
//   0F1, y = x >= 256              Gamma(b) y^(-v/2) I_v(z) (DLMF 10.39.9), by Debye's expansion
//   0F1, y = -x >= 100             the same with J_v(z) (10.16.9)
//   M, y = (b / 2 - a) x >= 100    Tricomi's series of J_(v + n)(z), while x^2 is under 20 z
//
// z is held in two parts, since its rounding would show in the exponent or the phase.
#pragma once

#include "math/families/hypergeometric/kernel_gamma.hpp"
#include "math/families/modified_bessel/kernel_debye.hpp"

namespace ndfn::math::hypergeometric {

template <Lanes V>
NDFN_LANE Extended<V> twice_root_of(Extended<V> y) {
  return root_of(Extended<V>{4.0 * y.high, 4.0 * y.low});
}

struct BesselI : modified_bessel::UsesDebyeCoefficients {
  static constexpr bool is_full_only = true;

  // The limit 2^16 keeps the prefactor's exponent within 2^-43. Below b = -8 the part in K_v
  // counts, and so b - 1 must be exact.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V b = at.b.value();
    return (at.x >= 256.0) & (abs(b) < 0x1p16) & ((b > -8.0) | (at.b.plus(-1).low == 0.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const double* coefficients, const Point<V>& at,
                                   Mask<V> /*active*/) {
    const Extended<V> y{at.x, 0.0};
    const Extended<V> z = twice_root_of(y);
    const Extended<V> v = at.b.plus(-1);
    auto both = modified_bessel::debye_pair<Part::value>(coefficients, abs(v.high), z.high, 0);
    // The exponent of I has the derivative s / z in z, and about -v / s in v, for s = hypot(v, z).
    const V s = sqrt(mul_add(v.high, v.high, 4.0 * at.x));
    const V change = z.low * s / z.high - v.low * v.high / s;
    both.first.exponent.low = both.first.exponent.low + change;
    both.second.exponent.low = both.second.exponent.low - change;
    Scaled<V> i = both.first;
    if (const Mask<V> reflects = v.high < 0.0; any(reflects)) {
      const Scaled<V> sum = modified_bessel::reflected<Part::value>(both, abs(v.high), 2);
      i = {select(reflects, sum.factor, i.factor),
           select_extended(reflects, sum.exponent, i.exponent)};
    }
    const Scaled<V> prefactor = bessel_prefactor(at.b, y, 0.5);
    return {prefactor.factor * i.factor, sum_of(prefactor.exponent, i.exponent)};
  }
};

// J and Y at one order, times sqrt(pi z / 2). Y serves only to measure what the recurrence does to
// an error: that is at most a small multiple of |J| + |Y|.
template <Lanes V>
struct Wave {
  V j;
  V y;

  [[nodiscard]] NDFN_LANE V size() const { return abs(j) + abs(y); }
};

// At z >= 20 and |mu| <= 3/2 the next term is under 2^-54 (`scripts/lengths.py hypergeometric`).
inline constexpr int last_hankel_term = 24;

// Hankel's expansion (DLMF 10.17.5), with the phase z / pi - mu / 2 - 1/4 in half turns.
template <Lanes V>
NDFN_OUTLINED Wave<V> hankel_wave(V mu, V inverse_z, Extended<V> half_turns) {
  V p = 1.0;
  V q = 0.0;
  for (int k = last_hankel_term; k > 0; --k) {
    const V ratio = mul_sub(mu, mu, (k - 0.5) * (k - 0.5)) * (inverse_z * (0.5 / k));
    const V next_q = ratio * p;
    p = neg_mul_add(ratio, q, 1.0);
    q = next_q;
  }
  Angle<V> phase = reduce_half_turns<Grade::full>(half_turns.high);
  phase.rest.low = mul_add(half_turns.low, constants::pi_high, phase.rest.low);
  const V cosine = cosine_of<Grade::full>(phase);
  const V sine = sine_of<Grade::full>(phase);
  return {mul_sub(p, cosine, q * sine), mul_add(p, sine, q * cosine)};
}

// One step of DLMF 10.6.1, up or down from the order n + mu. The rounding of 2 / z, or of its
// product with mu, would push every step the same way. So n times its high part is exact, and is
// added last.
template <Lanes V>
NDFN_LANE Wave<V> next_wave(V n, V mu, Extended<V> two_over_z, Wave<V> current, Wave<V> previous) {
  const V of_mu = mu * (two_over_z.high + two_over_z.low);
  const V factor = mul_add(n, two_over_z.high, mul_add(n, two_over_z.low, of_mu));
  return {mul_sub(factor, current.j, previous.j), mul_sub(factor, current.y, previous.y)};
}

template <Lanes V>
NDFN_LANE Wave<V> select_wave(Mask<V> mask, Wave<V> a, Wave<V> b) {
  return {select(mask, a.j, b.j), select(mask, a.y, b.y)};
}

// y for either function.
template <Confluent C, Lanes V>
NDFN_LANE Extended<V> wave_square(const Point<V>& at) {
  if constexpr (C == Confluent::limit) return {-at.x, 0.0};
  const Extended<V> twice = normalized(sum_of(at.b_less_a.plus(0), negated(at.a.plus(0))));
  return product_of<Grade::full>(twice, 0.5 * at.x);
}

// J_v comes by recurrence from the orders beside 0. With h = x / z, Tricomi's series (Abramowitz
// and Stegun 13.3.7) is
//
//   M = e^(x / 2) Gamma(b) y^(-v/2) times the sum of B_n J_(v + n)(z),   B_0 = 1,   B_1 = 0,
//   (n + 1) B_(n + 1) = (v + n) h^2 B_(n - 1) - (h x / 2) B_(n - 2)
template <Confluent C, Lanes V>
NDFN_OUTLINED Scaled<V> oscillation(const Point<V>& at, Mask<V> active) {
  constexpr Grade full = Grade::full;
  const Extended<V> y = wave_square<C>(at);
  const Extended<V> z = twice_root_of(y);
  const Extended<V> turns = quotient_of<full>(z, {constants::pi_high, constants::pi_low});
  const Extended<V> within_turn{neg_mul_add(rint(0.5 * turns.high), 2.0, turns.high), turns.low};
  const Extended<V> quotient = quotient_of<full>(Extended<V>{2.0, 0.0}, z);
  const Extended<V> halves = halves_of(quotient.high);
  const Extended<V> two_over_z{halves.high, halves.low + quotient.low};

  const V mu = at.b.fraction.high;
  const V steps = select(active, abs(at.b.whole - 1.0), V(0.0));
  const V direction = select(at.b.whole < 1.0, V(-1.0), V(1.0));
  const Extended<V> phase = normalized(sum_of(within_turn, exact_sum(-0.5 * mu, V(-0.25))));
  const V inverse_z = 0.5 * quotient.high;
  Wave<V> previous = hankel_wave(mu - direction, inverse_z, sum_of(phase, {0.5 * direction, 0.0}));
  Wave<V> current = hankel_wave(mu, inverse_z, phase);
  for (int i = 0, last = static_cast<int>(largest(steps)); i < last; ++i) {
    const double k = i;
    const Wave<V> next = next_wave(direction * k, mu, two_over_z, current, previous);
    previous = select_wave(steps > k, current, previous);
    current = select_wave(steps > k, next, current);
  }

  V sum = current.j;
  V size = current.size();
  Scaled<V> f = bessel_prefactor(at.b, y, 0.25);
  if constexpr (C == Confluent::kummer) {
    const Wave<V> below = next_wave(at.b.whole - 1.0, mu, two_over_z, current, previous);
    previous = select_wave(direction < 0.0, below, previous);
    const V h = inverse_z * at.x;
    V b_0 = 1.0;  // B_n, B_(n - 1) and B_(n - 2)
    V b_1 = 0.0;
    V b_2 = 0.0;
    for (int i = 0; i < 96 && any(active); ++i) {
      const double n = i;
      const V whole = at.b.whole + (n - 1);
      const Wave<V> next = next_wave(whole, mu, two_over_z, current, previous);
      const V b_next = mul_sub((whole + mu) * h, b_1, 0.5 * at.x * b_2) * (h * (1 / (n + 1)));
      previous = current;
      current = next;
      b_2 = b_1;
      b_1 = b_0;
      b_0 = b_next;
      sum = select(active, mul_add(b_0, current.j, sum), sum);
      size = select(active, mul_add(abs(b_0), current.size(), size), size);
      active = active & !((abs(b_0) + abs(b_1) + abs(b_2)) * current.size() < 0x1p-54 * size);
    }
    size = select(active, V(not_a_number), size);
    f.exponent = sum_of(f.exponent, {0.5 * at.x, 0.0});
  }
  // The error is about 2^-52 (4 + sqrt(steps)) of the size, and the sum must keep 41 bits. Far out,
  // the terms that cancel at a zero of J_v are only about (steps + 2)^2 / z of the size.
  V least = 0x1p-11 * (sqrt(steps) + 4.0);
  if constexpr (C == Confluent::limit) {
    least = least * at_most((steps + 2.0) * (steps + 2.0) * inverse_z, 1.0);
  }
  // The upper bound keeps the factor within what its exponent can scale back.
  const Mask<V> holds = (abs(sum) > size * least) & (size < 0x1p500);
  f.factor = select(holds, f.factor * sum * std::numbers::inv_sqrtpi, V(not_a_number));
  return f;
}

template <Confluent C>
struct BesselJ {
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = C == Confluent::limit ? 0 : 1;

  // The limit on b is for speed. Beyond z, a positive order is unstable. So is a negative one on
  // the way back up, in Tricomi's series. Its terms must not grow much before they fall.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V b = at.b.value();
    const V y = C == Confluent::limit ? -at.x : (0.5 * b - at.a.value()) * at.x;
    const Mask<V> suits = (y >= 100.0) & (abs(b) < 2500.0);
    if constexpr (C == Confluent::limit) return suits & ((b < 0.0) | (b * b < 4.5 * y));
    const V x2 = at.x * at.x;
    return suits & (b * b < 4.0 * y) & (x2 * x2 < 1600.0 * y) & (x2 < y) & (abs(b) * x2 < 32.0 * y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return oscillation<C>(at, active);
  }
};

}  // namespace ndfn::math::hypergeometric
