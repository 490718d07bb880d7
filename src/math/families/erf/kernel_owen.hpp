// Owen's T.
//
//   |h| min(|a|, 1) <= 4   the series and the reflection of owen_series.hpp
//   |a h| >= 8.5           ndtr(-|h|) / 2, from which it differs by under erfc(|a h| / sqrt(2))
//                          of itself. That is under 2^-55.
#pragma once

#include "math/families/erf/kernel_distribution.hpp"
#include "math/families/erf/owen_series.hpp"

namespace ndfn::math::erf {

// The limit on h keeps exp(-h^2 / 2) normal, and that on a keeps (a h)^2 finite.
struct ModerateOwen : UsesPieces<NormalTail> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V h, V a) {
    return (abs(h) * at_most(abs(a), 1) <= 4.0) & (abs(h) < 30.0) & (abs(a) < 0x1p500);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V signed_h, V signed_a) {
    const V h = abs(signed_h);
    const V a = abs(signed_a);
    const V ah = a * h;
    const Mask<V> is_reflected = a > 1.0;
    const V lesser = select(is_reflected, h, ah);
    const V greater = select(is_reflected, ah, h);

    // The same rounded w is in the series and the exponent, so that its error cancels.
    const V w = 0.5 * lesser * lesser;
    const Extended<V> square = exact_product(-0.5 * greater, greater);
    const Extended<V> exponent = ordered_sum(square.high, -w);
    constexpr int terms = 62;  // for w <= 8; see `scripts/lengths.py erf`
    const V series = scaled_owen(w, select(is_reflected, 1.0 / a, a), terms);
    const V direct = series * exp_of_any<G>(Extended<V>{exponent.high, exponent.low + square.low});

    // Q(h) is at least Q(4) here, and beyond the table Q(a h) is under 2^-61 of that.
    const V tail_at_ah = look_up<NormalTail, G>(table, at_most(ah, 9.99)).value;
    const V reflected = reflect_owen(direct, look_up<NormalTail, G>(table, h).value, tail_at_ah);
    return negate_by(select(is_reflected, reflected, direct), signed_a);
  }
};

// far_tail needs |h| >= 2 sqrt(2).
struct LargeOwen : FarErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V h, V a) {
    return (abs(h) >= 3.0) & (abs(a * h) >= 8.5);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V h, V a) {
    return copysign(V(0.5), a) * far_tail<NormalTail, G>(table, abs(h));
  }
};

struct OwensT : Kernel<2, AtFullGrade<ModerateOwen>, AtFullGrade<LargeOwen>> {};

}  // namespace ndfn::math::erf
