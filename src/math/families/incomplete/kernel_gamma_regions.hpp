// The regions of a distribution whose tails are the gamma distribution's, and of their logarithms.
//
//   1/8 <= a < 256, x < max(a, 1)             the series
//   a < 256, from there to x = 2048           Legendre's continued fraction
//   so far out that the result is its limit   that limit
//   other a >= 256 or x >= 2048               kernel_gamma.hpp
//   a < 1/8, x < 1; or a < 1/2 at a tiny x    kernel_small_shape.hpp
//
// The first two lose less than the uniform expansion, as the working ranges need.
// The careful path takes extreme a and x, and the largest subnormal results.
#pragma once

#include "math/families/incomplete/kernel_edges.hpp"
#include "math/families/incomplete/kernel_gamma.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::incomplete {

// From here on, the upper tail vanishes for every a under series_shape.
inline constexpr double far_x = 2048;

// A law takes its two arguments to a = scale shape(first) and x = scale second.
struct GammaLaw {
  static constexpr double scale = 1;

  template <Lanes V>
  static NDFN_LANE V shape(V a) {
    return a;
  }
};

// What a kernel gives, from the tail that was computed or from log P. `bottom` and `top` are its
// limits at x = 0 and infinity, to which it rounds from the two zeta^2 on.
template <Side S>
struct Mass {
  static constexpr double bottom = at_bottom<S>;
  static constexpr double top = at_top<S>;
  static constexpr double bottom_square = S == Side::lower ? vanishing_square : negligible_square;
  static constexpr double top_square = S == Side::lower ? negligible_square : vanishing_square;

  template <Lanes V>
  static NDFN_LANE V of(const LaneTail<V>& tail) {
    return mass_on<S>(tail);
  }

  template <Lanes V>
  static NDFN_LANE V of_log_lower(V log_lower) {
    return S == Side::lower ? exponential(log_lower) : -exp_less_one(log_lower);
  }
};

template <Side S>
struct LogMass {
  static constexpr double bottom = S == Side::lower ? -infinity : -0.0;
  static constexpr double top = S == Side::lower ? -0.0 : -infinity;
  static constexpr double bottom_square = S == Side::lower ? infinity : vanishing_square;
  static constexpr double top_square = S == Side::lower ? vanishing_square : infinity;

  template <Lanes V>
  static NDFN_LANE V of(const LaneTail<V>& tail) {
    const Mask<V> is_own = tail.template is_on<S>();
    const auto& [exponent, factor] = tail.density;
    V value = 0.0;
    if (any(is_own)) value = exponent.high + (logarithm(factor * tail.ratio) + exponent.low);
    if (!any(!is_own)) return value;
    const V mass = decline_large_subnormal<47>(tail.mass());
    // log1p(-mass) is log(u) plus what the rounding of u lost, over u.
    const V u = 1.0 - mass;
    return select(is_own, value, -abs(logarithm(u) + ((1.0 - u) - mass) / u));
  }

  template <Lanes V>
  static NDFN_LANE V of_log_lower(V log_lower) {
    if constexpr (S == Side::lower) return log_lower;
    return select(log_lower < -std::numbers::ln2, log_one_plus(-exponential(log_lower)),
                  logarithm(-exp_less_one(log_lower)));
  }
};

// The base of a region that prepares its shape.
template <class Law, class Tables = UsesTables>
struct OverGammaShape : Tables {
  using Parameters = std::index_sequence<0>;

  template <Grade G, Lanes V>
  static NDFN_LANE GammaShape<V> prepare(const double* table, V first) {
    return gamma_shape<G>(table, Law::shape(first) * Law::scale);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    return suits_gamma_kernel(Law::shape(first) * Law::scale, second * Law::scale);
  }
};

// zeta^2 >= (a - x)^2 / max(a, x).
template <class Law, class Result>
struct SaturatedGamma {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    const V a = Law::shape(first);
    const V least = select(second < a, a * Result::bottom_square, second * Result::top_square);
    return (a > 0.0) & (second > 0.0) & ((a - second) * (a - second) * Law::scale > least);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V first, V second) {
    return select(second < Law::shape(first), V(Result::bottom), Result::top);
  }
};

// The region in which the tail `Summed` comes from the series, or from Legendre's fraction.
template <class Law, class Result, Side Summed>
struct SummedGamma : UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    const V a = Law::shape(first) * Law::scale;
    const V x = second * Law::scale;
    const Mask<V> is_upper = is_past_series(a, x);
    return suits_gamma_kernel(a, x) & (a < series_shape) &
           (Summed == Side::upper ? is_upper & (x < far_x) : (a >= small_shape) & !is_upper);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V first, V second) {
    const V a = Law::shape(first) * Law::scale;
    const V x = second * Law::scale;
    const Mask<V> active = covers(first, second);
    return Result::of(LaneTail<V>{
        gamma_density<G>(gamma_shape<G>(table, a), x),
        Summed == Side::upper ? legendre_ratio<G>(a, x, active) : series_ratio<G>(a, x, active),
        0.0, V(Summed == Side::upper ? 1.0 : 0.0) > 0.0});
  }
};

template <class Law, class Result>
struct LargeGamma : OverGammaShape<Law> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    return OverGammaShape<Law>::covers(first, second) &
           ((Law::shape(first) * Law::scale >= series_shape) | (second * Law::scale >= far_x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V second) {
    return Result::of(gamma_lane_tail<G>(table, shape, second * Law::scale, covers(first, second)));
  }
};

template <class Law, class Result>
struct SmallGamma : UsesTables {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V first, V second) {
    const V a = Law::shape(first) * Law::scale;
    const V x = second * Law::scale;
    return suits_shape(a) & (second > 0.0) & (x < 1.0) &
           (a < select(x < 0x1p-900, V(smallish_shape), small_shape));
  }

  // The logarithm is taken before the scaling, which would round a subnormal x.
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V first, V second) {
    static_assert(Law::scale == 1 || Law::scale == 0.5);
    const V a = Law::shape(first) * Law::scale;
    const V log_x = log_of_positive(second) - (Law::scale == 1 ? 0 : std::numbers::ln2);
    const V sum = small_shape_sum<G>(a, V(0.0), second * Law::scale, covers(first, second));
    return Result::of_log_lower(mul_sub(a, log_x, log_factorial(table, a)) + log_one_plus(sum));
  }
};

template <class Law, class Result>
struct GammaKernel : Kernel<2, SummedGamma<Law, Result, Side::lower>,
                            SummedGamma<Law, Result, Side::upper>, SaturatedGamma<Law, Result>,
                            LargeGamma<Law, Result>, AtFullGrade<SmallGamma<Law, Result>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V first, V second) {
    return gamma_edges(Law::shape(first), second, Result::bottom, Result::top);
  }
};

}  // namespace ndfn::math::incomplete
