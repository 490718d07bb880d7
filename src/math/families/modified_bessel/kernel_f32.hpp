// The f32 regions of I_0 and I_1, from a small table of e^-x I(x) for x < 255. The scaled functions
// are that table. The plain ones are:
//
//   |x| <= 87   the table times e^|x|, which is a normal float
//   |x| >= 92   infinite, since I_0 and I_1 exceed 2^128
//   between     left to the regions in double
#pragma once

#include "math/core/f32/exp.hpp"
#include "math/core/f32/piecewise.hpp"
#include "math/families/modified_bessel/careful.hpp"

namespace ndfn::math::modified_bessel {

template <int Order>
struct F32IPieces {
  static constexpr F32Grid grid{1, 1, 2};
  static constexpr std::size_t degree = 6;
  static constexpr double divided_to = Order;
  static LongDouble value(LongDouble x) {
    return bessel_l(Kind::i, Form::scaled, Part::value, Order, x);
  }
};

template <int Order>
struct F32I : UsesF32Pieces<F32IPieces<Order>> {
  static constexpr double overflowed = 92;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ((abs(x) <= f32_exponent) & is_safe_factor(abs(x))) | (abs(x) >= overflowed);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V abs_x = at_most(abs(x), f32_exponent);
    const F32Exp<V> e = f32_exp(abs_x);
    const V scale = select(abs(x) >= overflowed, V(infinity), e.scale);
    const V value = unscaled_product(e, F32I::parts_at(table, abs_x)) * scale;
    return Order == 1 ? negate_by(value, x) : value;
  }
};

}  // namespace ndfn::math::modified_bessel
