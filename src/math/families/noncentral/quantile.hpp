// Where a tail has a given mass, by Halley's method on the logit, within a bracket. The unknown is
// s = log(u), with u = x + sqrt(x^2 + scale^2), in which a heavy tail's logit is a straight line.
// A root beyond `farthest` lies where its tail is a power of x, and follows from the point there.
#pragma once

#include "math/families/incomplete/kernel_root.hpp"
#include "math/families/noncentral/models.hpp"

namespace ndfn::math::noncentral {

using incomplete::exponential;
using incomplete::log_one_plus;

template <Lanes V>
struct Root {
  V x;      // NaN if it was not found
  V error;  // relative to sqrt(x^2 + scale^2), in units of the last place
};

// With a factor near enough to 1 that its logarithm and its products are in range.
template <Lanes V>
NDFN_LANE Scaled<V> tamed(const Scaled<V>& tail) {
  if constexpr (is_long<V>) {
    return tail;
  } else {
    const Mask<V> is_wild = !((tail.factor > 0x1p-64) & (tail.factor < 0x1p64));
    if (!any(is_wild & is_number(tail.factor))) return tail;
    const ReducedLog<V> reduced = reduce_log(tail.factor);
    const Extended<V> moved =
        product_of<Grade::full>(Extended<V>{constants::ln2_high, constants::ln2_low}, reduced.e);
    return {select_extended(is_wild, plus(tail.exponent, moved), tail.exponent),
            select(is_wild, select(is_positive_normal(tail.factor), reduced.f + 1.0, not_a_number),
                   tail.factor)};
  }
}

template <class Model, Lanes V>
NDFN_OUTLINED Root<V> root_of_tail(const double* table, Point<V> at, const V& p, const V& farthest,
                                   const Mask<V>& wanted) {
  constexpr int most_steps = is_long<V> ? 100 : 40;
  // The method is cubic.
  constexpr double last_size = is_long<V> ? 0x1p-22 : 0x1p-18;
  constexpr double least_step = is_long<V> ? 0x1p-62 : 0x1p-51;
  constexpr double longest_step = 256;
  const auto goal = incomplete::lane_goal<incomplete::Side::lower>(p);
  const V scale = Model::scale(at);
  const V square = scale * scale;
  const auto unknown_at = [&](V x) __attribute__((always_inline)) {
    const V size = abs(x) + sqrt(mul_add(x, x, square));
    return select(x < 0.0, square / size, size);
  };
  const Pair<V> limits{unknown_at(Model::least_x == 0 ? 1.0 / farthest : -farthest),
                       unknown_at(farthest)};
  Pair<V> bracket{0.0, infinity};
  V u = unknown_at(Model::guess(at, goal.deviate()));
  V previous = infinity;
  Root<V> root{not_a_number, 0.0};
  Mask<V> active = wanted;
  for (int count = 0; count < most_steps && any(active); ++count) {
    u = lesser_of(greater_of(u, limits.first), limits.second);
    at.x = 0.5 * (u - square / u);
    const V length = 0.5 * (u + square / u);  // dx / ds
    const Found<V> found = Model::solve(table, at, {-2000, -2000}, active);
    const Scaled<V> tail = tamed(found.tail);
    const V mass = tail.times(1.0);
    const V own_goal = select(found.is_upper, goal.upper(), goal.lower());
    const V other_goal = select(found.is_upper, goal.lower(), goal.upper());
    const V own_miss = tail.exponent.high + (logarithm(tail.factor / own_goal) + tail.exponent.low);
    const V other_miss = select(other_goal < 0.5, logarithm((1.0 - mass) / other_goal),
                                log_one_plus((own_goal - mass) / other_goal));
    const V miss = select(found.is_upper, other_miss - own_miss, own_miss - other_miss);
    const V rate = found.rate * length / (1.0 - mass);
    const V balance = select(found.is_upper, mul_sub(mass, 2.0, 1.0), neg_mul_add(mass, 2.0, 1.0));
    const V bend = mul_add(found.slope, length, at.x / length) - rate * balance;
    const V newton = -miss / rate;
    V step = newton / mul_add(0.5 * newton, bend, 1.0);
    // This is exact where the logit is an exponential.
    const Mask<V> is_far = abs(newton * bend) > 0.5;
    if (any(active & is_far))
      step = select(is_far, logarithm(at_least(mul_add(newton, bend, 1.0), 0x1p-5)) / bend, step);
    step = select(abs(newton) < infinity, step, newton);

    const V error = (6.0 + abs(tail.exponent.high)) / rate;
    const Mask<V> is_found = active & ((abs(newton) * (1.0 + abs(bend) + rate) < last_size) |
                                       (abs(newton) < least_step));
    root = {select(is_found, mul_add(step, mul_add(0.5 * step, at.x, length), at.x), root.x),
            select(is_found, error, root.error)};
    const Mask<V> is_beyond =
        active & (!is_found) &
        (((u == limits.first) & (miss > 0.0)) | ((u == limits.second) & (miss < 0.0)));
    if (any(is_beyond)) {
      const Mask<V> is_own = incomplete::agree<V>(found.is_upper, miss < 0.0);
      const Pair<V> powers = Model::powers(at);
      const V power = select(abs(at.x) < 1.0, powers.first, powers.second);
      const V distance = select(is_own, own_miss, other_miss) / power;
      const V growth =
          at_least(at_most(select((miss > 0.0) & (at.x > 0.0), -distance, distance), 8000), -8000);
      root = {
          select(is_beyond, incomplete::exp_times(Extended<V>{growth, 0.0}, at.x), root.x),
          select(is_beyond, select(abs(growth) > 2000.0, 0.0, error + abs(growth)), root.error)};
    }
    active = active & !(is_found | is_beyond | is_nan(miss));

    bracket = {select(miss < 0.0, u, bracket.first), select(miss < 0.0, bracket.second, u)};
    // Steps that do not shrink are lengthened, until there is a bracket to halve.
    const Mask<V> creeps = abs(step) > 0.5 * previous;
    const Mask<V> is_closed = (bracket.first > 0.0) & (bracket.second < infinity);
    if (count > 1) {
      step =
          select(creeps & !is_closed, copysign(greater_of(abs(step), 4.0 * previous), step), step);
    }
    previous = abs(step);
    const V next = u * exponential(at_least(at_most(step, longest_step), -longest_step));
    const Mask<V> halves = is_closed & ((count > 1 ? creeps : miss < -infinity) |
                                        !((next > bracket.first) & (next < bracket.second)));
    u = select(halves, sqrt(bracket.first) * sqrt(bracket.second), next);
    previous = select(halves, infinity, previous);
  }
  return root;
}

}  // namespace ndfn::math::noncentral
