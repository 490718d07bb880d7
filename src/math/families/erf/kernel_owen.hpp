// Owen's T.
//
//   |a h| < 8.5 or |h| < 3   the series and the reflection of owen_series.hpp
//   otherwise                ndtr(-|h|) / 2, from which it differs by under erfc(|a h| / sqrt(2))
//                            of itself. That is under 2^-55. From |h| = 39 on, both are 0.
#pragma once

#include "math/families/erf/kernel_distribution.hpp"
#include "math/families/erf/owen_series.hpp"
#include "math/families/gamma/kernel_range.hpp"

namespace ndfn::math::erf {

// An a over 2^100 is as good as infinite.
struct ModerateOwen : UsesPieces<NormalTail> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V h, V a) {
    return ((abs(a * h) < 8.5) | (abs(h) < 3.0)) & (abs(h) < 39.0) & is_number(a);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V signed_h, V signed_a) {
    const V h = abs(signed_h);
    const V a = at_most(abs(signed_a), 0x1p100);
    const V ah = a * h;
    const Mask<V> is_reflected = a > 1.0;
    const V lesser = select(is_reflected, h, ah);
    const V greater = select(is_reflected, ah, h);

    // Q(h) is at least Q(3) where a h is beyond the table. There Q(a h) is under 2^-66 of that, and
    // the series smaller still.
    const Mask<V> is_summed = covers(h, a) & (ah < 9.99);

    // The same rounded w is in the series and the exponent, so that its error cancels.
    const V w = select(is_summed, 0.5 * lesser * lesser, V(0.0));
    const Extended<V> square = exact_product(-0.5 * greater, select(is_summed, greater, V(0.0)));
    const Extended<V> exponent = ordered_sum(square.high, -w);
    constexpr int terms = 104;  // for w <= 36.2; see `scripts/lengths.py erf`
    const V series =
        scaled_owen(w, select(is_summed, select(is_reflected, 1.0 / a, a), V(0.0)), terms);
    const V direct = gamma::decline_large_subnormal(
        times_exp<G>(series, Extended<V>{exponent.high, exponent.low + square.low}));
    if (!any(is_reflected)) return negate_by(direct, signed_a);

    const V tail_at_ah = look_up<NormalTail, G>(table, at_most(ah, 9.99)).value;
    const V reflected = reflect_owen(direct, look_up<NormalTail, G>(table, h).value, tail_at_ah);
    return negate_by(select(is_reflected, reflected, direct), signed_a);
  }
};

// far_tail needs |h| >= 2 sqrt(2).
struct LargeOwen : FarErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V h, V a) {
    return ((abs(h) >= 3.0) & (abs(a * h) >= 8.5)) | ((abs(h) >= 39.0) & is_number(a));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V h, V a) {
    return copysign(V(0.5), a) * far_tail<NormalTail, G>(table, abs(h));
  }
};

struct OwensT : Kernel<2, AtFullGrade<ModerateOwen>, AtFullGrade<LargeOwen>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V h, V a) {
    return Edges<V>().at((abs(h) == infinity) | (a == 0.0), copysign(V(0.0), a));
  }
};

}  // namespace ndfn::math::erf
