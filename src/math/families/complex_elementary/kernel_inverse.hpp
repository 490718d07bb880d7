// The inverse trigonometric and hyperbolic functions, with a small error in each part. They work on
// z = x + iy in the first quadrant, and take their signs from the argument.
//
// With a = (|z + 1| + |z - 1|) / 2, asin z = asin(x / a) + i acosh(a) (DLMF 4.23.34). Both a - 1
// and a - x are sums of positive terms (Hull, Fairgrieve and Tang, 1997).
#pragma once

#include "math/families/complex_elementary/kernel_log.hpp"

namespace ndfn::math::complex_elementary {

struct CoversModerateParts {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) + abs(y) < 0x1p200) & ((abs(y) > 0x1p-200) | (y == 0.0)) & is_ordinary(x);
  }
};

// {sqrt(a^2 - x^2), acosh(a)}.
template <Lanes V>
NDFN_OUTLINED Pair<V> arcsine_terms(const V& x, const V& y) {
  const Twofold<V> y_squared = twofold_product(y, y);
  // |z - c| - |x - c|, for d = |x - c|.
  const auto excess = [&](Twofold<V> d) __attribute__((always_inline)) {
    const Twofold<V> sum = sqrt(d * d + y_squared) + d;
    return y_squared / select(sum.high == 0.0, Twofold<V>(1.0), sum);
  };
  const Twofold<V> zero(0.0);
  const Twofold<V> from_one = exact_sum(x, V(-1.0));
  const Twofold<V> beyond = select(x > 1.0, from_one, zero);
  const Twofold<V> within = select(x > 1.0, zero, -from_one);
  const Twofold<V> h = (excess(exact_sum(x, V(1.0))) + excess(beyond + within)).scaled(0.5);
  const Twofold<V> less_one = h + beyond;
  const Twofold<V> less_x = h + within;
  return {sqrt((less_x * (less_x + (x + x))).high),
          log_of_sum<Grade::full>(one_plus(less_one + sqrt(less_one * (less_one + V(2.0)))))};
}

struct Arcsine : CoversModerateParts {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const auto [adjacent, height] = arcsine_terms(abs(x), abs(y));
    return {polar_angle<Grade::full>(x, adjacent), copysign(height, y)};
  }
};

template <bool Hyperbolic>
struct Arccosine : CoversModerateParts {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const auto [opposite, height] = arcsine_terms(abs(x), abs(y));
    const V angle = polar_angle<Grade::full>(opposite, x);
    return Hyperbolic ? Complex<V>{height, copysign(angle, y)}
                      : Complex<V>{angle, copysign(height, -y)};
  }
};

// log(1 + 4 x / ((1 - x)^2 + y^2)) / 4 + i atan2(2 y, 1 - x^2 - y^2) / 2.
struct HyperbolicArctangent {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return CoversModerateParts::covers(x, y) & !((abs(x) == 1.0) & (y == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Twofold<V> d = exact_sum(V(1.0), -abs(x));
    const Twofold<V> t = Twofold<V>(4.0 * abs(x)) / (d * d + twofold_product(y, y));
    return {copysign(0.25 * log_of_sum<Grade::full>(one_plus(t)), x),
            0.5 * polar_angle<Grade::full>(y + y, -plus_squares(V(-1.0), x, y).high)};
  }
};

struct Asin : ByAnnexG<ComplexKernel<2, Arcsine>> {};
struct Acos : ByAnnexG<ComplexKernel<2, Arccosine<false>>> {};
struct Acosh : ByAnnexG<ComplexKernel<2, Arccosine<true>>> {};
struct Atanh : ByAnnexG<ComplexKernel<2, HyperbolicArctangent>> {};

}  // namespace ndfn::math::complex_elementary
