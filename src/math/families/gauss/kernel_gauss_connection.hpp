// F(a, b; c; w) beside w = 1, from two series in y = 1 - w (DLMF 15.8.4). With s = c - a - b, they
// are
//
//   Gamma(c) Gamma(s) / (Gamma(c - a) Gamma(c - b))  F(a, b; 1 - s; y)
//   Gamma(c) Gamma(-s) / (Gamma(a) Gamma(b))  y^s  F(c - a, c - b; 1 + s; y)
//
// For s = m + e beside a whole m, the terms from y^m on cancel in pairs. There each pair's
// difference over e has a recurrence of its own (Michel and Stoitsov, 2008), which holds at e = 0
// too.
#pragma once

#include "math/families/gauss/kernel_gauss_series.hpp"
#include "math/families/hypergeometric/kernel_gamma.hpp"

namespace ndfn::math::gauss {

// Gamma(p) / Gamma(q), which keeps its digits where the two are large and close.
template <Lanes V>
NDFN_OUTLINED Bounded<V> gamma_quotient(const Split<V>& p, const Split<V>& q) {
  const Mask<V> is_large = abs(p.whole) > 256.0;
  Bounded<V> quotient{0.0, {0.0, 0.0}, 0.0};
  if (any(!is_large)) quotient = inverse_of(reciprocal_gamma(p)) * reciprocal_gamma(q);
  if (!any(is_large)) return quotient;
  const auto found = hypergeometric::gamma_ratio(hypergeometric::stirling_form(p),
                                                 hypergeometric::stirling_form(q));
  return select_bounded(is_large, exp_of(normalized(found.exponent)).times(found.factor, 40),
                        quotient);
}

// 1 - x for x > 0, and its inverse for x < 0.
template <Lanes V>
NDFN_LANE Extended<V> distance_from_one(V x) {
  const Extended<V> rest = exact_sum(V(1.0), -x);
  return select_extended(x < 0.0, normalized(quotient_of<Grade::full>(Extended<V>{1.0, 0.0}, rest)),
                         rest);
}

template <Lanes V>
NDFN_LANE Mask<V> is_beside_one(V x) {
  return ((x > 0.6) & (x <= 1.0)) | (x < -1.5);
}

// The excess s, which is b - a or its negative in Pfaff's forms.
template <Lanes V>
NDFN_LANE Split<V> excess_of(const GaussPoint<V>& at) {
  return difference(select_split(at.x < 0.0, at.b, difference(at.c, at.b)), at.a);
}

// The point as (1 - x)^power F(a, b; c; 1 - y), with s >= 0.
template <Lanes V>
struct NearOne {
  Split<V> a;
  Split<V> b;
  Split<V> c_less_a;
  Split<V> c_less_b;
  Split<V> s;
  Extended<V> y;
  Extended<V> power;
};

template <Lanes V>
NDFN_OUTLINED NearOne<V> near_one(const GaussPoint<V>& at) {
  const Mask<V> is_left = at.x < 0.0;
  const Split<V> c_less_a = difference(at.c, at.a);
  const Split<V> b = select_split(is_left, difference(at.c, at.b), at.b);
  const Split<V> c_less_b = select_split(is_left, at.b, difference(at.c, at.b));
  const Split<V> s = excess_of(at);
  const Mask<V> keeps = s.value() >= 0.0;
  const Extended<V> left_power = negated(select_extended(keeps, at.a.plus(0), at.b.plus(0)));
  return {select_split(keeps, at.a, c_less_a),
          select_split(keeps, b, c_less_b),
          select_split(keeps, c_less_a, at.a),
          select_split(keeps, c_less_b, b),
          select_split(keeps, s, minus(s)),
          distance_from_one(at.x),
          select_extended(is_left, left_power, select_extended(keeps, {0.0, 0.0}, s.plus(0)))};
}

// Gamma(c) Gamma(s) / (Gamma(p) Gamma(q)), with each large argument paired with the nearer one.
template <Lanes V>
NDFN_OUTLINED Bounded<V> connection_factor(const Split<V>& c, const Split<V>& s, const Split<V>& p,
                                           const Split<V>& q) {
  const Mask<V> keeps = abs(c.value() - p.value()) <= abs(c.value() - q.value());
  return gamma_quotient(c, select_split(keeps, p, q)) *
         gamma_quotient(s, select_split(keeps, q, p));
}

inline constexpr int most_connected_terms = 512;

struct ByConnection {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const GaussPoint<V>& at) {
    const Split<V> s = excess_of(at);
    const V distance = abs(s.fraction.high);
    return is_beside_one(at.x) &
           ((distance > 0x1p-4) | ((distance > 0.0) & (abs(s.whole) > 8.0)) | (at.x == 1.0)) &
           ((at.x < 1.0) | (s.value() > 0.0));
  }

