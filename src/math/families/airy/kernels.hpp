// Ai, Bi and their derivatives, with zeta = 2/3 |x|^(3/2).
//
//   -24 <= x < 12       a table of polynomials
//   x >= 12             the exponential expansions (DLMF 9.7.5 to 9.7.8)
//   -2^13 < x < -24     the oscillating ones (DLMF 9.7.9 to 9.7.12)
//   further left        the careful path, which has more bits of the phase
#pragma once

#include "math/core/exp.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/series_part.hpp"
#include "math/core/trig.hpp"
#include "math/families/airy/careful.hpp"
#include "math/families/airy/kernel_list.hpp"
#include "math/families/airy/series.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::airy {

inline constexpr double left_seam = -24;
inline constexpr double right_seam = 12;

template <Kind K, bool Derivative>
struct Pieces {
  static constexpr Grid grid = even_grid(left_seam, right_seam, 3);
  static constexpr Terms terms{8, 12};
  static constexpr double error = 0x1p-33;
  static LongDouble value(LongDouble x) { return airy_l<K, Derivative>(x); }
};

// The errors are those at zeta = 27.
template <bool Derivative, std::size_t Parity>
inline constexpr auto expansion_part = series_part<4, 8>(expansion<Derivative>, Parity, 0x1p-31,
                                                         0x1p-49);

template <Kind K, bool Derivative>
struct Tails {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= right_seam) | ((x < left_seam) & (x > -0x1p13));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x) {
    static_assert(G == Grade::full, "the phase needs zeta in two parts");
    constexpr double saturation = 110;  // where each function has become 0 or infinite
    constexpr double inverse_root_pi = std::numbers::inv_sqrtpi;
    const V size = abs(at_most(x, saturation));
    const Extended<V> root = root_of(Extended<V>{size, 0.0});
    const Extended<V> zeta = quotient_of<G>(product_of<G>(root, size), Extended<V>{1.5, 0.0});
    const V inverse = 1.0 / zeta.high;
    const V square = copysign(inverse * inverse, x);
    const V even = polynomial<G, expansion_part<Derivative, 0>>(square);
    const V odd = polynomial<G, expansion_part<Derivative, 1>>(square) * inverse;
    const V amplitude =
        Derivative ? inverse_root_pi * sqrt(root.high) : inverse_root_pi / sqrt(root.high);

    V value = 0.0;
    if (any(x < 0.0)) value = amplitude * wave<G>(zeta, even, odd);
    if (any(x > 0.0)) value = select(x > 0.0, exponential<G>(zeta, amplitude, even, odd), value);
    return {value, select(x < 0.0, amplitude * floor_of(0x1p-48), V(0.0))};
  }

 private:
  // cos(zeta - pi/4) even + sin(zeta - pi/4) odd for Ai. Bi is a right angle further on, and each
  // derivative a right angle behind.
  template <Grade G, Lanes V>
  static NDFN_LANE V wave(Extended<V> zeta, V even, V odd) {
    const V shifted = mul_sub(zeta.high, 2 / constants::pi_high, 0.5) + rounding_shift;
    const Extended<V> rest = less_right_angles<G>(zeta.high, (shifted - rounding_shift) + 0.5);
    const Extended<V> angle{rest.high + (rest.low + zeta.low), 0.0};
    const V sine = rounded<G>(sine_near_zero<G>(angle));
    const V cosine = rounded<G>(cosine_near_zero<G>(angle));
    const auto quarter = bits_of(shifted) + (K == Kind::bi ? 2U : 1U) + (Derivative ? 3U : 0U);
    const V value = select(has_odd_bits<V>(quarter), mul_add(cosine, even, sine * odd),
                           mul_sub(sine, even, cosine * odd));
    return negate_if_odd(value, quarter >> 1);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V exponential(Extended<V> zeta, V amplitude, V even, V odd) {
    const auto reduced =
        reduce_exponent<G>(K == Kind::bi ? zeta : Extended<V>{-zeta.high, -zeta.low});
    const V series = K == Kind::bi ? even + odd : (Derivative ? -0.5 : 0.5) * (even - odd);
    return scale_in_two_steps(exp_near_zero<G>(reduced.r) * amplitude * series, reduced.shifted);
  }
};

// Ai'' = x Ai (DLMF 9.2.1), while Ai is a normal number.
struct TimesArgument {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V /*ai*/) {
    return x < 100.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V ai) {
    return x * ai;
  }
};

template <Kind K, bool Derivative>
using AiryKernel = Kernel<1, Piecewise<Pieces<K, Derivative>>, AtFullGrade<Tails<K, Derivative>>>;

struct Ai : AiryKernel<Kind::ai, false> {};
struct Aip : AiryKernel<Kind::ai, true> {};
struct Bi : AiryKernel<Kind::bi, false> {};
struct Bip : AiryKernel<Kind::bi, true> {};
struct AipDerivative : Kernel<2, TimesArgument> {};

}  // namespace ndfn::math::airy
