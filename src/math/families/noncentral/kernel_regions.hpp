// The kernels of the noncentral distributions. The careful path takes extreme degrees of freedom,
// derivatives at extreme x, a peak of the mixture beyond 2^38, and quantiles whose tail is too flat
// to place them.
#pragma once

#include "math/families/noncentral/quantile.hpp"
#include "math/families/noncentral/student.hpp"

namespace ndfn::math::noncentral {

// Under these exponents, a tail or its complement has rounded, and so have the derivatives.
template <Lanes V>
NDFN_LANE Floors floors_for(Wanted wanted) {
  if (wanted == Wanted::lower) return {-750, -40};
  if (wanted == Wanted::upper) return {-40, -750};
  return is_long<V> ? Floors{-4000, -4000} : Floors{-2000, -2000};
}

template <Lanes V>
NDFN_OUTLINED V part_of(const Found<V>& found, Wanted wanted) {
  const Scaled<V> tail = tamed(found.tail);
  if (wanted == Wanted::density) return tail.times(found.rate);
  if (wanted == Wanted::curvature) return tail.times(found.rate * found.slope);
  if (wanted == Wanted::in_noncentrality) return -tail.times(found.rate * found.shift);
  const V found_mass = tail.times(1.0);
  const V mass = select(found_mass > 1.0, 1.0, found_mass);
  if (wanted != Wanted::logit)
    return select(wanted == Wanted::upper ? found.is_upper : !found.is_upper, mass, 1.0 - mass);
  const V logit = tail.exponent.high + (logarithm(tail.factor / (1.0 - mass)) + tail.exponent.low);
  return select(is_number(mass), select(found.is_upper, -logit, logit), mass);
}

// Beyond farthest_lane and its inverse, the outer tail is a power of x.
template <Lanes V>
NDFN_OUTLINED V extended_by_power(const Found<V>& found, Wanted wanted, const V& x, const V& nearer,
                                  const Pair<V>& powers) {
  const Mask<V> is_small = abs(x) < 1.0;
  const Mask<V> is_upper = x > 1.0;
  const Scaled<V> tail = tamed(found.tail);
  const V start = select(incomplete::agree<V>(found.is_upper, is_upper),
                         tail.exponent.high + (logarithm(tail.factor) + tail.exponent.low),
                         log_one_plus(-tail.times(1.0)));
  const V distance = incomplete::log_of_positive(abs(x)) - logarithm(abs(nearer));
  const V log_mass = mul_add(select(is_small, powers.first, -powers.second), distance, start);
  const V value = select(wanted == Wanted::upper ? is_upper : !is_upper, exponential(log_mass),
                         -incomplete::exp_less_one(log_mass));
  return select(is_number(tail.factor), value, tail.factor);
}

// A group holds lanes that take about the same steps.
template <class Model, Wanted W, int Group>
struct TailRegion : incomplete::UsesTables {
  static constexpr bool is_full_only = true;
  static constexpr bool is_extended = W == Wanted::lower || W == Wanted::upper;

  template <Lanes V>
  static NDFN_LANE Point<V> within_reach(Point<V> at) {
    if constexpr (is_extended) {
      const V least = Model::least_x == 0 ? at_least(abs(at.x), 1 / farthest_lane) : abs(at.x);
      at.x = select((abs(at.x) > 0.0) & (abs(at.x) < infinity),
                    copysign(at_most(least, farthest_lane), at.x), at.x);
    }
    return at;
  }

  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V first, Rest... rest) {
    const Point<V> at = within_reach(Model::point(first, rest...));
    return Model::is_ordinary(at) & Model::is_ordinary_x(at.x) &
           (Model::group(at) == static_cast<double>(Group));
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(const double* table, V first, Rest... rest) {
    const V x = Model::point(first, rest...).x;
    const Point<V> at = within_reach(Model::point(first, rest...));
    const Mask<V> covered = covers(first, rest...);
    const Found<V> found = Model::solve(table, at, floors_for<V>(W), covered);
    V value = part_of(found, W);
    if constexpr (is_extended && Model::least_x < 0)
      value = select((x == 0.0) & (at.nc == 0.0), 0.5, value);
    if (!is_extended || !any(covered & !(at.x == x))) return value;
    return select(at.x == x, value, extended_by_power(found, W, x, at.x, Model::powers(at)));
  }
};

template <class Model, Wanted W, int... Group>
Kernel<Model::arity, TailRegion<Model, W, Group>...> tail_kernel(
    std::integer_sequence<int, Group...>);

template <class Model, Wanted W>
struct Tail : decltype(tail_kernel<Model, W>(std::make_integer_sequence<int, Model::groups>{})) {
  // The derivatives at the least x are left to the careful path.
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V first, Rest... rest) {
    const Point<V> at = Model::point(first, rest...);
    const auto [lower, settled] = Model::edges(at);
    if constexpr (W == Wanted::lower) return {lower, settled};
    if constexpr (W == Wanted::upper) return {1.0 - lower, settled};
    if constexpr (W == Wanted::logit) return {(lower - 0.5) * infinity, settled};
    if constexpr (W == Wanted::in_noncentrality) return {lower * 0.0, settled};
    return {lower * 0.0,
            settled & (is_nan(lower) | !((at.x == 0.0) & (abs(at.nc) + at.df < infinity)))};
  }
};

template <class Model, Lanes V>
NDFN_LANE Edges<V> quantile_edges(Point<V> at) {
  const V p = at.x;
  at.x = 1.0;
  const Edges<V> tail = Model::edges(at);
  Edges<V> edges = Edges<V>().at(tail.settled, (0.5 - tail.value) * infinity);
  if constexpr (Model::least_x < 0) edges = edges.at((p == 0.5) & (at.nc == 0.0), 0.0);
  return edges.at(p == 0.0, Model::least_x)
      .at(p == 1.0, infinity)
      .undefined((p < 0.0) | (p > 1.0) | (tail.settled & is_nan(tail.value)));
}

template <class Model>
struct QuantileRegion : incomplete::UsesTables {
  static constexpr bool is_full_only = true;

  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V first, Rest... rest) {
    const Point<V> at = Model::point(first, rest...);
    return Model::is_ordinary(at) & incomplete::suits_quantile(at.x);
  }

  // Beside t = 0, a result has a small relative error only in the careful path.
  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(const double* table, V first, Rest... rest) {
    const Point<V> at = Model::point(first, rest...);
    const auto [x, error] =
        root_of_tail<Model>(table, at, at.x, V(farthest_lane), covers(first, rest...));
    return select((error < 5000.0) & (abs(x) >= Model::scale(at) * error * 0x1p-20), x,
                  not_a_number);
  }
};

template <class Model>
struct Quantile : Kernel<Model::arity, QuantileRegion<Model>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V first, Rest... rest) {
    return quantile_edges<Model>(Model::point(first, rest...));
  }
};

}  // namespace ndfn::math::noncentral
