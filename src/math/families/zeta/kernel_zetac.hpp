// zeta(x) - 1.
//
//   -1/2 <= x < 4   a table of its product with x - 1
//   4 <= x < 64     a table
//   x >= 64         2^-x + 3^-x, where the next term is under 2^-64 of the first
//   x < -1/2        the regions of zeta
#pragma once

#include "math/families/zeta/kernel_zeta.hpp"

namespace ndfn::math::zeta {

struct PoleLessOnePieces : PolePieces {
  static LongDouble value(LongDouble x) { return (x - 1) * zeta_less_one(x); }
};

struct TailLessOnePieces {
  static constexpr Grid grid = even_grid(4, 64, 1);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return zeta_less_one(x); }
};

struct ZetacBesidePole : Piecewise<PoleLessOnePieces> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return decline_infinite(Piecewise::evaluate<G>(table, x) / (x - 1.0));
  }
};

struct TwoPowers {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= 64.0) & (x < 1100.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double log_of_ratio = -0.405465108108164382;  // log(2 / 3)
    const V whole = rint(x);
    const V first = exp_near_zero<G>((whole - x) * std::numbers::ln2);
    return scale_in_two_steps(mul_add(first, exp_of_moderate<G>(x * log_of_ratio), first),
                              exponent_shift - whole);
  }
};

template <class Region>
struct LessOne : Region {
  static constexpr bool is_full_only = true;

  template <Grade G, class... Arguments>
  static NDFN_LANE auto evaluate(Arguments... arguments) {
    const auto value = Region::template evaluate<G>(arguments...) - 1.0;
    return Estimate<std::remove_const_t<decltype(value)>>{value, floor_of(0x1p-46)};
  }
};

struct Zetac : Kernel<1, Piecewise<TailLessOnePieces>, ZetacBesidePole, AtFullGrade<TwoPowers>,
                      LessOne<NegativeZeta>, LessOne<FarNegativeZeta>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x >= 1100.0, 0.0).undefined((x == 1.0) | (x == -infinity));
  }
};

}  // namespace ndfn::math::zeta
