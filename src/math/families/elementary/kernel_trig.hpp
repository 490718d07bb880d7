// sin, cos, tan, sinpi and cospi, by the method of core/trig.hpp.
//
//   |x| <= 2^20   pi / 2 in three parts reduces the angle
//   to 2^30       in two parts, except beside its multiples
//   otherwise     the digits of 2 / pi do (kernel_huge_angle.hpp)
//
// sinpi and cospi reduce any finite x exactly. The f32 regions follow core/f32/trig.hpp.
#pragma once

#include "math/core/f32/trig.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_huge_angle.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elementary {

enum class Circular { sin, cos, tan };

// The function at x, from the angle |x|.
template <Circular F, Grade G, Lanes V>
NDFN_LANE V circular(const Angle<V>& angle, V x) {
  if constexpr (F == Circular::cos) return cosine_of<G>(angle);
  return negate_by(F == Circular::sin ? sine_of<G>(angle) : tangent_of<G>(angle), x);
}

template <Circular F>
struct ModerateAngle : CoversSizeUpTo<moderate_angle> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    if constexpr (G == Grade::full || F == Circular::tan) {
      return circular<F, G>(reduce_angle<G>(abs(x)), x);
    } else if constexpr (F == Circular::sin) {
      const V shifted = mul_add(abs(x), 1 / constants::pi_high, rounding_shift);
      const V k = shifted - rounding_shift;
      return negate_by(quick_sine(less_right_angles<G>(abs(x), k + k).high, bits_of(shifted)), x);
    } else {
      const V shifted = mul_add(x, 1 / constants::pi_high, 0.5) + rounding_shift;
      const V right_angles = mul_sub(shifted - rounding_shift, 2.0, 1.0);
      return quick_sine(less_right_angles<G>(x, right_angles).high, bits_of(shifted));
    }
  }
};

// r = (x - k p_high) - k p_low, for p = pi / 2. The bracket is exact. The last term is under 2^-24,
// and within 2^-77 of its true value, so an r over 2^-21 is within 2^-56, relative.
template <Circular F>
struct LargeAngle {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) > moderate_angle) & (abs(x) <= 0x1p30);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V shifted = mul_add(abs(x), 2 / constants::pi_high, rounding_shift);
    const V k = shifted - rounding_shift;
    const Extended<V> r =
        ordered_sum(residual(k, V(constants::pi_high / 2), abs(x)), k * (-constants::pi_low / 2));
    return select(abs(r.high) > 0x1p-21, circular<F, G>(Angle<V>{bits_of(shifted), r}, x),
                  V(not_a_number));
  }
};

template <Circular F>
struct HugeAngle {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return huge_angle_table();
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) > moderate_angle) & (abs(x) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* digits, V x) {
    return circular<F, G>(reduce_huge_angle(digits, abs(x)), x);
  }
};

template <Circular F>
struct HalfTurns : CoversFinite {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return F == Circular::sin ? sinpi_of<G>(x) : cospi_of<G>(x);
  }
};

template <Circular F>
struct F32Circular : UsesF32Circle, CoversSizeUpTo<f32_angle> {
  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    if constexpr (F == Circular::cos) return f32_sine(table, reduce_f32_angle<1>(x));
    const F32Angle<V> angle = reduce_f32_angle<0>(abs(x));
    return negate_by(F == Circular::sin ? f32_sine(table, angle) : f32_tangent(table, angle), x);
  }
};

template <Circular F>
struct F32HalfTurns : UsesF32Circle {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    const Mask<V> is_moderate = CoversSizeUpTo<f32_angle>::covers(x);
    return F == Circular::sin ? is_moderate & is_safe_factor(abs(x)) : is_moderate;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    if constexpr (F == Circular::cos) return f32_sine(table, reduce_f32_half_turns<1>(x));
    return negate_by(f32_sine(table, reduce_f32_half_turns<0>(abs(x))), x);
  }
};

template <class F32, class... Regions>
struct Periodic : WithF32<F32, Kernel<1, Regions...>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().undefined(abs(x) == infinity);
  }
};

template <Circular F>
using OfAnyAngle =
    Periodic<F32Circular<F>, ModerateAngle<F>, LargeAngle<F>, AtFullGrade<HugeAngle<F>>>;

template <Circular F>
using OfHalfTurns = Periodic<F32HalfTurns<F>, HalfTurns<F>>;

struct Sin : OfAnyAngle<Circular::sin> {};
struct Cos : OfAnyAngle<Circular::cos> {};
struct Tan : OfAnyAngle<Circular::tan> {};
struct Sinpi : OfHalfTurns<Circular::sin> {};
struct Cospi : OfHalfTurns<Circular::cos> {};

}  // namespace ndfn::math::elementary
