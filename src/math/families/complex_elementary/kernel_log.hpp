// log z and log(1 + z), with a small error in each part. The real part is half of log(1 + t), where
// t = |z|^2 - 1 is summed exactly, since it cancels along a circle.
#pragma once

#include "math/families/complex_elementary/kernel_arithmetic.hpp"

namespace ndfn::math::complex_elementary {

// c + x^2 + y^2, with a small relative error. Each sum but the last is exact.
template <Lanes V>
NDFN_LANE Twofold<V> plus_squares(V c, V x, V y) {
  const Extended<V> first = exact_product(x, x);
  const Extended<V> second = exact_product(y, y);
  const Extended<V> highs = exact_sum(first.high, second.high);
  const Extended<V> lows = exact_sum(first.low, second.low);
  const Extended<V> with_c = exact_sum(highs.high, c);
  const Extended<V> with_error = exact_sum(with_c.high, highs.low);
  const Extended<V> all = exact_sum(with_error.high, lows.high);
  return exact_sum(all.high, (all.low + with_error.low) + (with_c.low + lows.low));
}

template <Lanes V>
NDFN_LANE Extended<V> one_plus(Twofold<V> t) {
  const Extended<V> sum = exact_sum(V(1.0), t.high);
  return {sum.high, sum.low + t.low};
}

// log|x + iy| + i atan2(y, x). `t` is |x + iy|^2 - 1, and is used unless it is near -1.
template <Lanes V>
NDFN_LANE Complex<V> log_with_excess(V x, V y, Twofold<V> t) {
  const V size = larger_part(x, y);
  const V exponent = select(size > 0x1p400, V(600.0), select(size < 0x1p-400, V(-600.0), V(0.0)));
  const Complex<V> z = Complex<V>{x, y} * power_of_two(exponent_shift - exponent);
  const Extended<V> squared = (twofold_product(z.re, z.re) + twofold_product(z.im, z.im)).parts();
  const V log = log_of_sum<Grade::full>(
      select_extended((t.high > -0.5) & (exponent == 0.0), one_plus(t), squared));
  return {mul_add(exponent, constants::ln2_high, mul_add(exponent, constants::ln2_low, 0.5 * log)),
          polar_angle<Grade::full>(y, x)};
}

struct Logarithm {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_scalable(x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    return log_with_excess(x, y, plus_squares(V(-1.0), x, y));
  }
};

// 1 + x is exact where its rounding would show.
struct LogarithmOfOnePlus {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return is_scalable(1.0 + x, y) & is_ordinary(x);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    return log_with_excess(1.0 + x, y, plus_squares(x + x, x, y));
  }
};

struct Log : ComplexKernel<2, Logarithm> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V x, V y) {
    const V angle = select(is_negative(x), V(constants::pi_high), V(0.0));
    return found.unless(is_infinite(x, y))
        .at(abs(x) + abs(y) == 0.0, -infinity, copysign(angle, y));
  }
};

struct Log1p : ByAnnexG<ComplexKernel<2, LogarithmOfOnePlus>> {};

}  // namespace ndfn::math::complex_elementary
