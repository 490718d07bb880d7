// What the kernels of the gamma and beta distributions share. Each computes one tail as a density
// times a ratio, and the other tail as its complement.
#pragma once

#include <numbers>

#include "math/core/dual.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/erf/careful_methods.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/incomplete/side.hpp"

namespace ndfn::math::incomplete {

// Mills' ratio of the normal distribution at w - 1.
struct MillsPieces {
  static constexpr Grid grid = octave_grid(0, 5, 3);
  static constexpr Terms terms{12, 12};
  static LongDouble value(LongDouble w) {
    constexpr LongDouble root_two = std::numbers::sqrt2_v<LongDouble>;
    return erf::erfcx((w - 1) / root_two) / (root_two * std::numbers::inv_sqrtpi_v<LongDouble>);
  }
};

struct LogFactorialOverShapePieces {
  static constexpr Grid grid = even_grid(0, 0.5, 4);
  static constexpr Terms terms{12, 12};
  static LongDouble value(LongDouble a) {
    return a == 0 ? -std::numbers::egamma_v<LongDouble> : gamma::log_gamma_1p(a) / a;
  }
};

// The first two tables are the same at both grades, so a method of either grade may read them.
template <class... More>
using UsesTablesAnd =
    UsesPieces<MillsPieces, LogFactorialOverShapePieces, gamma::StirlingErrorPieces, More...>;
using UsesTables = UsesTablesAnd<>;

template <Grade G>
NDFN_LANE constexpr double by_grade(double single, double full) {
  return G == Grade::single ? single : full;
}

// The least shape keeps the Stirling error under 21. At the greatest, the density's exponent is
// within 2^-28 at single grade, and its low part is under 2^-11 at full grade.
template <Lanes V>
NDFN_LANE Mask<V> suits_shape(V a) {
  return (a >= 0x1p-60) & (a < 0x1p40);
}

// log(x). It is always at full grade, since a power or a complement magnifies its error.
template <Lanes V>
NDFN_OUTLINED V logarithm(const V& x) {
  return log_of_normal<Grade::full>(x);
}

// The same, where x may be subnormal.
template <Lanes V>
NDFN_LANE V log_of_positive(V x) {
  const Mask<V> is_tiny = x < 0x1p-1000;
  return logarithm(x * select(is_tiny, V(0x1p64), 1.0)) -
         select(is_tiny, V(64 * std::numbers::ln2), 0.0);
}

template <Lanes V>
NDFN_OUTLINED V log_one_plus(const V& x) {
  return log1p_of<Grade::full>(x);
}

// factor exp(x), with one rounding where it is subnormal.
template <Lanes V>
NDFN_OUTLINED V exp_times(const Extended<V>& x, const V& factor) {
  return times_exp<Grade::full>(factor, x);
}

template <Lanes V>
NDFN_LANE V exponential(V x) {
  return exp_times(Extended<V>{x, 0.0}, V(1.0));
}

template <Lanes V>
NDFN_OUTLINED V exp_less_one(const V& x) {
  return expm1_of<Grade::full>(x);
}

// delta(a) in Stirling's formula, Gamma(a) = sqrt(2 pi / a) a^a exp(delta(a) - a). Below the table,
// delta(a) = delta(a + 1) + (a + 1/2) log(1 + 1 / a) - 1.
template <Grade G, Lanes V>
NDFN_OUTLINED V stirling_error_of(const double* table, const V& a) {
  using Pieces = gamma::StirlingErrorPieces;
  constexpr Grid grid = Pieces::grid;
  constexpr double large = 256;  // Both methods hold from 64 to the table's end.
  if (!any((a < grid.low) | (a >= large))) return UsesTables::look_up<Pieces, G>(table, a).value;
  const Mask<V> is_small = (a > 0.0) & (a < grid.low);
  const Mask<V> is_large = a >= large;
  V delta = 0.0;
  if (any(!is_large))
    delta = UsesTables::look_up<Pieces, G>(table, select(is_small, a + 1.0, a)).value;
  const V inverse = 1.0 / a;
  if (any(is_small))
    delta = select(is_small, delta + mul_sub(a + 0.5, logarithm(1.0 + inverse), 1.0), delta);
  return select(is_large, gamma::large_stirling_error(inverse), delta);
}

// a log(r) + rest, in two parts.
template <Lanes V>
NDFN_OUTLINED Extended<V> add_log_power(const V& a, const Extended<V>& r, const Extended<V>& rest) {
  const Extended<V> leading = extended_log<Grade::full>(r.high);
  const Extended<V> product =
      product_of<Grade::full>(Extended<V>{leading.high, leading.low + r.low / r.high}, a);
  const Extended<V> sum = exact_sum(product.high, rest.high);
  return {sum.high, sum.low + (product.low + rest.low)};
}

// a (log(r) - (r - 1)) + rest. Beside r = 1 the rounding of r cancels, so it needs no second part.
template <Lanes V>
NDFN_LANE V add_log_defect(V a, V r, V rest) {
  return mul_add(a, logarithm(r) - (r - 1.0), rest);
}

// factor exp(exponent). Unlike the careful path's ExpScaled, its exponent is in two parts.
template <Lanes V>
struct Scaled {
  Extended<V> exponent;
  V factor;

