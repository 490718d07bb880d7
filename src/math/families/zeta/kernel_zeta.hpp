// Riemann's and Hurwitz's zeta functions.
//
//   zeta(s)      -1/2 <= s < 4   a table of (s - 1) zeta(s), which has no pole
//                4 <= s < 1024   a table of zeta(s)
//                s >= 1024       1
//                -48 < s < -1/2  a table of s zeta(s) / sin(pi s / 2)
//                s <= -48        the reflection (DLMF 25.4.2), with Stirling's series
//   zeta(s, q)   s > 1, q > 0    power_sum.hpp, while no term overflows or underflows
//                otherwise       kernel_scaled_sum.hpp
//
// The tables' ranges are chosen for speed.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/families/gamma/kernel_factorial.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/families/zeta/kernel_scaled_sum.hpp"

namespace ndfn::math::zeta {

struct PolePieces {
  static constexpr Grid grid = even_grid(-0.5, 4, 1);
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

// Over t = -s.
struct EnvelopePieces {
  static constexpr Grid grid = even_grid(0, 48, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble t) { return t * riemann_zeta(-t) / sin_pi(t / 2); }
};

struct NegativeZeta : UsesPieces<EnvelopePieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s) {
    return is_on_grid<EnvelopePieces>(-s) & (s < -0.5);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s) {
    const V t = -s;
    return look_up<EnvelopePieces, G>(table, t).value * sinpi_of<G>(0.5 * t) / t + 0.0;
  }
};

inline constexpr auto log_two_pi = static_cast<double>(2 * gamma::log_root_two_pi);
inline constexpr auto log_two_pi_rest =
    static_cast<double>(2 * gamma::log_root_two_pi - log_two_pi);

// zeta(-t) = -sin(pi t / 2) t! zeta(1 + t) / (pi (2 pi)^t), where zeta(1 + t) is 1 to within 2^-48.
// From t = 512 on, every result but 0 has overflowed.
struct FarNegativeZeta {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s) {
    return (s <= -48.0) & (s > -infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V s) {
    return with_wave<G>(s, sinpi_of<G>(0.5 * s));
  }

  // The same with another factor in the place of the sine.
  template <Grade G, Lanes V>
  static NDFN_LANE V with_wave(V s, V wave) {
    const V t = at_most(-s, 512);
    const Extended<V> factorial = gamma::stirling_exponent<G>(t);
    const Extended<V> power = product_of<G>(Extended<V>{log_two_pi, log_two_pi_rest}, t);
    const Extended<V> exponent = ordered_sum(factorial.high, -power.high);
    const V factor = wave * sqrt(2 * std::numbers::inv_pi * t) + 0.0;
    return times_exp<G>(factor,
                        Extended<V>{exponent.high, exponent.low + (factorial.low - power.low)});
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
  // power is between 2^-960 and 2^960. The bounds on q leave out where the scaled sum is quicker,
  // as it needs few terms there.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s, V q) {
    return (s > 1.0) & (q >= select(s > 12.0, V(0x1p-4), V(0x1p-1022))) & (q < 64.0) &
           (s * (abs(reduce_log(q).e) + 4.0) < 960.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s, V q) {
    return power_sum<G>(table, s, q, InversePower<G, V>{s});
  }
};

struct ScaledHurwitzZeta : UsesBernoulliNumbers {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V s, V q) {
    return suits_scaled_sum(s, q) & ((q > 0.0) | ((s == rint(s)) & (q > floor(q))));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V s, V q) {
    return scaled_hurwitz_zeta(table, covers(s, q), s, q, V(1.0), Extended<V>{0.0, 0.0});
  }
};

struct Zeta : Kernel<1, TabledZeta, AtFullGrade<NegativeZeta>, AtFullGrade<FarNegativeZeta>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V s) {
    return Edges<V>().at(s >= 1024.0, 1.0).undefined((s == 1.0) | (s == -infinity));
  }
};

template <Lanes V>
NDFN_LANE Mask<V> lacks_real_terms(V s, V q) {
  return (s < 1.0) | (q == -infinity) | ((q < 0.0) & !is_whole_number(s));
}

struct HurwitzZeta : Kernel<2, SummedHurwitzZeta, AtFullGrade<ScaledHurwitzZeta>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V s, V q) {
    const Mask<V> is_odd = (s == rint(s)) & !(0.5 * s == rint(0.5 * s));
    const V at_odd_pole = select(q == 0.0, copysign(V(infinity), q), V(not_a_number));
    const V first_term = select(q > 1.0, V(0.0), select(q < 1.0, V(infinity), q));
    return Edges<V>()
        .at((s == infinity) | (q == infinity), first_term)
        .at((q <= 0.0) & (q == rint(q)), select(is_odd, at_odd_pole, V(infinity)))
        .at(s == 1.0, infinity)
        .undefined(lacks_real_terms(s, q));
  }
};

}  // namespace ndfn::math::zeta
