// The sum over j of Poisson's weights times a tail of the central distribution with the shape a +
// j. Its terms are positive, and peak at a j that a quadratic gives.
//
//   Chernoff's bound is under a floor   that bound, as a rough value
//   the peak is under 400               recurrences from j = 0
//   beyond                              the trapezoidal rule in j, outwards from the peak
//
// With d_j the difference between two neighbouring tails, an upper tail is the one before it plus
// d_j. A lower one would cancel that way, so its sum is turned into that of d_j times the sum of
// the weights up to j. The same terms give the density and the other derivatives.
#pragma once

#include "math/families/noncentral/central.hpp"
#include "math/families/summation/kernel_peak.hpp"

namespace ndfn::math::noncentral {

using incomplete::logarithm;
using summation::negligible_share;

template <Lanes V>
inline constexpr bool is_long = sizeof(typename V::Number) > sizeof(double);

template <Lanes V>
struct Mixture {
  Central<V> law;
  Extended<V> mean;
  // The variable goes as place^unit.
  double unit;
  // The weights are mean^(j + offset) e^-mean / Gamma(j + offset + 1), and the first has this
  // factor.
  double offset = 0;
  V first_weight = 1.0;

  // The jth term's density in the variable changes with the place as its power first_slope + y j.
  [[nodiscard]] NDFN_LANE V first_slope() const {
    const V direct = law.y() * (((law.a - unit) - law.place.high) - law.place.low) - law.x() * unit;
    return select(law.a < 2.0, direct, law.lambda(0.0) - unit);
  }

  // d_(j + 1) / d_j is (first_rise + x j) / (a + j + 1).
  [[nodiscard]] NDFN_LANE V first_rise() const {
    return mul_add(law.x(), law.a, law.y() * law.place.high);
  }

  [[nodiscard]] NDFN_LANE V density_peak() const {
    const V linear = neg_mul_add(mean.high, law.x(), law.a);
    const V product = mean.high * first_rise();
    const V root = sqrt(mul_add(linear, linear, 4.0 * product));
    return select(linear > 0.0, 2.0 * product / (root + linear), 0.5 * (root - linear));
  }

  [[nodiscard]] NDFN_LANE V peak(Mask<V> is_upper) const {
    return select(is_upper, greater_of(density_peak(), mean.high),
                  lesser_of(density_peak(), mean.high));
  }

  [[nodiscard]] NDFN_LANE Mask<V> is_over_mean() const { return law.lambda(mean.high) < 0.0; }
};

// Each is times e^exponent.
template <Lanes V>
struct Sums {
  Extended<V> exponent;
  V tail;
  V density;  // in the logarithm of the place
  V curve;    // the density's terms times their slopes
  V in_mean;  // the rate at which the lower tail falls with the mean

