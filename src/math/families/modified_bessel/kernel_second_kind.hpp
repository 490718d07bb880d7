// K_v, K_n and the spherical k_n at low orders. Each starts from two orders mu and mu + 1 with
// |mu| <= 1/2, and goes up by recurrence (DLMF 10.29.1), whose terms are all positive.
//
//   K_v, hypot(v, x) < 32    Temme's methods: FarTemme and NearTemme for values, and ByTemme for
//                            derivatives and for values whose recurrence would overflow
//   K_n                      the tables of orders 0 and 1
//   k_n                      the closed forms of orders 0 and 1 (DLMF 10.49.13)
#pragma once

#include "math/families/modified_bessel/kernel_debye.hpp"
#include "math/families/modified_bessel/kernel_order01.hpp"
#include "math/families/modified_bessel/kernel_temme.hpp"

namespace ndfn::math::modified_bessel {

// K_(mu + n) from K_mu and K_(mu + 1), by K_(v + 1) = (2 v / x) K_v + K_(v - 1).
// No lane's n may be NaN.
template <Grade G, Lanes V>
NDFN_LANE V recur_up(V mu, V n, V x, Pair<V> start) {
  // 2 / x is in two parts, since its rounding would push every step the same way.
  const V two_over_x = 2.0 / x;
  const Extended<V> parts = halves_of(two_over_x);
  const V low = mul_add(residual(two_over_x, x, V(2.0)), 0.5 * two_over_x, parts.low);
  V previous = start.first;
  V current = start.second;
  V result = previous;
  for (int k = 1, last = static_cast<int>(largest(n)); k <= last; ++k) {
    result = select(n == static_cast<double>(k), current, result);
    const V v = mu + static_cast<double>(k);
    const V factor = G == Grade::single ? v * two_over_x : mul_add(v, parts.high, v * low);
    const V next = mul_add(factor, current, previous);
    previous = current;
    current = next;
  }
  return result;
}

// The nearest whole number, or 0 for an order that no region here covers.
template <Lanes V>
NDFN_LANE V steps_to(V order, double limit) {
  return select(order < limit, rint(order), V(0.0));
}

template <bool Far, Lanes V>
NDFN_LANE Mask<V> suits_temme(V v, V x) {
  return is_within_debye_radius(v, x) & (Far ? x >= 1.0 : (x > least_x) & (x < 1.0));
}

template <Form F>
struct FarTemme {
  static constexpr int sort_by = 1;  // x sets the length of the backward recurrence

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return suits_temme<true>(v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(V v, V x) {
    const V n = steps_to(abs(v), debye_radius);
    const V mu = abs(v) - n;
    const V value = recur_up<G>(mu, n, x, far_pair<G>(mu, x));
    if constexpr (F != Form::logarithm) {
      return F == Form::scaled ? value : value * exp_of_moderate<G>(-x);
    } else if constexpr (G == Grade::single) {
      return Estimate<V>{log_of_normal<G>(value) - x, floor_of(0x1p-28)};
    } else {
      return Estimate<V>{log_of_scaled(value, {-x, 0.0}), floor_of(0x1p-47)};
    }
  }
};

// The logarithm is declined where K overflows.
template <Form F>
struct NearTemme {
  using Parameters = std::index_sequence<0>;
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return suits_temme<false>(v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE TemmeOrder<V> prepare(V v) {
    return temme_order(abs(v) - steps_to(abs(v), debye_radius));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(const TemmeOrder<V>& order, V v, V x) {
    const auto [first, second] = near_pair(order, x);
    const V value =
        recur_up<G>(order.mu, steps_to(abs(v), debye_radius), x, {first, 2.0 * second / x});
    if constexpr (F == Form::logarithm) {
      return Estimate<V>{log_of_scaled(value, {0.0, 0.0}), floor_of(0x1p-47)};
    } else {
      return F == Form::plain ? value : value * exp_of_moderate<G>(x);
    }
  }
};

// {w_n, w_(n + 1)} for w_k = (x / 2)^k K_(mu + k), which cannot overflow. Far lanes are times e^x.
//
//   w_(k + 1) = (mu + k) w_k + (x / 2)^2 w_(k - 1)
template <bool Far, class T, Lanes V>
NDFN_OUTLINED Pair<T> scaled_pair(T mu, V n, V x) {
  Pair<T> w{mu, mu};
  if constexpr (Far) {
    w = far_pair<Grade::full>(mu, x);
    w.second = w.second * (0.5 * x);
  } else {
    w = near_pair(temme_order(mu), x);
  }
  const V z = 0.25 * x * x;
  for (int i = 1, last = static_cast<int>(largest(n)); i <= last; ++i) {
    const double k = i;
    const T next = mul_add(mu + k, w.second, w.first * z);
    w = {select(n >= k, w.second, w.first), select(n >= k, next, w.second)};
  }
  return w;
}

// K_v(x) e^(shift x), with K_v' = (v / x) K_v - K_(v + 1) (DLMF 10.29.2).
template <bool Far, Part P, Lanes V>
NDFN_OUTLINED Scaled<V> temme_solution(V v, V x, double shift) {
  const V n = steps_to(abs(v), debye_radius);
  Scaled<V> f{0.0, sum_of(log_of_power(0.5 * x, -n), {(Far ? shift - 1 : shift) * x, 0.0})};
  if constexpr (P == Part::in_parameter) {
    // K is even in v, so its rate cancels beside 0. Below `least` it is linear in v, to 2^-33.
    const V least = 0x1p-16 / (Far ? V(1.0) : 1.0 - log_of_normal<Grade::single>(x));
    const V order = greater_of(abs(v), least);
    const Dual<V> w = scaled_pair<Far>(Dual<V>(order - n, 1.0), n, x).first;
    f.factor = w.value;
    f.rate = w.derivative / (w.value * order) * v;
    f.rate_size = select(v == 0.0, V(0.0), V(0x1p-900));  // declines a rate that has underflowed
  } else {
    const auto [w, next] = scaled_pair<Far>(abs(v) - n, n, x);
    f.factor = w;
    if constexpr (P == Part::in_variable) {
      const V plain_rate = neg_mul_add(next / w, 2.0, abs(v)) / x;
      f.rate = plain_rate + shift;
      f.rate_size = abs(plain_rate);
    }
  }
  return f;
}

template <bool Far>
struct ByTemme {
  static constexpr Kind kind = Kind::k;
  static constexpr int sort_by = Far ? 1 : -1;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return suits_temme<Far>(v, x);
  }

  template <Part P, Lanes V>
  static NDFN_LANE Scaled<V> solve(const double* /*table*/, V v, V x, double shift) {
    return temme_solution<Far, P>(v, x, shift);
  }
};

// From about here on, Debye's expansion is quicker than the recurrence.
inline constexpr double whole_order_limit = 48;

// The function of order mu + n, from its first two orders times e^x. The scaled value may overflow
// where the result would not, so an infinity is declined.
template <Grade G, Lanes V>
NDFN_LANE V from_scaled_pair(double mu, V n, V x, Pair<V> start) {
  const V scaled = recur_up<G>(V(mu), steps_to(abs(n), whole_order_limit), x, start);
  return decline_infinite(scaled * exp_of_moderate<G>(-x));
}

// The tables begin at 2^-7, and e^-x is a normal number up to moderate_exponent.
template <Lanes V>
NDFN_LANE Mask<V> suits_whole_order(V n, V x) {
  return (rint(n) == n) & (abs(n) < whole_order_limit) & (x >= 0x1p-7) &
         (x <= static_cast<double>(moderate_exponent));
}

struct WholeOrder : UsesPieces<KPieces<Form::scaled, 0>, KPieces<Form::scaled, 1>> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_whole_order(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V n, V x) {
    return from_scaled_pair<G>(0, n, x,
                               Pair<V>{look_up<KPieces<Form::scaled, 0>, G>(table, x).value,
                                       look_up<KPieces<Form::scaled, 1>, G>(table, x).value});
  }
};

// e^x k_0 = pi / (2 x) and e^x k_1 = e^x k_0 (1 + 1 / x).
struct HalfOddOrder {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n >= 0.0) & suits_whole_order(n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    const V inverse = 1.0 / x;
    const V zeroth = 0.5 * std::numbers::pi * inverse;
    return from_scaled_pair<G>(0.5, n, x, Pair<V>{zeroth, mul_add(zeroth, inverse, zeroth)});
  }
};

}  // namespace ndfn::math::modified_bessel
