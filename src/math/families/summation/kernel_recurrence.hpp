#pragma once

#include "math/families/summation/kernel_bounded.hpp"

namespace ndfn::math::summation {

// A function and its companion in a recurrence, on one scale, with a shadow of their errors. Each
// step adds its own rounding to the shadow, in the direction in which that is already growing.
template <Lanes V>
struct Recurring {
  Pair<V> values;
  Pair<V> errors;
  V doublings = 0.0;

  // The new values are these multiples of the old ones.
  NDFN_LANE void step(Mask<V> active, Pair<V> of_first, Pair<V> of_second, V first_size) {
    const auto mixed = [](Pair<V> weights, Pair<V> pair) __attribute__((always_inline)) {
      return mul_add(weights.first, pair.first, weights.second * pair.second);
    };
    const Pair<V> sizes{abs(values.first), abs(values.second)};
    Pair<V> shadow{mixed(of_first, errors), mixed(of_second, errors)};
    shadow.first =
        shadow.first + copysign(mixed({first_size, abs(of_first.second)}, sizes), shadow.first);
    shadow.second =
        shadow.second +
        copysign(mixed({abs(of_second.first), abs(of_second.second)}, sizes), shadow.second);
    const Mask<V> is_large = active & (sizes.first + sizes.second > 0x1p200);
    const V scale = select(is_large, V(0x1p-200), V(1.0));
    values = {select(active, mixed(of_first, values) * scale, values.first),
              select(active, mixed(of_second, values) * scale, values.second)};
    errors = {select(active, shadow.first * scale, errors.first),
              select(active, shadow.second * scale, errors.second)};
    doublings = select(is_large, doublings + 200.0, doublings);
  }

  // Where the two oscillate, the first has `ratio` times the amplitude of the second.
  [[nodiscard]] NDFN_LANE Bounded<V> first(V ratio) const {
    return {values.first, hypergeometric::log_of_two_to(doublings),
            greater_of(abs(errors.first), abs(errors.second) * ratio)};
  }
};

}  // namespace ndfn::math::summation