  [[nodiscard]] NDFN_LANE Sums times(V factor) const {
    return {exponent, tail * factor, density * factor, curve * factor, in_mean * factor};
  }
};

template <Lanes V>
NDFN_OUTLINED void replace_sums(const Mask<V>& where, const Sums<V>& by, Sums<V>& sums) {
  sums = {select_extended(where, by.exponent, sums.exponent), select(where, by.tail, sums.tail),
          select(where, by.density, sums.density), select(where, by.curve, sums.curve),
          select(where, by.in_mean, sums.in_mean)};
}

// The tail on the wanted side, over the density.
template <Lanes V>
NDFN_OUTLINED V ratio_on(const LaneTail<V>& tail, const Mask<V>& is_upper, const Mask<V>& active) {
  const Mask<V> is_own = incomplete::agree<V>(tail.is_upper, is_upper);
  if (!any(active & !is_own)) return tail.ratio;
  const V density = tail.density.times(1.0);
  return select(is_own, tail.ratio, neg_mul_add(density, tail.ratio, 1.0) / density);
}

inline constexpr double most_recurred_peak = 400;

template <Lanes V>
NDFN_OUTLINED Sums<V> by_recurrence(const Mixture<V>& of, const Mask<V>& is_upper,
                                    const Mask<V>& wanted) {
  constexpr int stride = 4;
  constexpr int most_terms = 800;
  constexpr double negligible = negligible_share<V>;
  constexpr double large = 0x1p200;
  const Central<V>& law = of.law;
  const V x = law.x();
  const V y = law.y();
  const V rise = of.first_rise();
  const V slope = of.first_slope();
  const V peak = of.peak(is_upper);
  const Scaled<V> first = density_of(law);
  Sums<V> sums{less(first.exponent, of.mean), 0.0, 0.0, 0.0, 0.0};
  // The weight times d_j, the sum's term, and a bound on a lower tail's term over its greatest.
  V step = select(wanted, 1.0 / law.a, 0.0);
  V term = step;
  V bound = 1.0;
  if (any(wanted & is_upper)) {
    term = select(
        wanted & is_upper,
        ratio_on(tail_of(law, law.a, V(0.0), wanted & is_upper), is_upper, wanted & is_upper),
        term);
  }
  V last_term = 0.0;
  V last_j = 0.0;
  V doublings = 0.0;
  Mask<V> active = wanted;
  for (int done = 0; done < most_terms && any(active);) {
    for (int i = 0; i < stride; ++i) {
      const double j = done++;
      const V density = step * (law.a + j);
      sums.tail = sums.tail + term;
      sums.density = sums.density + density;
      sums.curve = mul_add(density, mul_add(y, j, slope), sums.curve);
      sums.in_mean = sums.in_mean + step;
      const V growth = mul_add(x, j, rise) / (law.a + (j + 1));
      const V weight = of.mean.high * (typename V::Number{1} / (j + of.offset + 1));
      const V carried = select(is_upper, (term + step) * weight, term * growth);
      step = step * (growth * weight);
      term = select(is_upper, carried, carried + step);
      bound = at_most(bound * weight * at_most(greater_of(growth, x), 1), 1);
    }
    const double j = done;
    const Mask<V> ends = active & (peak < j) & (step * (law.a + j) <= sums.density * negligible) &
                         (select(is_upper, term, bound * sums.tail) <= sums.tail * negligible);
    last_term = select(ends, term, last_term);
    last_j = select(ends, j, last_j);
    active = active & (!ends) & (sums.tail < infinity);
    const Mask<V> is_large = active & (sums.tail > large);
    const V scale = select(is_large, V(1 / large), V(1.0));
    term = select(active, term * scale, 0.0);
    step = select(active, step * scale, 0.0);
    if (any(is_large)) {
      sums = sums.times(scale);
      doublings = select(is_large, doublings + 200.0, doublings);
    }
  }
  // The terms of a lower tail that are left add up to the next one times its own tail.
  const Mask<V> has_rest = wanted & (!is_upper) & (last_j > 0.0) & (last_term > 0.0);
  if (any(has_rest)) {
    const V shape = law.a + last_j;
    const V rest =
        last_term * shape * ratio_on(tail_of(law, shape, last_j, has_rest), is_upper, has_rest);
    sums.tail = select(has_rest, sums.tail + rest, sums.tail);
  }
  sums.tail = select(last_j > 0.0, sums.tail, not_a_number);
  sums.exponent = plus(
      sums.exponent,
      product_of<Grade::full>(Extended<V>{constants::ln2_high, constants::ln2_low}, doublings));
  return sums.times(first.factor * of.first_weight);
}

// The terms are like a normal density with a variance of at least half the peak.
template <Lanes V>
NDFN_OUTLINED Sums<V> by_strides(const Mixture<V>& of, const Mask<V>& is_upper,
                                 const Mask<V>& wanted) {
  constexpr int most_nodes = 64;
  constexpr double negligible = negligible_share<V>;
  const Central<V>& law = of.law;
  const V peak = rint(of.peak(is_upper));
  const V stride = floor(sqrt(peak) * (is_long<V> ? 0.45 : 0.5));
  // The shapes are whole, so that they are exact.
  const V fraction = law.a - rint(law.a);
  Sums<V> sums{{0.0, 0.0}, 0.0, 0.0, 0.0, 0.0};
  for (int direction = 1; direction >= -1; direction -= 2) {
    Mask<V> active = wanted;
    for (int k = direction > 0 ? 0 : 1; k < most_nodes && any(active); ++k) {
      const V whole = mul_add(stride, static_cast<double>(direction * k), peak);
      const V shape = rint(law.a) + whole;
      const Extended<V> index = exact_sum(whole, of.offset - fraction);
      const Scaled<V> weight = gamma_density(law.table, index, of.mean);
      const LaneTail<V> tail = tail_of(law, shape, whole - fraction, active);
      const Extended<V> exponent = plus(weight.exponent, tail.density.exponent);
      if (k == 0) sums.exponent = exponent;
      const V density = Scaled<V>{less(exponent, sums.exponent), weight.factor}.times(
          tail.density.factor / index.high);
      const V term = density * ratio_on(tail, is_upper, active);
      const V slope =
          law.y() * (((law.a - law.place.high) + whole) - (fraction + law.place.low)) - of.unit;
      replace_sums(active,
                   {sums.exponent, sums.tail + term, sums.density + density,
                    mul_add(density, slope, sums.curve), sums.in_mean + density / shape},
                   sums);
      active = active & ((term > sums.tail * negligible) | (density > sums.density * negligible));
    }
    sums.tail = select(active, not_a_number, sums.tail);
  }
  return sums.times(stride);
}

// A tail under e^floor is given only roughly. The result is NaN where the peak is too far out.
template <Lanes V>
NDFN_OUTLINED Sums<V> mixed(const Mixture<V>& of, const Mask<V>& is_upper, const V& floor,
                            const Mask<V>& wanted) {
  const Central<V>& law = of.law;
  // At the density's peak, each of the exponent's parts c log(1 + d / c) - d is under
  // -d^2 / (2 max(c, c + d)). The last term allows for the rounding of that peak.
  const V j = of.density_peak();
  const V lambda = law.lambda(j);
  const V shape = law.a + j;
  V squares = lambda * (lambda / (shape - at_most(lambda, 0))) +
              (j - of.mean.high) * ((j - of.mean.high) / at_least(greater_of(j, of.mean.high), 1));
  if (law.is_beta) {
    // That part itself is taken in a heavy upper tail, where b + lambda is (shape + b) y.
    const V heavy = -2.0 * mul_sub(law.b, logarithm((shape + law.b) * law.y() / law.b), lambda);
    squares = squares + select(lambda < -0.5 * law.b, heavy,
                               lambda * (lambda / (law.b + at_least(lambda, 0))));
  }
  const V bound = mul_add(j, is_long<V> ? 0x1p-110 : 0x1p-90, -0.499 * squares);
  const Mask<V> is_faint = wanted & (bound < floor) & incomplete::agree<V>(is_upper, lambda < 0.0);
  Sums<V> sums{{bound, 0.0},
               select(is_faint, V(1.0), not_a_number),
               abs(lambda),
               abs(lambda) * lambda,
               abs(lambda) / shape};
  const V peak = of.peak(is_upper);
  const Mask<V> is_near = wanted & (!is_faint) & (peak <= most_recurred_peak);
  const Mask<V> is_far =
      wanted & (!is_faint) & (peak > most_recurred_peak) & (peak < (is_long<V> ? 0x1p62 : 0x1p38));
  if (any(is_near)) replace_sums(is_near, by_recurrence(of, is_upper, is_near), sums);
  if (any(is_far)) replace_sums(is_far, by_strides(of, is_upper, is_far), sums);
  return sums;
}

}  // namespace ndfn::math::noncentral
