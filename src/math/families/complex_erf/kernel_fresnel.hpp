// The Fresnel integrals of z = x + iy.
//
//   |z| < 1    their power series (DLMF 7.6.4, 7.6.6)
//   beyond     C + iS = (1 + i) erf((1 - i) z sqrt(pi) / 2) / 2 (DLMF 7.5.8), and its mirror image
//
// S(iz) = -i S(z) and C(iz) = i C(z), so only |y| <= |x| is computed.
#pragma once

#include "math/families/complex_erf/kernel_erf.hpp"

namespace ndfn::math::complex_erf {

// pi a^2 / 2, less whole turns.
template <Lanes V>
NDFN_LANE Twofold<V> fresnel_phase(V a) {
  const Extended<V> turns = exact_product(a, 0.25 * a);
  return Twofold<V>(exact_sum(turns.high - rint(turns.high), turns.low - rint(turns.low))) *
         NDFN_CONSTANT(pi).scaled(2.0);
}

template <bool Sine>
struct FresnelSeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return norm(Complex<V>{x, y}) < 1.0;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Complex<V> z{x, y};
    const Complex<V> phase = z * z * (0.5 * pi_of<V>());
    const Complex<V> u = -(phase * phase);
    Complex<V> sum{1.0, 0.0};
    for (int m = Sine ? 25 : 24; m > 1; m -= 2)
      sum = mul_add(sum, u * ratio<V>(2 * m - 3, m * (m - 1) * (2 * m + 1)), V(1.0));
    return Sine ? z * (phase * sum * ratio<V>(1, 3)) : z * sum;
  }
};

template <bool Sine>
struct FresnelIntegral {
  static constexpr double scale =
      0.5 / (constants::inverse_root_pi_high * constants::root_half_high);

  template <Lanes V>
  static NDFN_LANE Complex<V> value(TableOf<V> table, Complex<V> z) {
    const Mask<V> is_steep = abs(z.im) > abs(z.re);
    const auto [x, y] = select(is_steep, over_i(z), z);
    const V root = 0.5 / NDFN_CONSTANT(inverse_root_pi).high;
    const Twofold<V> phase = fresnel_phase(x) - fresnel_phase(y);
    const Twofold<V> height = twofold_product(x, y) * NDFN_CONSTANT(pi);
    const Complex<V> factor{0.25, 0.25};
    const Complex<V> plus =
        erf_times(table, factor, Complex<V>{x + y, y - x} * root, {-height, phase});
    const Complex<V> minus =
        conj(erf_times(table, factor, Complex<V>{x - y, -y - x} * root, {height, phase}));
    Complex<V> value = Sine ? over_i(plus - minus) : plus + minus;
    // Beside the axis, the difference would lose the imaginary part.
    const Mask<V> is_beside = abs(x * y) < 0x1p-28;
    if (any(is_beside)) {
      const Complex<V> derivative = unit(phase);
      value.im = select(is_beside, y * (Sine ? derivative.im : derivative.re), value.im);
    }
    return select(is_steep, Sine ? over_i(value) : times_i(value), value);
  }
};

template <bool Sine>
struct Fresnel : ComplexKernel<2, FresnelSeries<Sine>, Within<FresnelIntegral<Sine>, true>,
                               Within<FresnelIntegral<Sine>, false>> {};

struct FresnelS : Fresnel<true> {};
struct FresnelC : Fresnel<false> {};

}  // namespace ndfn::math::complex_erf
