// How each distribution maps its arguments to a mixture, and what it finds there.
//
//   chi-square   the gamma distributions of the shapes df / 2 + j at x / 2, with the mean nc / 2
//   Marcum       the same, with m, b^2 / 2 and a^2 / 2
//   F            the beta distributions of dfn / 2 + j and dfd / 2, at the odds dfn f / dfd
//
// student.hpp has Student's.
#pragma once

#include "math/families/incomplete/guess.hpp"
#include "math/families/noncentral/kernel_list.hpp"
#include "math/families/noncentral/mixture.hpp"

namespace ndfn::math::noncentral {

// The arguments of any of them. Only the F distribution has a second number of degrees of freedom.
template <Lanes V>
struct Point {
  V df;
  V second_df;
  V nc;
  V x;
};

// One tail, which is at most 0.9 unless it alone is wanted, and the derivatives of the lower one.
template <Lanes V>
struct Found {
  Scaled<V> tail;
  Mask<V> is_upper;
  V rate;   // the density over that tail
  V slope;  // the density's derivative over the density
  V shift;  // the rate at which the distribution moves up with the noncentrality, at this point
};

template <Lanes V>
NDFN_OUTLINED void replace_found(const Mask<V>& where, const Found<V>& by, Found<V>& found) {
  found = {{select_extended(where, by.tail.exponent, found.tail.exponent),
            select(where, by.tail.factor, found.tail.factor)},
           (where & by.is_upper) | ((!where) & found.is_upper),
           select(where, by.rate, found.rate),
           select(where, by.slope, found.slope),
           select(where, by.shift, found.shift)};
}

// The exponents under which the lower and the upper tail no longer count.
using Floors = Pair<double>;

// `on_side(is_upper, active)` is tried on the side of the mean, which is the smaller unless the
// distribution is very skewed. `is_enough` says where that side alone is wanted.
template <Lanes V, class OnSide>
NDFN_LANE Found<V> on_smaller_side(Mask<V> is_upper, Mask<V> is_enough, Mask<V> active,
                                   OnSide on_side) {
  Found<V> found = on_side(is_upper, active);
  const Mask<V> is_large = active & (!is_enough) & (found.tail.times(1.0) > 0.9);
  if (any(is_large)) replace_found(is_large, on_side(!is_upper, is_large), found);
  return found;
}

// `mean_rate` is the derivative of the mean in the noncentrality.
template <Lanes V>
NDFN_OUTLINED Found<V> found_in(const Mixture<V>& mixture, const V& x, const V& mean_rate,
                                Floors floors, const Mask<V>& wanted) {
  const Mask<V> is_over = mixture.is_over_mean();
  const V fall = select(is_over, V(floors.second - floors.first), V(floors.first - floors.second));
  return on_smaller_side<V>(
      is_over, fall < 0.0,
      wanted, [&](Mask<V> is_upper, Mask<V> active) __attribute__((always_inline)) {
        const Sums<V> sums =
            mixed(mixture, is_upper, select(is_upper, V(floors.second), V(floors.first)), active);
        const V length = x * mixture.unit;
        return Found<V>{{sums.exponent, sums.tail},
                        is_upper,
                        sums.density / sums.tail / length,
                        sums.curve / sums.density / length,
                        sums.in_mean / sums.density * mean_rate * length};
      });
}

// The sizes that the lanes' methods take.
template <Lanes V>
NDFN_LANE Mask<V> is_ordinary_freedom(V df) {
  return (df > 0x1p-58) & (df < 0x1p39);
}

inline constexpr double farthest_lane = 0x1p300;

// What the distributions on x >= 0 share.
struct OnHalfLine {
  static constexpr std::size_t arity = 3;
  static constexpr double least_x = 0;
  static constexpr int groups = 3;

  template <Lanes V>
  static NDFN_LANE V group_of_mean(V mean) {
    return select(mean < 64.0, V(0.0), select(mean < most_recurred_peak, V(1.0), V(2.0)));
  }

  template <Lanes V>
  static NDFN_LANE V group(const Point<V>& at) {
    return group_of_mean(0.5 * at.nc);
  }

