// Ai, Bi and their derivatives, with zeta = 2/3 |x|^(3/2).
//
//   -24 <= x < 12       a table of polynomials
//   12 <= x < 110       the exponential expansions (DLMF 9.7.5 to 9.7.8)
//   -2^35 < x < -24     the oscillating ones (DLMF 9.7.9 to 9.7.12)
//   further left        the careful path, which has more bits of the phase
//
// At x = 12, zeta = 27.7 and the expansions' 16 terms are within 2^-54 (`scripts/lengths.py airy`).
// The edge at -24 is chosen for speed. For x > -2^35, zeta is under 2^52, and its two parts are
// within 2^-50. Further left, neighbouring doubles are about half a period apart or more.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/series_part.hpp"
#include "math/core/trig.hpp"
#include "math/families/airy/careful.hpp"
#include "math/families/airy/series.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::airy {

inline constexpr double table_start = -24;
inline constexpr double table_end = 12;
inline constexpr double saturation = 110;  // from 108 on, each function rounds to 0 or overflows

template <Kind K, bool Derivative>
struct Pieces {
  static constexpr Grid grid = even_grid(table_start, table_end, 3);
  static constexpr Terms terms{8, 12};
  static constexpr double error = 0x1p-33;
  static LongDouble value(LongDouble x) { return airy_l<K, Derivative>(x); }
};

// The even or odd terms of the expansion. The errors are bounds at zeta = 27.
template <bool Derivative, std::size_t Parity>
inline constexpr auto expansion_part = series_part<4, 8>(expansion<Derivative>, Parity, 0x1p-31,
                                                         0x1p-49);

// With z = 1 / zeta^2, negated for x < 0, the two halves of the expansion are
//
//   even = u_0 + u_2 z + u_4 z^2 + ...
//   odd  = (u_1 + u_3 z + u_5 z^2 + ...) / zeta
//
// The amplitude is |x|^(-1/4) / sqrt(pi). A derivative has v_k for u_k, and |x|^(1/4).
template <Kind K, bool Derivative>
struct Tails {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ((x >= table_end) & (x < saturation)) | ((x < table_start) & (x > -0x1p35));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x) {
    return times<G>(V(1.0), x);
  }

  // The factor comes in before the result can become subnormal.
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> times(V factor, V x) {
    static_assert(G == Grade::full, "the phase needs zeta in two parts");
    constexpr double inverse_root_pi = std::numbers::inv_sqrtpi;
    const V abs_x = abs(at_most(x, saturation));
    const Extended<V> root = root_of(Extended<V>{abs_x, 0.0});
    const Extended<V> zeta = quotient_of<G>(product_of<G>(root, abs_x), Extended<V>{1.5, 0.0});
    const V inverse = 1.0 / zeta.high;
    const V z = copysign(inverse * inverse, x);
    const V even = polynomial<G, expansion_part<Derivative, 0>>(z);
    const V odd = polynomial<G, expansion_part<Derivative, 1>>(z) * inverse;
    const V amplitude = factor * (Derivative ? inverse_root_pi * sqrt(root.high)
                                             : inverse_root_pi / sqrt(root.high));

    V value = 0.0;
    if (any(x < 0.0)) value = amplitude * oscillating<G>(zeta, even, odd);
    if (any(x > 0.0)) value = select(x > 0.0, exponential<G>(zeta, amplitude, even, odd), value);
    return {value, select(x < 0.0, amplitude * floor_of(0x1p-48), V(0.0))};
  }

 private:
  // cos(zeta - pi/4) even + sin(zeta - pi/4) odd for Ai. Bi is a right angle further on, and each
  // derivative a right angle behind.
  template <Grade G, Lanes V>
  static NDFN_LANE V oscillating(Extended<V> zeta, V even, V odd) {
    // Whole turns come off first. The high part of what is left is exact.
    const V turns = rint(zeta.high * (0.5 / constants::pi_high));
    const V high = residual(turns, V(2 * constants::pi_high), zeta.high);
    const V low = neg_mul_add(turns, 2 * constants::pi_low, zeta.low);
    const V shifted = mul_sub(high + low, 2 / constants::pi_high, 0.5) + rounding_shift;
    const Extended<V> rest = less_right_angles<G>(high, (shifted - rounding_shift) + 0.5);
    const Extended<V> angle{rest.high + (rest.low + low), 0.0};
    const V sine = rounded<G>(sine_near_zero<G>(angle));
    const V cosine = rounded<G>(cosine_near_zero<G>(angle));
    const auto right_angles = bits_of(shifted) + (K == Kind::bi ? 2U : 1U) + (Derivative ? 3U : 0U);
    const V value = select(has_odd_bits<V>(right_angles), mul_add(cosine, even, sine * odd),
                           mul_sub(sine, even, cosine * odd));
    return negate_if_odd(value, right_angles >> 1);
  }

  // The amplitude times e^zeta (even + odd) for Bi and Bi', and times e^-zeta (even - odd) / 2 for
  // Ai and -Ai'.
  template <Grade G, Lanes V>
  static NDFN_LANE V exponential(Extended<V> zeta, V amplitude, V even, V odd) {
    const auto reduced =
        reduce_exponent<G>(K == Kind::bi ? zeta : Extended<V>{-zeta.high, -zeta.low});
    const V series = K == Kind::bi ? even + odd : (Derivative ? -0.5 : 0.5) * (even - odd);
    return scale_in_two_steps(exp_near_zero<G>(reduced.r) * amplitude * series, reduced.shifted);
  }
};

// Ai'' = x Ai (DLMF 9.2.1), while Ai is a normal number. Ai(100) is about 2^-965.
struct TimesArgument {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V /*ai*/) {
    return (x > -infinity) & (x < 100.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V ai) {
    return x * ai;
  }
};

// The same where Ai underflows first.
struct TailTimesArgument {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V /*ai*/) {
    return (x >= 100.0) & (x < saturation);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V /*ai*/) {
    return Tails<Kind::ai, false>::times<G>(x, x).value;
  }
};

template <Kind K, bool Derivative>
struct AiryKernel : Kernel<1, Piecewise<Pieces<K, Derivative>>, AtFullGrade<Tails<K, Derivative>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    constexpr double zero = Derivative ? -0.0 : 0.0;
    return Edges<V>()
        .at(x >= saturation, K == Kind::bi ? infinity : zero)
        .at(x == -infinity, Derivative ? not_a_number : 0.0);
  }
};

struct Ai : AiryKernel<Kind::ai, false> {};
struct Aip : AiryKernel<Kind::ai, true> {};
struct Bi : AiryKernel<Kind::bi, false> {};
struct Bip : AiryKernel<Kind::bi, true> {};
struct AipDerivative : TakesNan<Kernel<2, TimesArgument, AtFullGrade<TailTimesArgument>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V /*ai*/) {
    return Edges<V>().at(x >= saturation, 0.0).undefined(!(x > -infinity));
  }
};

}  // namespace ndfn::math::airy
