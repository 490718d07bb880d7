// The power series. Each lane ends by its own terms, and is declined if they cancel too much.
//
//   FirstTerms       0F1 at tiny x
//   ShortSeries      about 100 terms at most
//   LongSeries       up to a few thousand
//   ExtendedSeries   in pairs of doubles
#pragma once

#include "math/families/hypergeometric/kernel_terms.hpp"

namespace ndfn::math::hypergeometric {

// 0F1 up to t_4, as one fraction. Even an ULP from the pole at b = -4, t_5 is under 2^-43.
struct FirstTerms {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V b, V x) {
    return (abs(x) < mul_add(abs(b), 0x1p-19, 0x1p-19)) & (abs(b) > 0x1p-100) & (abs(b) < 0x1p100) &
           !is_count(-b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V b, V x) {
    const V q3 = mul_add(b, 4.0, 12.0);
    const V q2 = q3 * (3.0 * (b + 2.0));
    const V q1 = q2 * mul_add(b, 2.0, 2.0);
    const V sum = mul_add(mul_add(mul_add(x + q3, x, q2), x, q1), x / (q1 * b), 1.0);
    return select(abs(sum) > 0x1p-6, sum, V(not_a_number));
  }
};

// Whether the terms after t_k stay small, given `fall`, the size of t_k against the sum. For j >=
// k, g / |b + j| bounds the ratio of t_(j + 1) to t_j.
//
//   b + k > 0   The ratios are under 7/8.
//   b + k < 0   With m = -(b + k), the terms rise again around j = -b, by about g^m e^g / m! over
//               b's distance from a pole, or its square in a derivative. That is under 1 if m > 200
//               and g < m / 5, and under 2^270 if g < 50.
template <Confluent C, Lanes V>
NDFN_LANE Mask<V> stays_small(const Point<V>& at, double k, V fall) {
  const V b_k = at.b.value() + k;
  const V a_k = abs(at.a.value() + k);
  const V x_part = abs(at.x) * (1 / (k + 1));
  const V g = C == Confluent::kummer ? x_part * greater_of(a_k, V(k + 1)) : x_part;
  const V bound =
      C == Confluent::kummer ? x_part * greater_of(a_k, lesser_of(b_k, V(k + 1))) : x_part;
  return (bound < 0.875 * b_k) | ((b_k < -200.0) & (5.0 * g < -b_k)) |
         ((g < 50.0) & (fall < 0x1p-330));
}

// The sum in the `active` lanes, to the relative error `tolerance`, or NaN. A lane that has ended
// gets terms of 0, so that its sum stays as it is.
template <Confluent C, class Terms, Lanes V>
NDFN_LANE Scaled<V> series_sum(const Point<V>& at, Terms terms, Mask<V> active, double tolerance,
                               int most_terms) {
  constexpr int scale_bits = 300;  // leaves room for a step to grow by 2^700
  V bits = 0.0;
  V count = not_a_number;  // of the terms, once a lane has ended
  terms.scale(select(active, V(1.0), V(0.0)), 1.0);
  for (int k = 0; k < most_terms && any(active);) {
    terms.advance(at, k);
    k += terms_in_step;
    const Mask<V> is_large = active & !(terms.size < 0x1p300);
    const Mask<V> is_small = active & (terms.last() <= abs(terms.sum) * (tolerance * 0x1p-16));
    if (!any(is_large | is_small)) continue;

    // Terms that fall by 2^-600 and may rise again would underflow, so their lane is given up.
    const V fall = terms.last() / abs(terms.sum);
    const Mask<V> ends = is_small & (stays_small<C>(at, k, fall) | (terms.last() == 0.0));
    count = select(ends, V(k), count);
    active = active & !ends & (terms.size < infinity) & !(is_small & (fall < 0x1p-600));
    const V factor = select(is_large, V(0x1p-300), V(1.0));
    terms.scale(select(active, factor, V(0.0)), factor);
    bits = bits + select(is_large, V(scale_bits), V(0.0));
  }
  // The errors of a term's factors are independent, so that of the term grows like sqrt(k).
  const V error = terms.size * mul_add(sqrt(count), 4 * Terms::rounding, 8 * Terms::rounding);
  return {select(error <= tolerance * abs(terms.sum), terms.sum, V(not_a_number)),
          {bits * constants::ln2_high, bits * constants::ln2_low}};
}

// Where Kummer's transformation gives the better series. At x < 0 the terms alternate from the
// first on if a x / b < 0, and in the end anyway, unless the series is a polynomial.
template <Confluent C, Lanes V>
NDFN_LANE Mask<V> prefers_transformed(const Point<V>& at) {
  if constexpr (C == Confluent::limit) return V(0.0) < 0.0;
  const V b = at.b.value();
  const Mask<V> alternates = negate_by(at.a.value() * at.x, b) < -2.0 * abs(b);
  const Mask<V> is_far = -at.x > greater_of(V(2.0), 0.5 * abs(b));
  return (at.x < 0.0) & !at.a.is_pole() & (is_far | (alternates & (at.x > -64.0)));
}

template <Confluent C, Wanted W, bool IsExtended, Lanes V>
NDFN_OUTLINED Scaled<V> by_series(const Point<V>& at, Mask<V> active, double tolerance,
                                  int most_terms) {
  const Mask<V> transforms = prefers_transformed<C>(at);
  const Point<V> form = at.transformed(transforms);
  Scaled<V> f{0.0, {0.0, 0.0}};
  if constexpr (is_in_parameter(W)) {
    f = series_sum<C>(form, DerivativeTerms<C, W, V>{transforms}, active, tolerance, most_terms);
  } else if constexpr (IsExtended) {
    f = series_sum<C>(form, ExtendedTerms<C, V>{}, active, tolerance, most_terms);
  } else {
    const V least = lesser_of(lesser_of(form.a.value(), form.b.value()), form.x);
    const PlainTerms<C, V> terms{any(active & (least < 0.0))};
    f = series_sum<C>(form, terms, active, tolerance, most_terms);
  }
  f.exponent = sum_of(f.exponent, {select(transforms, at.x, V(0.0)), 0.0});
  return f;
}

// The error that a sum may have. That in float64 leaves half of the contract's for the rest.
template <Grade G, Wanted W>
inline constexpr double series_tolerance = G == Grade::single   ? 0x1p-26
                                           : is_in_parameter(W) ? 0x1p-31
                                                                : 0x1p-41;

// Where about 100 terms are enough, which includes the working ranges.
template <Confluent C, Wanted W = Wanted::value>
struct ShortSeries {
  static constexpr int sort_by = C == Confluent::kummer ? 2 : -1;  // M needs over |x| terms

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const V x = abs(at.x);
    const V a_x = abs(at.a.value()) * x;
    const V b = abs(at.b.value());
    if constexpr (C == Confluent::limit) return x <= greater_of(V(256.0), 8.0 * b);
    return ((x <= 40.0) & (a_x <= 400.0)) | ((8.0 * x <= b) & (a_x <= 4.0 * b));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return by_series<C, W, false>(at, active, series_tolerance<G, W>, 512);
  }
};