  // Of x in the lower tail at small x, and of 1 / x in the upper one at large x.
  template <Lanes V>
  static NDFN_LANE Pair<V> powers(const Point<V>& at) {
    return {0.5 * at.df, 0.5 * at.second_df};
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(const Point<V>& at) {
    return is_ordinary_freedom(at.df) & is_ordinary_freedom(at.second_df) & (at.nc >= 0.0) &
           (at.nc < 0x1p100);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary_x(V x) {
    return (x >= 1 / farthest_lane) & (x <= farthest_lane);
  }

  // Of the lower tail.
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(const Point<V>& at, Mask<V> is_far_right) {
    return Edges<V>()
        .at((at.x == 0.0) | is_far_right, 0.0)
        .at(at.x == infinity, 1.0)
        .undefined((at.df <= 0.0) | (at.second_df <= 0.0) | (at.nc < 0.0) | (at.x < 0.0) |
                   (is_far_right & (at.x == infinity)));
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(const Point<V>& at) {
    return edges(at, (at.df == infinity) | (at.nc == infinity));
  }

  // A quantile is sought in log(x + sqrt(x^2 + scale^2)).
  template <Lanes V>
  static NDFN_LANE V scale(const Point<V>& /*at*/) {
    return 0.0;
  }

  // The quantile over the mean of the numerator, at a normal deviate. It is Patnaik's approximation
  // by a central distribution, and Paulson's to that.
  template <Lanes V>
  static NDFN_LANE V guessed_ratio(const Point<V>& at, V inverse_b, V z) {
    const V total = at.df + at.nc;
    const V ratio =
        incomplete::paulson_ratio(2.0 * (total + at.nc) / (total * total), inverse_b, z);
    return select(ratio > 0.0, ratio, select(z > 0.0, V(4.0), V(0.0625)));
  }
};

struct ChiSquare : OnHalfLine {
  template <Lanes V>
  static NDFN_LANE Point<V> point(V x, V df, V nc) {
    return {df, 1.0, nc, x};
  }

  template <Lanes V>
  static NDFN_LANE Found<V> solve(const double* table, const Point<V>& at, Floors floors,
                                  Mask<V> active) {
    return found_in<V>({{table, false, 0.5 * at.df, 1.0, {0.5 * at.x, 0.0}}, {0.5 * at.nc, 0.0}, 1},
                       at.x, 0.5, floors, active);
  }

  template <Lanes V>
  static NDFN_LANE V guess(const Point<V>& at, V z) {
    return (at.df + at.nc) * guessed_ratio(at, V(0.0), z);
  }
};

struct Marcum : OnHalfLine {
  template <Lanes V>
  static NDFN_LANE Point<V> point(V m, V a, V b) {
    return {2.0 * m, 1.0, a, b};
  }

  template <Lanes V>
  static NDFN_LANE Pair<V> powers(const Point<V>& at) {
    return {at.df, 1.0};
  }

  template <Lanes V>
  static NDFN_LANE V group(const Point<V>& at) {
    return group_of_mean(0.5 * at.nc * at.nc);
  }

  template <Lanes V>
  static NDFN_LANE Found<V> solve(const double* table, const Point<V>& at, Floors floors,
                                  Mask<V> active) {
    const Central<V> law{table, false, 0.5 * at.df, 1.0, exact_product(0.5 * at.x, at.x)};
    return found_in<V>({law, exact_product(0.5 * at.nc, at.nc), 0.5}, at.x, at.nc, floors, active);
  }
};

struct Fisher : OnHalfLine {
  static constexpr std::size_t arity = 4;

  template <Lanes V>
  static NDFN_LANE Point<V> point(V dfn, V dfd, V nc, V f) {
    return {dfn, dfd, nc, f};
  }

  template <Lanes V>
  static NDFN_LANE Edges<V> edges(const Point<V>& at) {
    return OnHalfLine::edges(at, at.nc == infinity)
        .undefined((at.df == infinity) & (at.nc == infinity));
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> is_ordinary(const Point<V>& at) {
    const V finite = lesser_of(at.df, at.second_df);
    return OnHalfLine::is_ordinary<V>({select(at.df == infinity, finite, at.df),
                                       select(at.second_df == infinity, finite, at.second_df),
                                       at.nc, at.x});
  }

  // At an infinite dfd, dfn f is noncentral chi-square. At an infinite dfn, dfd / f is central.
  template <Lanes V>
  static NDFN_OUTLINED Found<V> solve(const double* table, const Point<V>& at, Floors floors,
                                      const Mask<V>& active) {
    const Mask<V> is_direct = active & (at.second_df == infinity);
    const Mask<V> is_inverse = active & (at.df == infinity);
    Central<V> law{table, true, 0.5 * at.df, 0.5 * at.second_df, exact_product(0.5 * at.df, at.x)};
    const Extended<V> mean{0.5 * at.nc, 0.0};
    Found<V> found =
        found_in<V>({law, mean, 1}, at.x, 0.5, floors, active & !(is_direct | is_inverse));
    law.is_beta = false;
    if (any(is_direct))
      replace_found(is_direct, found_in<V>({law, mean, 1}, at.x, 0.5, floors, is_direct), found);
    if (!any(is_inverse)) return found;
    law.a = law.b;
    law.place = quotient_of<Grade::full>(Extended<V>{law.b, 0.0}, Extended<V>{at.x, 0.0});
    const auto [tail, is_upper, rate, slope, shift] =
        found_in<V>({law, {0.0, 0.0}, 1}, at.x, 0.0, {floors.second, floors.first}, is_inverse);
    replace_found(is_inverse, {tail, !is_upper, rate, -slope - 2.0 / at.x, shift}, found);
    return found;
  }

  template <Lanes V>
  static NDFN_LANE V guess(const Point<V>& at, V z) {
    return (1.0 + at.nc / at.df) * guessed_ratio(at, 2.0 / at.second_df, z);
  }
};

}  // namespace ndfn::math::noncentral
