// The noncentral t distribution, of (Z + nc) / S with df S^2 chi-square. By symmetry, nc >= 0 here.
//
// For t > 0, each tail is half the sum of two mixtures of beta distributions at t^2 / df, over the
// whole j and the half-integers, and the lower one has Phi(-nc) besides. For t < 0 those two would
// cancel. There the lower tail is the mean of Phi(t S - nc), as an integral over S.
#pragma once

#include "math/families/noncentral/models.hpp"

namespace ndfn::math::noncentral {

template <Lanes V>
NDFN_LANE V over_root_two_pi() {
  return std::numbers::inv_sqrtpi_v<typename V::Number> / std::numbers::sqrt2_v<typename V::Number>;
}

// e^u - 1 - u, where `excess` is e^u - 1.
template <Lanes V>
NDFN_LANE V beyond_tangent(V u, V excess) {
  if constexpr (is_long<V>) {
    return std::fabs(u.value) < 0.5L ? -gamma::log1p_less_x(excess.value) : excess - u;
  } else {
    return select(abs(u) < 0.34, u * u * polynomial<Grade::full, fits::expm1_series>(u),
                  excess - u);
  }
}

// At t = -tau <= 0. The integrand is that of the density, phi(nc + tau S), whose moments give the
// derivatives, times Mills' ratio for the tail.
template <Lanes V>
NDFN_OUTLINED Found<V> against_shift(const double* table, const V& df, const V& nc, const V& tau,
                                     const Mask<V>& active) {
  using summation::Node;
  const V pull = tau * nc;
  const V s = 2.0 * (df + 1.0) /
              (pull + sqrt(mul_add(pull, pull, 4.0 * mul_add(tau, tau, df) * (df + 1.0))));
  const V reach = tau * s;
  const V z = nc + reach;
  // df (1 - s^2) / 2, which the peak's own equation gives more finely.
  const V gap = 0.5 * mul_sub(reach, z, 1.0);
  const V half = 0.5 * df;
  const Extended<V> place =
      select_extended(abs(gap) < 0.5 * half, exact_sum(half, -gap), {half * s * s, 0.0});
  const V spread = mul_add(0.5 * reach, reach, place.high);
  const summation::Peak<V> peak{df, summation::step_for(V(50.0), mul_add(spread, 4.0, reach * nc)),
                                -reach * nc, -spread, mul_add(reach, nc + 1.0, sqrt(spread))};
  V tail = 0.0;
  Four<V> moments{0.0, 0.0, 0.0, 0.0};
  const auto last = summation::visit_nodes(
      peak, active,
      [&](const Node<V>& node) __attribute__((always_inline)) {
        // The terms in the first power of the excess add up to this at the peak.
        return -mul_add(df, beyond_tangent(node.u, node.excess),
                        node.excess * mul_add(spread, node.excess, 1.0));
      },
      [&](const Node<V>& node, V value) __attribute__((always_inline)) {
        tail = mul_add(value, mills_ratio(table, mul_add(reach, node.r, nc)), tail);
        const V once = value * node.r;
        const V twice = once * node.r;
        moments = {moments.first + value, moments.second + once, moments.third + twice,
                   mul_add(twice, node.r, moments.fourth)};
      });
  const V at_zero = mills_ratio(table, nc);
  const V falling = mul_sub(nc, at_zero, 1.0);
  const V plain = last.sum(0) + last.leading() / df;
  const V first = last.sum(1);
  const V second = last.sum(2);
  tail = tail + mul_add(at_zero, plain,
                        reach * mul_add(falling, first,
                                        0.5 * reach * mul_add(nc, falling, at_zero) * second));
  const V density = s * (moments.second + first);
  const V curve =
      s * s * mul_add(nc, moments.third + second, reach * (moments.fourth + last.sum(3)));
  const Scaled<V> weight = gamma_density(table, Extended<V>{half, 0.0}, place);
  const Extended<V> whole = exact_sum(nc, reach);
  const Extended<V> square =
      product_of<Grade::full>(Extended<V>{whole.high, 2.0 * whole.low}, 0.5 * z);
  return {{less(weight.exponent, square),
           2.0 * over_root_two_pi<V>() * peak.step * weight.factor * tail},
          z < 0.0,
          density / tail,
          curve / density,
          (moments.first + plain) / density};
}

// At t > 0. A lower tail needs nc >= 0.
template <Lanes V>
NDFN_OUTLINED Found<V> with_shift(const double* table, const Point<V>& at, const Mask<V>& is_upper,
                                  const V& floor, const Mask<V>& active) {
  const Extended<V> mean = exact_product(0.5 * at.nc, at.nc);
  const Central<V> law{table, true, 0.5, 0.5 * at.df, exact_product(0.5 * at.x, at.x)};
  const Mixture<V> whole{law, mean, 0.5};
  Sums<V> sums = mixed(whole, is_upper, floor, active);
  // Far out, the two mixtures are the same integral.
  const Mask<V> differs = active & (whole.peak(is_upper) <= 60.0);
  Sums<V> other = sums;
  if (any(differs)) {
    const Mixture<V> halves{
        {table, true, 1.0, law.b, law.place}, mean, 0.5, 0.5, 2.0 * over_root_two_pi<V>() * at.nc};
    replace_sums(differs, mixed(halves, is_upper, floor, differs), other);
  }
  const auto on_scale = [&](Extended<V> exponent, V factor) __attribute__((always_inline)) {
    return incomplete::exp_times(less(exponent, sums.exponent), factor);
  };
  other = other.times(on_scale(other.exponent, 1.0));
  const Extended<V> of_normal{-mean.high, -mean.low};
  const V below_zero = select(
      is_upper, 0.0, on_scale(of_normal, over_root_two_pi<V>() * mills_ratio(table, abs(at.nc))));
  const V tail = mul_add(sums.tail + other.tail, 0.5, below_zero);
  const V density = sums.density + other.density;
  const V at_zero =
      on_scale(plus(of_normal, {-law.b * incomplete::log_one_plus(law.place.high / law.b), 0.0}),
               over_root_two_pi<V>());
  const V in_shift = mul_add(0.5 * at.nc, sums.in_mean + other.in_mean, at_zero);
  return {{sums.exponent, tail},
          is_upper,
          density / tail / at.x,
          2.0 * (sums.curve + other.curve) / density / at.x,
          in_shift / density * at.x};
}

// At an infinite df.
template <Lanes V>
NDFN_OUTLINED Found<V> shifted_normal(const double* table, const Point<V>& at) {
  const Extended<V> z = exact_sum(at.x, -at.nc);
  const V ratio = mills_ratio(table, abs(z.high));
  return {{product_of<Grade::full>(Extended<V>{z.high, 2.0 * z.low}, -0.5 * z.high),
           over_root_two_pi<V>() * ratio},
          z.high > 0.0,
          1.0 / ratio,
          -z.high,
          1.0};
}

struct Student {
  static constexpr std::size_t arity = 3;
  static constexpr double least_x = -infinity;
  static constexpr int groups = 3;