  template <Lanes V>
  static NDFN_OUTLINED Bounded<V> solve(const GaussPoint<V>& at, const Mask<V>& covered) {
    const NearOne<V> p = near_one(at);
    const Ratios<V> first{p.a, p.b, shifted(minus(p.s), 1), 1.0, p.y};
    const Ratios<V> second{p.c_less_a, p.c_less_b, shifted(p.s, 1), 1.0, p.y};
    const Mask<V> active = covered & (at.x < 1.0) &
                           falls_by(first, most_connected_terms / 4.0, 0.9) &
                           falls_by(second, most_connected_terms / 4.0, 0.9);
    if (!any(active | (covered & (at.x == 1.0)))) return {not_a_number, {0.0, 0.0}, 0.0};
    const Bounded<V> at_one = connection_factor(at.c, p.s, p.c_less_a, p.c_less_b);
    const Bounded<V> both =
        added(at_one * gauss_sum<Summing::plain>(first, active, most_connected_terms, V(1.0)),
              connection_factor(at.c, minus(p.s), p.a, p.b) * power_of(p.y, p.s.plus(0)) *
                  gauss_sum<Summing::plain>(second, active, most_connected_terms, V(1.0)));
    return select_bounded(at.x == 1.0, at_one, times_power(both, at.x, p.power));
  }
};

// Where the pairs fail for tiny parameters, the two series often cancel less than is feared.
struct ByNearConnection : ByConnection {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const GaussPoint<V>& at) {
    return is_beside_one(at.x) & (at.x < 1.0) & (abs(excess_of(at).fraction.high) > 0.0) &
           !ByConnection::covers(at);
  }
};

// A factor 1 + e slope, where the slope keeps its digits as e falls to 0.
template <Lanes V>
struct Sloped {
  V value;
  V slope;
  V size;  // of the slope's terms

  [[nodiscard]] NDFN_LANE Sloped times(const Sloped& other) const {
    return {value * other.value, mul_add(value, other.slope, slope),
            mul_add(abs(value), other.size, size)};
  }
};

template <Lanes V>
NDFN_LANE Sloped<V> exp_of_product(V e, V rate) {
  const V slope = expm1_of<Grade::full>(e * rate) / e;
  return {exp_of_any<Grade::full>(e * rate), slope, abs(slope) + 1.0};
}

inline constexpr double lowest_sloped_gamma = -200;

// Gamma(end) / Gamma(start), for end = start + e. Both are raised to where Stirling's series holds,
// and the differences of its powers are divided by e in closed form.
template <Lanes V>
NDFN_OUTLINED Sloped<V> sloped_gamma(const Split<V>& start, const Split<V>& end, const V& e,
                                     const Mask<V>& active) {
  const V steps = select(active, at_least(least_stirling - start.whole, 0), 0.0);
  Sloped<V> product{1.0, 0.0, 0.0};
  for (int j = 0; any(steps > static_cast<double>(j)); ++j) {
    const Mask<V> counts = steps > static_cast<double>(j);
    const V inverse = select(counts, 1.0 / factor_at(end, j), 0.0);
    product =
        product.times({select(counts, factor_at(start, j) * inverse, 1.0), -inverse, abs(inverse)});
  }
  const V z = (start.whole + steps) + start.fraction.high;
  const V u = 1.0 / z;
  const V v = 1.0 / (z + e);
  // The sum of u^i v^j over i + j = 2 k, and v^(2 k).
  V mixed = 1.0;
  V power = 1.0;
  V series = 0.0;
  const auto add = [&]<std::size_t... K>(std::index_sequence<K...> /*terms*/)
      __attribute__((always_inline)) {
    ((series = mul_add(mixed, fit_coefficient<Grade::full, stirling_series, K>, series),
      mixed = mul_add(mixed, u * u, power * v * (u + v)), power = power * (v * v)),
     ...);
  };
  add(std::make_index_sequence<fit_terms<Grade::full, stirling_series>>{});
  const V rate =
      mul_sub(z - 0.5, log1p_of<Grade::full>(e * u) / e, 1.0) + plain_log(z + e) - u * v * series;
  return product.times(exp_of_product(e, rate));
}

