// logaddexp(x, y) = max(x, y) + log1p(exp(-|x - y|)). The terms cancel where e^x + e^y is near 1,
// so a float32 result there goes on to the full grade and then to the careful path.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math {

// log(1 + e^-|x|), for any x but NaN.
template <Grade G, Lanes V>
NDFN_LANE V log1p_of_decay(V x) {
  return log1p_of<G>(exp_of_any<G>(-abs(x)));
}

namespace elementary {

struct LogOfSumOfExps {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return !is_nan(x - y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x, V y) {
    // At full grade, the error is that of rounding a difference of up to 745.
    constexpr double relative_error = G == Grade::single ? 0x1p-28 : 0x1p-43;
    const V excess = log1p_of_decay<G>(x - y);
    return {select(x > y, x, y) + excess, floor_of(relative_error) * excess};
  }
};

struct Logaddexp : Kernel<2, LogOfSumOfExps> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return Edges<V>().at((x == y) & (abs(x) == infinity), x);
  }
};

}  // namespace elementary
}  // namespace ndfn::math
