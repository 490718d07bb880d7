// The derivatives of the zeta functions.
//
//   zeta'(s)          -1/2 <= s < 4   a table of (s - 1)^2 zeta'(s)
//                     s >= 4          a table of 2^s zeta'(s), which is constant from 128 on
//                     -48 < s < -1/2  the derivative of kernel_zeta.hpp's form, from two tables
//                     s <= -48        likewise, from Stirling's series
//   zeta(s, q) in s   q > 0           the sum of power_sum.hpp, term by term
//   zeta(s, q) in q   any q           -s zeta(s + 1, q) (DLMF 25.11.17)
#pragma once

#include "math/families/gamma/kernel_logarithm.hpp"
#include "math/families/zeta/kernel_zeta.hpp"

namespace ndfn::math::zeta {

struct PoleDerivativePieces {
  static constexpr Grid grid = even_grid(-0.5, 4, 1);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble s) { return (s - 1) * (s - 1) * riemann_zeta_derivative(s); }
};

struct TailDerivativePieces {
  static constexpr Grid grid = octave_grid(2, 7, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble s) { return std::exp2(s) * riemann_zeta_derivative(s); }
};

// At the tail's end, the term after -log(2) is under 2^-73.
struct TabledZetaDerivative : UsesPieces<PoleDerivativePieces, TailDerivativePieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s) {
    return (s >= -0.5) & (s < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s) {
    const V distance = s - 1.0;
    const V beside_pole = look_up<PoleDerivativePieces, G>(table, s).value / (distance * distance);
    const V scaled = look_up<TailDerivativePieces, G>(table, at_most(s, 127)).value;
    const Extended<V> exponent =
        product_of<G>(Extended<V>{constants::ln2_high, constants::ln2_low}, -at_most(s, 2000));
    return select(s < 4.0, decline_infinite(beside_pole), gamma::scaled_by_exp(scaled, exponent));
  }
};

// With H(t) = zeta(-t) / sin(pi t / 2), it is H'(t) / H(t), which the reflection gives.
struct EnvelopeRatePieces {
  static constexpr Grid grid = octave_grid(-1, 6, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble t) {
    return gamma::digamma(1 + t) - 2 * gamma::log_root_two_pi +
           riemann_zeta_derivative(1 + t) / riemann_zeta(1 + t);
  }
};

// zeta'(-t) = -H(t) (pi cos(pi t / 2) / 2 + sin(pi t / 2) H'(t) / H(t)). This is the bracket.
template <Grade G, Lanes V>
NDFN_LANE V derivative_wave(V t, V rate) {
  const Angle<V> angle = reduce_half_turns<G>(0.5 * t);
  return mul_add(rate, sine_of<G>(angle), constants::pi_high / 2 * cosine_of<G>(angle));
}

// Either term of the bracket is under 4.
struct NegativeZetaDerivative : UsesPieces<EnvelopePieces, EnvelopeRatePieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s) {
    return is_on_grid<EnvelopePieces>(-s) & (s < -0.5);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V s) {
    const V envelope = look_up<EnvelopePieces, G>(table, -s).value / s;
    const V rate = look_up<EnvelopeRatePieces, G>(table, -s).value;
    return {envelope * derivative_wave<G>(-s, rate), abs(envelope) * floor_of(0x1p-48)};
  }
};

// The bracket's error is under 2^-47, so it is declined under 2^-6.
struct FarNegativeZetaDerivative : FarNegativeZeta, UsesPieces<gamma::DigammaPieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s) {
    const V wave = derivative_wave<G>(-s, gamma::positive_digamma(table, 1.0 - s) - log_two_pi);
    return with_wave<G>(s, select(abs(wave) > 0x1p-6, wave, V(not_a_number)));
  }
};

// With L_k = log(1 + k / q) and t_k = e^(-s L_k), the result is -q^-s times
//
//   the sum over k < N of (log(q) + L_k) t_k, plus ((log(q) + L_N) W - W') t_N
//
// where W is the tail's weight. For q < 1 the first term is negative and the others can cancel it.
struct HurwitzOrderSum : UsesBernoulliNumbers {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s, V q) {
    return suits_scaled_sum(s, q) & (q > 0.0) & (q < 0x1p700);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s, V q) {
    constexpr int terms = leading_terms<G>;
    const Dual<V> tail = tail_weight<G>(table, Dual<V>{s, 1.0}, q + V(terms));
    const Extended<V> log_q = extended_log<G>(q);
    const V inverse_q = 1.0 / q;
    Dual<V> weight = tail;
    V sum = 0.0;
    for (int k = terms; k > 0; --k) {
      const V log_ratio = log1p_of<G>(inverse_q * V(k));
      const V bracket = mul_sub(log_q.high + log_ratio, weight.value, weight.derivative);
      sum = mul_add(exp_of_any<G>(-s * log_ratio), bracket, sum);
      weight = Dual<V>{1.0, 0.0};
    }
    sum = sum + log_q.high;
    // Where the terms cancel, the sum is within 2^-47 of the first. That must suit float32.
    const Mask<V> is_sure = abs(sum) > abs(log_q.high) * floor_of(0x1p-47);
    return gamma::scaled_by_exp(select(is_sure, -sum, V(not_a_number)), product_of<G>(log_q, -s));
  }
};

// What s + 1 loses to rounding moves the result by 2^-53 (s + 1) |log(q)| of itself, which is under
// 2^-43 wherever a double can hold it.
struct HurwitzShiftSum : ScaledHurwitzZeta {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s, V q) {
    return scaled_hurwitz_zeta(table, covers(s, q), s + 1.0, q, -s, Extended<V>{0.0, 0.0});
  }
};

struct ZetaDerivative
    : Kernel<1, AtFullGrade<TabledZetaDerivative>, AtFullGrade<NegativeZetaDerivative>,
             AtFullGrade<FarNegativeZetaDerivative>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V s) {
    return gamma::undefined_part(Zeta::edges(s)).at(s == infinity, 0.0);
  }
};

struct HurwitzZetaDerivative : Kernel<2, AtFullGrade<HurwitzOrderSum>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V s, V q) {
    return Edges<V>()
        .at((s == infinity) | (q == infinity), select(q < 1.0, V(infinity), V(0.0)))
        .at(s == 1.0, -infinity)
        .at(q == 0.0, infinity)
        .undefined((s < 1.0) | (q < 0.0));
  }
};

struct HurwitzZetaQDerivative : Kernel<2, AtFullGrade<HurwitzShiftSum>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V s, V q) {
    const Mask<V> is_even = is_whole_number(0.5 * s);
    return Edges<V>()
        .at((s == infinity) | (q == infinity), select(q > 1.0, V(0.0), V(-infinity)))
        .at(q == 0.0, -select(is_even, copysign(V(infinity), q), V(infinity)))
        .undefined(lacks_real_terms(s, q) | ((s > 1.0) & gamma::is_negative_whole(q)));
  }
};

}  // namespace ndfn::math::zeta
