// Jacobi's functions by the descending Landen transformation (DLMF 22.7.1 to 22.7.3).
//
// The arithmetic-geometric mean of a_0 = 1 and b_0 = sqrt(1 - m) leads to a parameter of 0, where
// the functions are the sine and cosine of a phase: u times the mean. For m > 1, a_0 = sqrt(m) and
// b_0 = sqrt(m - 1) give them at u sqrt(m) and 1 / m.
#pragma once

#include "math/families/elliptic/kernel_angle.hpp"

namespace ndfn::math::elliptic {

// The means stop at this relative difference, which leaves a parameter under 2^-56.
inline constexpr double means_agree = 0x1p-27;
// Enough for |m| <= 2^140 (`scripts/lengths.py elliptic`).
inline constexpr int landen_steps = 10;

// The mean to about 2^-101. Once a and b agree, it is (a + b) / 2 - (a - b)^2 / (8 (a + b)).
template <Lanes V>
NDFN_OUTLINED Extended<V> extended_mean(V m, Mask<V> wanted) {
  const Extended<V> p = exact_sum(V(1.0), -m);
  Extended<V> a = root_of(Extended<V>{at_least(m, 1.0), 0.0});
  Extended<V> b = root_of(Extended<V>{abs(p.high), negate_by(p.low, p.high)});
  for (int i = 0;; ++i) {
    const Extended<V> sum = exact_sum(a.high, b.high);
    const Extended<V> mean{0.5 * sum.high, 0.5 * (sum.low + (a.low + b.low))};
    const Mask<V> apart = wanted & (abs(a.high - b.high) >= a.high * means_agree);
    if (i == landen_steps || !any(apart)) {
      const V difference = (a.high - b.high) + (a.low - b.low);
      return {mean.high, mean.low - difference * difference / (8.0 * sum.high)};
    }
    const Extended<V> product = product_of<Grade::full>(a, b.high);
    b = select_extended(apart,
                        root_of(Extended<V>{product.high, mul_add(a.high, b.low, product.low)}), b);
    a = select_extended(apart, mean, a);
  }
}

// With t_i = a_i cn_i / sn_i at the parameter of step i, the way back from step i + 1 is
//
//   t_i = t_(i+1) dn_(i+1),   dn_i = (t_(i+1)^2 + a_(i+1) b_i) / (t_(i+1)^2 + a_(i+1) a_i)
//
// Where b_i > a_i / 2, dn_i is taken as 1 plus a quotient, which rounds less. Where a_i = b_i the
// step changes nothing, so a lane that needs fewer steps can take the others too.
template <Lanes V>
struct LandenStep {
  V by_square = 0.0;  // 1, or 0 where the quotient is dn - 1
  V numerator = 0.0;
  V denominator = 0.0;

  NDFN_LANE LandenStep() {}  // NOLINT(modernize-use-equals-default): nvcc needs it on both sides.
  NDFN_LANE LandenStep(V a, V b, V mean)
      : by_square(select(b + b > a, V(0.0), V(1.0))),
        numerator(mean * select(b + b > a, b - a, b)),
        denominator(mean * a) {}

  NDFN_LANE V dn(V t) const {
    return (1.0 - by_square) + mul_add(by_square * t, t, numerator) / mul_add(t, t, denominator);
  }
};

// Whether the phase is one double, right to 2^-51, or two.
enum class Phase { plain, extended };

template <Lanes V>
struct JacobiFunctions {
  V sn;
  V cn;
  V dn;
  V half_turns;  // of the amplitude
};

// The functions at a parameter of at most 1, in the wanted lanes. They are NaN where the phase is
// nearer to a right angle than `least_distance` times itself.
template <Lanes V>
NDFN_OUTLINED JacobiFunctions<V> by_landen(V u, V m, Mask<V> wanted, Phase phase,
                                           double least_distance) {
  LandenStep<V> steps[landen_steps];
  const V a0 = sqrt(at_least(m, 1.0));
  V a = a0;
  V b = sqrt(abs(1.0 - m));
  int count = 0;
  for (bool goes_on = true; goes_on && count < landen_steps; ++count) {
    const V mean = 0.5 * (a + b);
    steps[count] = LandenStep<V>(a, b, mean);
    const Mask<V> apart = wanted & (abs(a - b) >= a * means_agree);
    goes_on = any(apart);
    if (goes_on) b = select(apart, sqrt(a * b), mean);
    a = mean;
  }

  const Extended<V> mean = phase == Phase::plain ? Extended<V>{a, 0.0} : extended_mean(m, wanted);
  const auto [half_turns, sine, cosine] =
      turned_by(product_of<Grade::full>(mean, u), least_distance);
  V t = a * cosine / sine;
  V dn = 1.0;
  while (count-- > 0) {
    const V next = steps[count].dn(t);
    t = t * dn;
    dn = next;
  }
  const V inverse = copysign(1.0 / sqrt(mul_add(t, t, a0 * a0)), sine);
  return {a0 * inverse, t * inverse, dn, half_turns};
}

}  // namespace ndfn::math::elliptic