  // The signs are changed so that nc >= 0, or else so that t > 0 where the mixtures barely cancel.
  template <Lanes V>
  static NDFN_LANE Mask<V> is_turned(const Point<V>& at) {
    const V square = at.x * at.x;
    const Mask<V> is_slight = (square > mul_add(at.nc, at.nc, 1.0)) &
                              (at.nc * at.nc * lesser_of(square, at.df + 1.0) < 1.0);
    return select(is_slight, at.x, at.nc) < 0.0;
  }

  // The integral has far more nodes at few degrees of freedom.
  template <Lanes V>
  static NDFN_LANE V group(const Point<V>& at) {
    return select(select(is_turned(at), -at.x, at.x) > 0.0, V(0.0),
                  select(at.df > 8.0, V(1.0), V(2.0)));
  }

  template <Lanes V>
  static NDFN_LANE Pair<V> powers(const Point<V>& at) {
    return {0.0, at.df};
  }

  template <Lanes V>
  static NDFN_LANE Point<V> point(V df, V nc, V t) {
    return {df, 1.0, nc, t};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(const Point<V>& at) {
    return (is_ordinary_freedom(at.df) | (at.df == infinity)) & (abs(at.nc) < 0x1p50);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary_x(V t) {
    return (abs(t) <= farthest_lane) & ((abs(t) > 1 / farthest_lane) | (t == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(const Point<V>& at) {
    const V distance = at.x - at.nc;
    return Edges<V>()
        .at((abs(at.x) == infinity) | (abs(at.nc) == infinity),
            select(distance > 0.0, V(1.0), V(0.0)))
        .undefined((at.df <= 0.0) | is_nan(distance));
  }

  template <Lanes V>
  static NDFN_OUTLINED Found<V> solve(const double* table, const Point<V>& given, Floors floors,
                                      const Mask<V>& active_lanes) {
    const Mask<V> is_normal = active_lanes & (given.df == infinity);
    const Mask<V> wanted = active_lanes & !is_normal;
    const Mask<V> turns = is_turned(given);
    const Point<V> at{given.df, 1.0, select(turns, -given.nc, given.nc),
                      select(turns, -given.x, given.x)};
    const auto floor_on = [&](Mask<V> is_upper) __attribute__((always_inline)) {
      return select(incomplete::agree<V>(is_upper, turns), V(floors.first), V(floors.second));
    };
    // The lower tail is under Phi(-nc) there.
    const V distance = at.nc + 1.0;
    Found<V> found{
        {{-0.5 * at.nc * at.nc, 0.0}, 1.0}, distance < -infinity, distance, distance, 1.0};
    const Mask<V> is_against =
        wanted & (at.x <= 0.0) & (found.tail.exponent.high > floor_on(found.is_upper));
    const Mask<V> is_with = wanted & (at.x > 0.0);
    if (any(is_normal)) replace_found(is_normal, shifted_normal(table, at), found);
    if (any(is_against))
      replace_found(is_against, against_shift(table, at.df, at.nc, abs(at.x), is_against), found);
    if (any(is_with)) {
      const auto on_side = [&](Mask<V> is_upper, Mask<V> active) __attribute__((always_inline)) {
        return with_shift(table, at, is_upper, floor_on(is_upper), active);
      };
      const Mask<V> is_over = at.x * at.x > mul_add(at.nc, at.nc, 1.0);
      const Mask<V> is_enough = floor_on(is_over) < floor_on(!is_over);
      replace_found(is_with, on_smaller_side<V>(is_over, is_enough, is_with, on_side), found);
    }
    return {found.tail, !incomplete::agree<V>(found.is_upper, turns), found.rate,
            select(turns, -found.slope, found.slope), found.shift};
  }

  template <Lanes V>
  static NDFN_LANE V scale(const Point<V>& at) {
    return sqrt(at_most(at.df, 1));
  }

  // Where Z + nc - t S would be normal, with S of the mean c and the variance v.
  template <Lanes V>
  static NDFN_LANE V guess(const Point<V>& at, V z) {
    const V v = 0.5 / at.df;
    const V c = 1.0 - 0.5 * v;
    const V leading = c * c - z * z * v;
    const V t = mul_add(z, sqrt(mul_add(at.nc * at.nc, v, leading)), c * at.nc) / leading;
    return select((leading > 0.1) & (c > 0.0), t, mul_add(z, 2.0, at.nc));
  }
};

}  // namespace ndfn::math::noncentral
