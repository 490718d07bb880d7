// Spence's function.
//
//   2^-7 <= x < 256   a table, divided on [1/2, 2) by the distance from the zero at 1
//   either side       the dilogarithm's series, and its reflections (DLMF 25.12.6 and 25.12.4)
//
// The table's range is chosen for speed.
#pragma once

#include "math/core/piecewise_root.hpp"
#include "math/families/gamma/kernel_range.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::integrals {

struct SpencePieces {
  static constexpr Grid grid = octave_grid(-7, 8, 4);
  static constexpr Terms terms{8, 12};
  static constexpr Root root{1, 0, 0.5, 2};
  static LongDouble function(LongDouble x) { return spence(x); }
};

inline constexpr double spence_at_zero = 0x1.a51a6625307d3p+0;  // pi^2 / 6

// With t = min(x, 1 / x), and S_j(t) for the sum of t^k / k^j over k >= 1,
//
//   spence(t) = pi^2 / 6 + log(t) S_1(t) - S_2(t),   spence(1 / t) = -spence(t) - log(t)^2 / 2
//
// At t = 2^-7, the terms after the seventh are under 2^-56.
struct OuterSpence {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x > 0.0) & (x < infinity) & !is_on_grid<SpencePieces>(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V t = lesser_of(x, 1.0 / x);
    const V log_t = -abs(gamma::log_of_positive<G>(x));
    V series = 0.0;
    for (int k = 7; k > 0; --k) series = mul_add(series, t, mul_sub(log_t, 1.0 / k, 1.0 / (k * k)));
    const V at_t = mul_add(series, t, spence_at_zero);
    return select(x < 1.0, at_t, mul_sub(-0.5 * log_t, log_t, at_t));
  }
};

struct Spence
    : Kernel<1, AtFullGrade<PiecewiseAroundRoot<SpencePieces>>, AtFullGrade<OuterSpence>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, spence_at_zero).at(x == infinity, -infinity).undefined(x < 0.0);
  }
};

}  // namespace ndfn::math::integrals
