// The Voigt profile, which is the real part of
//
//   F(Z) = w(Z / (sigma sqrt(2))) / (sigma sqrt(2 pi)),   with Z = x + i gamma.
//
// Its derivatives follow from those of F in Z, since that in sigma is sigma F''. Far from the
// line's centre the series is in sigma^2 / Z^2, and so holds down to sigma = 0.
#pragma once

#include "math/families/complex_erf/kernel_faddeeva.hpp"

namespace ndfn::math::complex_erf {

template <Lanes V>
NDFN_LANE Mask<V> is_in_core(V x, V sigma, V gamma) {
  return norm(Complex<V>{x, gamma}) < (2 * far_radius * far_radius) * (sigma * sigma);
}

// The k-th derivative of F, times a factor that joins it before it can underflow.
template <Lanes V>
NDFN_OUTLINED Complex<V> voigt_function(TableOf<V> table, const V& x, const V& sigma,
                                        const V& gamma, int k, const V& multiplier = 1.0) {
  const Mask<V> near = is_in_core(x, sigma, gamma);
  const Mask<V> has_width = abs(x) < 64.0 * sigma;
  const V width = select(has_width, sigma, V(1.0));
  const TwofoldComplex<V> scaled{Twofold<V>(x) / width, Twofold<V>(gamma) / width};
  const Complex<V> z = leading(scaled) * NDFN_CONSTANT(root_half).high;
  const V rate = NDFN_CONSTANT(root_half).high / width;
  V factor = multiplier * rate * NDFN_CONSTANT(inverse_root_pi).high;
  for (int j = 0; j < k; ++j) factor = factor * rate;

  Complex<V> sum{0.0, 0.0};
  Complex<V> weight{select(has_width, far_weight(z.im), V(0.0)), 0.0};
  if (any(!near)) {
    sum = far_sum(Complex<V>{x, gamma}, sigma * sigma, k) *
          (multiplier * NDFN_CONSTANT(inverse_pi).high);
  }
  if (any(near)) {
    const FaddeevaTerms<V> terms = near_terms(table, z, k);
    sum = select(near, terms.s * factor, sum);
    weight = select(near, terms.p, weight);
  }
  const Mask<V> has_gaussian = rough_size(weight) > 0.0;
  if (k > 0) weight = weight * gaussian_derivative<V>(k, z, Complex<V>{1.0, 0.0});
  const TwofoldComplex<V> square = scaled * scaled;
  return sum + times_exp_where(has_gaussian, weight * factor,
                               {square.re.scaled(-0.5), square.im.scaled(-0.5)});
}

template <Lanes V>
NDFN_LANE Mask<V> has_ordinary_widths(V x, V sigma, V gamma) {
  const V size = abs(x) + sigma + gamma;
  return ((sigma > 0x1p-150) | (sigma == 0.0)) & ((gamma > 0x1p-300) | (gamma == 0.0)) &
         (size > 0x1p-150) & (size < 0x1p150);
}

template <bool Core>
struct Profile : UsesGaussians {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V sigma, V gamma) {
    const Mask<V> near = is_in_core(x, sigma, gamma);
    return has_ordinary_widths(x, sigma, gamma) & (Core ? near : !near);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x, V sigma, V gamma) {
    return voigt_function(table, x, sigma, abs(gamma), 0).re;
  }
};

struct Voigt : Kernel<3, Profile<false>, Profile<true>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V sigma, V gamma) {
    return Edges<V>()
        .at((abs(x) == infinity) | (sigma == infinity) | (gamma == infinity), 0.0)
        .at((x == 0.0) & (sigma == 0.0) & (gamma == 0.0), infinity)
        .undefined((sigma < 0.0) | (gamma < 0.0));
  }
};

// F^(k) times this power of sigma. With the power 2 it has the further term F^(k - 2), which makes
// it the derivative in sigma of the one with the power 1.
template <int Power>
struct ProfileOfOrder : UsesGaussians {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*k*/, V x, V sigma, V gamma) {
    return has_ordinary_widths(x, sigma, gamma) & ((abs(x) > 0x1p-300) | (x == 0.0));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(TableOf<V> table, V k, V x, V sigma, V gamma) {
    const int order = derivative_order(k);
    const V multiplier = Power == 0 ? V(1.0) : Power == 1 ? sigma : sigma * sigma;
    const Complex<V> term = voigt_function(table, x, sigma, abs(gamma), order, multiplier);
    if constexpr (Power < 2) return term;
    return term + voigt_function(table, x, sigma, abs(gamma), order < 2 ? 0 : order - 2);
  }
};

template <int Power>
struct ProfileDerivative : ComplexKernel<4, ProfileOfOrder<Power>> {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V /*k*/, V x, V sigma,
                                           V gamma) {
    const Edges<V> limits = edges_of<Voigt>(x, sigma, gamma);
    return found.at(limits.settled, 0.0 * limits.value, 0.0 * limits.value);
  }
};

struct VoigtDerivative : ProfileDerivative<0> {};
struct VoigtWidthDerivative : ProfileDerivative<1> {};
struct VoigtVarianceDerivative : ProfileDerivative<2> {};

}  // namespace ndfn::math::complex_erf
