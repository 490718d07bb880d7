// The arithmetic-geometric mean, by its definition. Each of the two means m carries its share
// p = a m_a / m and its bend q = -a^2 m_aa / m, which are sums of positive terms. The mean is
// homogeneous, so m_ab = -a m_aa / b.
#pragma once

#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elliptic {

enum class OfMean { value, in_a, in_a_twice, in_both };

// For positive a and b whose squares are normal numbers.
template <OfMean Wanted, Lanes V>
NDFN_LANE V mean_of_means(V a, V b, Mask<V> active) {
  // The last mean squares this.
  constexpr double close = sizeof(typename V::Number) > sizeof(double) ? 0x1p-32 : 0x1p-26;
  Pair<V> mean{a, b};
  Pair<V> share{1.0, 0.0};
  Pair<V> bend{0.0, 0.0};
  const auto advance = [&](Pair<V> & pair, V first, V second) __attribute__((always_inline)) {
    pair = {select(active, first, pair.first), select(active, second, pair.second)};
  };
  for (int step = 0; any(active); ++step) {
    const V sum = mean.first + mean.second;
    if constexpr (Wanted != OfMean::value) {
      const V gap = share.first - share.second;
      advance(bend, mul_add(mean.first, bend.first, mean.second * bend.second) / sum,
              mul_add(gap, 0.25 * gap, 0.5 * (bend.first + bend.second)));
      advance(share, mul_add(mean.first, share.first, mean.second * share.second) / sum,
              0.5 * (share.first + share.second));
    }
    advance(mean, 0.5 * sum, sqrt(mean.first * mean.second));
    if (Wanted == OfMean::value || step > 1)
      active = active & (abs(mean.first - mean.second) > mean.first * close);
  }
  const V m = 0.5 * (mean.first + mean.second);
  if constexpr (Wanted == OfMean::value) return m;
  if constexpr (Wanted == OfMean::in_a) return m * (0.5 * (share.first + share.second)) / a;
  const V over_a = m * (0.5 * (bend.first + bend.second)) / a;
  return Wanted == OfMean::in_both ? over_a / b : -over_a / a;
}

template <OfMean Wanted>
struct ModerateMean {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return (lesser_of(abs(a), abs(b)) > 0x1p-500) & (greater_of(abs(a), abs(b)) < 0x1p500) &
           (a * b > 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b) {
    const V size = mean_of_means<Wanted>(abs(a), abs(b), covers(a, b));
    return Wanted == OfMean::in_a ? size : negate_by(size, a);
  }
};

template <OfMean Wanted>
struct MeanKernel : Kernel<2, AtFullGrade<ModerateMean<Wanted>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    Edges<V> edges;
    if constexpr (Wanted == OfMean::value) {
      edges = edges.at((a == 0.0) | (b == 0.0), 0.0)
                  .at(abs(a) == infinity, a)
                  .at(abs(b) == infinity, b);
    }
    return edges.undefined(((a < 0.0) & (b > 0.0)) | ((a > 0.0) & (b < 0.0)) | is_nan(a * b));
  }
};

struct Agm : MeanKernel<OfMean::value> {};
struct AgmInA : MeanKernel<OfMean::in_a> {};
struct AgmInATwice : MeanKernel<OfMean::in_a_twice> {};
struct AgmInBoth : MeanKernel<OfMean::in_both> {};

}  // namespace ndfn::math::elliptic
