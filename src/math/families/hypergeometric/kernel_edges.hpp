// The limits and poles of 0F1 and M and of their derivatives. Those whose sign takes a value of the
// function to find are left to the careful path, as are M's at infinity for negative parameters.
#pragma once

#include "math/families/hypergeometric/kernel_point.hpp"

namespace ndfn::math::hypergeometric {

template <Wanted W, Lanes V>
NDFN_LANE Edges<V> limit_edges(V b, V x) {
  const V at_zero = W == Wanted::in_x ? 1.0 / b : V(W == Wanted::value ? 1.0 : 0.0);
  const V growth = select(is_whole_number(0.5 * floor(b)) | (b > 0.0), V(infinity), V(-infinity));
  const Mask<V> is_pole = is_count(-b) & (b < 0.0);
  const Mask<V> has_no_limit = is_pole | (b == -infinity) | ((b == infinity) & (x == infinity)) |
                               ((x == -infinity) & ((b <= 0.5) | (b == infinity)));
  return Edges<V>()
      .at(x == infinity, W == Wanted::in_b ? -growth : growth)
      .at(x == -infinity, 0.0)
      .at((b == 0.0) & (x > 0.0), W == Wanted::in_b ? V(-infinity) : 1.0 / b)
      .at((x == 0.0) | (b == infinity), at_zero)
      .undefined(W == Wanted::in_x ? has_no_limit : has_no_limit & !(x == 0.0));
}

template <Wanted W, Lanes V>
NDFN_LANE Edges<V> kummer_edges(V a, V b, V x) {
  const Mask<V> has_a = abs(a) < infinity;
  const Mask<V> has_b = abs(b) < infinity;
  const Mask<V> has_x = abs(x) < infinity;
  const Mask<V> is_pole = is_count(-b);
  const Mask<V> meets_pole = is_pole & !(is_count(-a) & (a >= b));
  const Mask<V> is_flat = (b == infinity) & has_a & has_x;
  if constexpr (is_in_parameter(W)) {
    const Mask<V> is_constant = W == Wanted::in_b ? (x == 0.0) | (a == 0.0) : x == 0.0;
    return Edges<V>()
        .undefined((W == Wanted::in_a ? is_pole : meets_pole) | !(has_a & has_b & has_x))
        .at(is_flat | is_constant, 0.0);
  } else {
    const Mask<V> is_positive = (a > 0.0) & (b > 0.0) & has_b;
    const Edges<V> edges =
        Edges<V>()
            .at(is_positive & (x > 0.0) & !(has_a & has_x), infinity)
            .at(is_positive & has_a & (x == -infinity), 0.0)
            .at((b == 0.0) & (a > 0.0) & has_a & (x > 0.0), 1.0 / b)
            .undefined((meets_pole & (b < 0.0)) | !(has_b | is_flat | (x == 0.0)));
    if constexpr (W == Wanted::in_x) {
      return edges.at(is_flat | ((x == 0.0) & has_a & has_b & !is_pole), a / b).at(a == 0.0, 0.0);
    } else {
      return edges.at((a == -infinity) & (b > 0.5) & has_b & (x > 0.0) & has_x, 0.0)
          .at(is_flat | (x == 0.0) | (a == 0.0), 1.0);
    }
  }
}

}  // namespace ndfn::math::hypergeometric