  [[nodiscard]] NDFN_LANE V times(V other) const { return exp_times(exponent, factor * other); }
};

// The tail that was computed directly. It is at most 0.85 for shapes from 1/2 on, and 0.97 for any,
// so that its complement loses about five bits at most.
template <Lanes V>
struct LaneTail {
  // With respect to s = log(x) for the gamma distribution, and log(x / y) for the beta.
  Scaled<V> density;
  V ratio;   // of the tail to the density
  V lambda;  // d log(density) / ds
  Mask<V> is_upper;

  template <Side S>
  [[nodiscard]] NDFN_LANE Mask<V> is_on() const {
    return S == Side::upper ? is_upper : !is_upper;
  }

  // The factor times the ratio is under 2^36, so from exp(-800) on the mass is 0. Saying so spares
  // a product that underflows, which is slow.
  [[nodiscard]] NDFN_LANE V mass() const {
    return density.times(ratio * select(density.exponent.high < -800.0, V(0.0), 1.0));
  }
};

template <Lanes V>
NDFN_LANE LaneTail<V> no_tail() {
  return {{{0.0, 0.0}, 1.0}, not_a_number, 0.0, V(0.0) < 0.0};
}

template <Lanes V>
NDFN_LANE Mask<V> agree(Mask<V> a, Mask<V> b) {
  return (a & b) | !(a | b);
}

template <Lanes V>
NDFN_OUTLINED void replace_where(const Mask<V>& where, const LaneTail<V>& by, LaneTail<V>& tail) {
  tail = {{select_extended(where, by.density.exponent, tail.density.exponent),
           select(where, by.density.factor, tail.density.factor)},
          select(where, by.ratio, tail.ratio),
          select(where, by.lambda, tail.lambda),
          (where & by.is_upper) | ((!where) & tail.is_upper)};
}

// A subnormal result may be two steps off. A relative error of 2^-Bits is one step at
// 2^(Bits - 1074), and more above it, so those results are declined.
template <int Bits, Lanes V>
NDFN_LANE V decline_large_subnormal(V value) {
  constexpr double least = 0x1p-1074 * static_cast<double>(std::uint64_t{1} << Bits);
  return select((abs(value) > least) & (abs(value) < 0x1p-1022), not_a_number, value);
}

// By Chernoff's inequality, the tail away from the mean is under exp(-zeta^2 / 2), the density over
// its peak. From these zeta^2 on, that tail rounds to 0, or its complement to 1.
inline constexpr double vanishing_square = 2 * 746;
inline constexpr double negligible_square = 2 * 38;

template <Side S, Lanes V>
NDFN_LANE V mass_on(const LaneTail<V>& tail) {
  const V mass = tail.mass();
  return select(tail.template is_on<S>(), decline_large_subnormal<47>(mass), 1.0 - mass);
}

}  // namespace ndfn::math::incomplete
