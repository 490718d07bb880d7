// rel_entr and kl_div, and their derivatives in x. No quotient x / y is formed, as its rounding
// would swamp a result near x = y. With w = 2^e y within a factor of 1.502 of x, d = x - w is
// exact, and with s = d / (x + w) and z = s^2 (DLMF 4.6.4),
//
//   log(x / y)            = e log(2) + 2 s + s z p(z)
//   x log(x / y) - x + y  = (x e log(2) + y - w) + s (d + x z p(z))
//
// in which the first bracket vanishes near x = y.
#pragma once

#include <cstdint>

#include "math/core/log.hpp"
#include "math/families/information/coefficients.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::information {

template <Lanes V>
struct ReducedRatio {
  V e;
  V w;
  typename V::Bits scaling;  // what multiplies an encoding by 2^e
};

template <Lanes V>
NDFN_LANE ReducedRatio<V> reduce_ratio(V x, V y) {
  // An encoding is nearly a binary logarithm. The offset keeps their difference positive.
  constexpr std::uint64_t offset = std::uint64_t{2048} << 52;
  const auto field = (bits_of(x) - bits_of(y) + (offset + (std::uint64_t{1} << 51))) >> 52;
  const auto scaling = (field << 52) - offset;
  return {exponent_of_field<V>(field) - (2048.0 - 1023), V::from_bits(bits_of(y) + scaling),
          scaling};
}

// e log(2) + 2 s + s z p(z).
template <Lanes V>
NDFN_LANE V log_of_ratio(V e, V s, V zp) {
  return mul_add(e, constants::ln2_high, mul_add(s, 2.0, mul_add(s, zp, e * constants::ln2_low)));
}

enum class OfRatio { log, rel_entr, kl_div, rel_entr_derivative };

template <OfRatio F>
struct PositiveRatio {
  // The bounds keep w normal and x + w finite.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (x >= 0x1p-1021) & (x < 0x1p1022) & is_positive_normal(y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    // At x = 0, w would be subnormal, which is slow.
    const auto [e, w, scaling] = reduce_ratio(select(x == 0.0, y, x), y);
    const V d = x - w;
    const V s = d / (x + w);
    constexpr Grade grade =
        F == OfRatio::rel_entr_derivative ? Grade::full : G;  // as it crosses zero
    const V zp = s * s * polynomial<grade, fits::log_ratio_series>(s * s);
    if constexpr (F == OfRatio::kl_div) {
      const V coarse = -residual(x, e * constants::ln2_high, w - y);
      return decline_infinite(coarse + mul_add(s, mul_add(x, zp, d), x * (e * constants::ln2_low)));
    }
    const V logarithm = log_of_ratio(e, s, zp);
    if constexpr (F == OfRatio::rel_entr_derivative) {
      // The sum cancels beside x / y = exp(-1). Above 2^-10, an error of 2^-52 in the logarithm is
      // under 2^-42 of it, and so within a derivative's bound of 1e-12.
      const V derivative = logarithm + 1.0;
      return select(abs(derivative) > 0x1p-10, derivative, V(not_a_number));
    }
    return F == OfRatio::log ? logarithm : x * logarithm;
  }
};

template <OfRatio F>
struct Divergence : Kernel<2, PositiveRatio<F>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    constexpr bool is_kl = F == OfRatio::kl_div;
    return Edges<V>()
        .at(y == infinity, is_kl ? infinity : -infinity)
        .at((x <= 0.0) | (y <= 0.0) | (x == infinity), infinity)
        .at((x == 0.0) & (y >= 0.0), is_kl ? y : V(0.0))
        .undefined((x == infinity) & (y == infinity));
  }
};

template <OfRatio F>
struct DivergenceDerivative : Kernel<2, PositiveRatio<F>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    const Mask<V> falls = (x == 0.0) | (y == infinity);
    const Mask<V> rises = (y == 0.0) | (x == infinity);
    return Edges<V>()
        .at(falls, -infinity)
        .at(rises, infinity)
        .undefined((falls & rises) | (x < 0.0) | (y < 0.0));
  }
};

struct RelEntr : Divergence<OfRatio::rel_entr> {};
struct KlDiv : Divergence<OfRatio::kl_div> {};
struct RelEntrDerivative : DivergenceDerivative<OfRatio::rel_entr_derivative> {};
struct LogRatio : DivergenceDerivative<OfRatio::log> {};

}  // namespace ndfn::math::information
