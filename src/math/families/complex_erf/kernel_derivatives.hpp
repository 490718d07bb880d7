// The integrands of the error functions and Fresnel's integrals. A formula would round z^2, and
// that error grows with it.
#pragma once

#include "math/families/complex_erf/kernel_fresnel.hpp"

namespace ndfn::math::complex_erf {

struct CoversSquares {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return abs(x) + abs(y) < 0x1p200;
  }
};

// e^(-z^2 / Divisor).
template <int Divisor>
struct ExpOfSquare : CoversSquares {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const TwofoldComplex<V> square = twofold_square(Complex<V>{x, y});
    return times_exp(Complex<V>{1.0, 0.0},
                     {square.re.scaled(-1.0 / Divisor), square.im.scaled(-1.0 / Divisor)});
  }
};

// The sine or cosine of pi z^2 / 2 = a + ib, from e^|b| / 2 and m = e^(-2 |b|) - 1.
template <bool Sine>
struct Chirp : CoversSquares {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const auto [c, s] = unit(fresnel_phase(x) - fresnel_phase(y));
    const Twofold<V> height = twofold_product(abs(x), abs(y)) * NDFN_CONSTANT(pi);
    const V m = real_expm1(-2.0 * height.high);
    const V odd = negate_by(-m, x * y);
    const Complex<V> factor =
        Sine ? Complex<V>{s * (2.0 + m), c * odd} : Complex<V>{c * (2.0 + m), -s * odd};
    return times_real_exp(factor * V(0.5), height);
  }
};

struct Gaussian : ComplexKernel<2, ExpOfSquare<1>> {};
struct NormalGaussian : ComplexKernel<2, ExpOfSquare<2>> {};
struct ChirpS : ComplexKernel<2, Chirp<true>> {};
struct ChirpC : ComplexKernel<2, Chirp<false>> {};

}  // namespace ndfn::math::complex_erf