struct ByPairedTerms {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const GaussPoint<V>& at) {
    const Split<V> s = excess_of(at);
    return is_beside_one(at.x) & (at.x < 1.0) & (abs(s.fraction.high) < 0.25) &
           (abs(s.whole) < static_cast<double>(most_connected_terms));
  }

  template <Lanes V>
  static NDFN_OUTLINED Bounded<V> solve(const GaussPoint<V>& at, const Mask<V>& covered) {
    const NearOne<V> p = near_one(at);
    Mask<V> active = covered &
                     (lesser_of(p.c_less_a.whole, p.c_less_b.whole) > lowest_sloped_gamma) &
                     falls_by(Ratios<V>{p.c_less_a, p.c_less_b, shifted(p.s, 1), 1.0, p.y},
                              most_connected_terms / 4.0, 0.9);
    if (!any(active)) return {not_a_number, {0.0, 0.0}, 0.0};
    const V m = select(active, p.s.whole, 0.0);
    const V e = select(p.s.fraction.high == 0.0, V(0x1p-200), p.s.fraction.high);
    const V y = p.y.high;

    // The terms before y^m. The last is then replaced by e times the next.
    V sum = select(active, V(0.0), not_a_number);
    V error = 0.0;
    V term = 1.0;
    for (int j = 0; any(m > static_cast<double>(j)); ++j) {
      const double n = j;
      const V own = select(m > n, term, 0.0);
      sum = sum + own;
      error = mul_add(abs(own), 3 + 1.5 * n, error);
      const V below = select(m == n + 1, V(-1.0), (n + 1 - m) - e) * (n + 1);
      term = select(m > n, term * (factor_at(p.a, n) * factor_at(p.b, n) * y / below), term);
    }

    // The first of each pair starts at 1, the second at `beta`, and their difference over e is
    // delta.
    const Split<V> a{p.a.whole + m, p.a.fraction};
    const Split<V> b{p.b.whole + m, p.b.fraction};
    const Split<V> one = split(V(1.0));
    const Sloped<V> of_count = sloped_gamma(shifted(p.s, 1), split(m + 1.0), -e, active);
    const Sloped<V> of_one = sloped_gamma(one, {1.0, {-e, 0.0}}, -e, active);
    const Sloped<V> start = exp_of_product(e, plain_log(y))
                                .times(sloped_gamma(a, p.c_less_b, e, active))
                                .times(sloped_gamma(b, p.c_less_a, e, active))
                                .times({of_count.value, -of_count.slope, of_count.size})
                                .times({of_one.value, -of_one.slope, of_one.size});
    V beta = start.value * term;
    V delta = -start.slope * term;
    V size = start.size * abs(term);
    for (int j = 0; j < most_connected_terms && any(active); ++j) {
      const double n = j;
      sum = select(active, sum + delta, sum);
      error = select(active, mul_add(size, mul_add(m, 1.5, 6 + 1.5 * n), error), error);
      const V q = m + (n + 1);
      const V product = factor_at(a, n) * factor_at(b, n);
      const V first_below = ((n + 1) - e) * q;
      const V over_both = y / (first_below * ((q + e) * (n + 1)));
      const V first_ratio = product * ((q + e) * (n + 1)) * over_both;
      const V rising = product * (q + (n + 1));
      const V falling = (factor_at(a, n) + factor_at(p.c_less_a, n)) * first_below;
      delta = mul_add(delta, first_ratio, beta * over_both * (rising - falling));
      size = mul_add(size, abs(first_ratio), abs(beta * over_both) * (abs(rising) + abs(falling)));
      beta = beta * (factor_at(p.c_less_a, n) * factor_at(p.c_less_b, n) * first_below * over_both);
      const V later = y * at_least((abs(a.value()) + n) / q, 1) *
                      at_least((abs(b.value()) + n) * (1 / (n + 1)), 1);
      active = active & !((size + abs(beta) <= abs(sum) * 0x1p-57) & (later < 0.75));
    }
    const Bounded<V> series{select(active, not_a_number, sum), {0.0, 0.0}, error};
    const Bounded<V> factor = connection_factor(at.c, shifted(p.s, 1), p.c_less_a, p.c_less_b);
    return times_power((factor * series).times(select(m > 0.0, 1.0 / (m + e), 1.0)), at.x, p.power);
  }
};

}  // namespace ndfn::math::gauss