// Whether the sum may cancel by under 2^65: by e^(2 |a x / b|), or by e^(2 sqrt|a x|) if that is
// less.
template <Lanes V>
NDFN_LANE Mask<V> cancels_moderately(const Point<V>& at) {
  return abs(at.a.value() * at.x) < greater_of(V(500.0), 22.0 * abs(at.b.value()));
}

// Up to a few thousand terms, which is still quicker than the careful path. It leaves out the
// oscillating functions that would surely cancel too much.
template <Confluent C, Wanted W = Wanted::value>
struct LongSeries {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const Point<V> form = at.transformed(prefers_transformed<C>(at));
    const V a = form.a.value();
    const V reach = greater_of(V(3000.0), 0.75 * abs(at.b.value()));
    const Mask<V> oscillates = (a * form.x < 0.0) & (at.b.value() > 0.0) &
                               (C == Confluent::limit ? form.x < 0.0 : abs(form.x) < 8.0 * abs(a));
    return (!ShortSeries<C, W>::covers(at)) & (abs(a * form.x) < 1000.0 * reach) &
           (abs(at.x) < (C == Confluent::limit ? V(infinity) : reach)) &
           (cancels_moderately(form) | !oscillates);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return by_series<C, W, false>(at, active, series_tolerance<G, W>, 4096);
  }
};

template <Confluent C>
struct ExtendedSeries {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    const Point<V> form = at.transformed(prefers_transformed<C>(at));
    return cancels_moderately(form) | ((abs(at.x) < 200.0) & (abs(form.a.value()) < 50.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> solve(const Point<V>& at, Mask<V> active) {
    return by_series<C, Wanted::value, true>(at, active, series_tolerance<G, Wanted::value>, 512);
  }
};

}  // namespace ndfn::math::hypergeometric
