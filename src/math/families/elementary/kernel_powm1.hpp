// x^y - 1 = expm1(y log(x)), with the exponent in two parts. The careful path takes subnormal x and
// extreme y.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::elementary {

template <Lanes V>
NDFN_LANE Mask<V> gives_negative_power(V x, V y) {
  return (copysign(V(1.0), x) < 0.0) & is_whole_number(y) & !is_whole_number(0.5 * y);
}

struct PowerLessOne {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_positive_normal(abs(x)) & (abs(y) < 0x1p900) & ((x > 0.0) | is_whole_number(y));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const Extended<V> t = product_of<G>(extended_log<G>(abs(x)), y);
    V value = expm1_of<G>(t) + 0.0;
    if (any(t.high > moderate_exponent))
      value = select(t.high > moderate_exponent, exp_of_any<G>(t), value);
    return any(x < 0.0) ? select(gives_negative_power(x, y), -2.0 - value, value) : value;
  }
};

struct Powm1 : TakesNan<Kernel<2, PowerLessOne>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const V size = select((abs(x) - 1.0) * y > 0.0, V(infinity), V(0.0));
    const Mask<V> is_limit = (x == 0.0) | (abs(x) == infinity) | (abs(y) == infinity);
    return Edges<V>()
        .undefined((x < 0.0) & !is_whole_number(y))
        .at(is_limit, select(gives_negative_power(x, y), -size, size) - 1.0)
        .undefined(is_nan(x) | is_nan(y))
        .at((x == 1.0) | (y == 0.0) | ((x == -1.0) & (abs(y) == infinity)), 0.0);
  }
};

}  // namespace ndfn::math::elementary
