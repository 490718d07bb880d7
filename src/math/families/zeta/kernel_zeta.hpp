// Riemann's and Hurwitz's zeta functions.
//
//   zeta(s)      0 <= s < 4      a table of (s - 1) zeta(s), which has no pole
//                4 <= s < 1024   a table of zeta(s)
//   zeta(s, q)   s > 1, q > 0    power_sum.hpp, while no term overflows or underflows
//
// The tables' ranges are chosen for speed.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/families/zeta/power_sum.hpp"

namespace ndfn::math::zeta {

struct PolePieces {
  static constexpr Grid grid = even_grid(0, 4, 1);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble s) { return (s - 1) * riemann_zeta(s); }
};

struct TailPieces {
  static constexpr Grid grid = octave_grid(2, 10, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble s) { return riemann_zeta(s); }
};

struct TabledZeta : UsesPieces<PolePieces, TailPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s) {
    return is_on_grid<PolePieces>(s) | is_on_grid<TailPieces>(s);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s) {
    const V beside_pole = decline_infinite(look_up<PolePieces, G>(table, s).value / (s - 1.0));
    return select(is_on_grid<PolePieces>(s), beside_pole, look_up<TailPieces, G>(table, s).value);
  }
};

// base^-s = e^(-s log(base)), with the exponent in two parts.
template <Grade G, Lanes V>
struct InversePower {
  V s;

  NDFN_LANE V operator()(V base) const {
    const auto reduced = reduce_exponent<G>(product_of<G>(extended_log<G>(base), -s));
    return exp_near_zero<G>(reduced.r) * power_of_two(reduced.shifted);
  }
};

struct SummedHurwitzZeta : UsesBernoulliNumbers {
  // If q is about 2^e, each base from q to q + 8 is within a factor 2^(|e| + 4) of 1. So every
  // power is between 2^-960 and 2^960.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s, V q) {
    return (s > 1.0) & is_positive_normal(q) & (s * (abs(reduce_log(q).e) + 4.0) < 960.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s, V q) {
    return power_sum<G>(table, s, q, InversePower<G, V>{s});
  }
};

struct Zeta : Kernel<1, TabledZeta> {};
struct HurwitzZeta : Kernel<2, SummedHurwitzZeta> {};

}  // namespace ndfn::math::zeta
