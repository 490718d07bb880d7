// jinc(x) = 2 J_1(x) / x, which is even.
//
//   |x| < 64           a table of polynomials, whose range is chosen for speed
//   5 <= |x| < 2^44    the modulus and phase of J_1, for what the table leaves
//   up to 2^200        J_1 with its argument reduced exactly
#pragma once

#include "math/core/piecewise.hpp"
#include "math/families/bessel/careful.hpp"
#include "math/families/bessel/kernel_any_order.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::bessel {

struct JincPieces {
  static constexpr Grid grid = even_grid(0, 64, 1);
  static constexpr Terms terms{8, 12};
  static constexpr double error = 0x1p-35;
  static LongDouble value(LongDouble x) { return jinc_l(x); }
};

struct FarJinc {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_far(abs(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V x) {
    const auto [value, floor] = far<Kind::j, 1, G>(abs(x));
    const V factor = 2.0 / abs(x);
    return {value * factor, floor * factor};
  }
};

struct HugeJinc : HugeArgument<Kind::j, 1> {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    const auto [value, floor] = HugeArgument::evaluate<G>(table, abs(x));
    const V factor = 2.0 / abs(x);
    return {value * factor, floor * factor};
  }
};

struct Jinc : Kernel<1, Piecewise<JincPieces, Symmetry::even>, AtFullGrade<FarJinc>, HugeJinc> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == infinity, 0.0);
  }
};

}  // namespace ndfn::math::bessel
