// I and K of orders 0 and 1, plain and scaled.
//
//   I with |x| < 52                         a table of polynomials
//   K with 2^-7 <= x < 32, or 1024 scaled   likewise
//   K with smaller x                        the first terms of DLMF 10.31.1
//   larger |x|                              Hankel's expansions (DLMF 10.40.1 and 10.40.2)
//
// The tables cover the working ranges. Outside them the bound is 1e-12, so the series are short.
#pragma once

#include <numbers>

#include "math/core/log.hpp"
#include "math/core/piecewise.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/modified_bessel/careful.hpp"
#include "math/families/modified_bessel/kernel_f32.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::modified_bessel {

template <int Order>
struct IPieces {
  static constexpr Grid grid = even_grid(0, 52, 2);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) {
    return bessel_l(Kind::i, Form::plain, Part::value, Order, x);
  }
};

// e^-x I(x) / x^Order, which is smooth across 0.
template <int Order>
struct ScaledIPieces {
  static constexpr Grid grid = even_grid(0, 52, 2);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) {
    return std::exp(-x) * IPieces<Order>::value(x) / (Order == 0 ? 1 : x);
  }
};

template <Form F, int Order>
struct KPieces {
  static constexpr Grid grid = F == Form::plain ? octave_grid(-7, 5, 5) : octave_grid(-7, 10, 3);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return bessel_l(Kind::k, F, Part::value, Order, x); }
};

struct TabledI1e : Piecewise<ScaledIPieces<1>, Symmetry::even> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return x * Piecewise::evaluate<G>(table, x);
  }
};

// With z = x^2 / 4 and l = log(2 / x) - gamma:
//
//   K_0 = l + z (l + 1) + z^2 (l / 4 + 3/8)
//   K_1 = 1 / x - (x / 2) (l + 1/2 + z (l / 2 + 5/8))
//
// At x = 2^-7 these are within 2^-52 and 2^-47, relative. The logarithm needs a normal x.
template <Form F, int Order>
struct KNearZero {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= 0x1p-1022) & (x < 0x1p-7);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V l = (std::numbers::ln2 - std::numbers::egamma) - log_of_normal<G>(x);
    const V z = 0.25 * x * x;
    const V value = Order == 0 ? mul_add(z, mul_add(z, mul_add(l, 0.25, 0.375), l + 1.0), l)
                               : 1.0 / x - 0.5 * x * mul_add(z, mul_add(l, 0.5, 0.625), l + 0.5);
    return F == Form::plain ? value : value * exp_near_zero<G>(x);
  }
};

// The coefficients a_k of 1 / x^k, with a_0 = 1 and a_k / a_(k - 1) = (4 n^2 - (2 k - 1)^2) / (8
// k), negated for I. At x = 32 the first term left out is under 2^-30 at single grade and 2^-45 at
// full. At x = 52, where I's table ends, it is under 2^-53 (`scripts/lengths.py modified_bessel`).
template <Kind K, int Order>
inline constexpr auto hankel_series = [] {
  Fit<6, 11> series{{0x1p-30, {1}}, {0x1p-45, {1}}};
  for (int k = 1; k < 11; ++k) {
    const double ratio = (4 * Order * Order - (2 * k - 1) * (2 * k - 1)) / (8.0 * k);
    series.full.coefficients[k] = series.full.coefficients[k - 1] * (K == Kind::i ? -ratio : ratio);
    if (k < 6) series.single.coefficients[k] = series.full.coefficients[k];
  }
  return series;
}();

// I = e^x / sqrt(2 pi x) and K = e^-x sqrt(pi / (2 x)), each times its series.
template <Kind K, Form F, int Order>
struct Hankel {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return ((K == Kind::i ? abs(x) : x) >= 32.0) & (abs(x) < infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double root_half_over_pi = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
    constexpr double scale = root_half_over_pi * (K == Kind::i ? 1 : std::numbers::pi);
    const V inverse_root_x = 1.0 / sqrt(abs(x));
    V value = scale * inverse_root_x *
              polynomial<G, hankel_series<K, Order>>(inverse_root_x * inverse_root_x);
    if constexpr (F == Form::plain) {
      value = times_exp<G>(value, Extended<V>{K == Kind::i ? abs(x) : -x, 0.0});
    }
    return K == Kind::i && Order == 1 ? negate_by(value, x) : value;
  }
};

template <Form F, int Order, class Near>
struct FixedOrderI : Kernel<1, Near, Hankel<Kind::i, F, Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    const V limit = F == Form::plain ? infinity : 0.0;
    return Edges<V>().at(abs(x) == infinity, Order == 1 ? negate_by(limit, x) : limit);
  }
};

template <Form F, int Order>
struct FixedOrderK : Kernel<1, Piecewise<KPieces<F, Order>>, AtFullGrade<KNearZero<F, Order>>,
                            Hankel<Kind::k, F, Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, infinity).at(x == infinity, 0.0).undefined(x < 0.0);
  }
};

struct I0 : WithF32<F32I<0>, FixedOrderI<Form::plain, 0, Piecewise<IPieces<0>, Symmetry::even>>> {};
struct I1 : WithF32<F32I<1>, FixedOrderI<Form::plain, 1, Piecewise<IPieces<1>, Symmetry::odd>>> {};
struct I0e : WithF32<F32Piecewise<F32IPieces<0>, Symmetry::even>,
                     FixedOrderI<Form::scaled, 0, Piecewise<ScaledIPieces<0>, Symmetry::even>>> {};
struct I1e
    : WithF32<F32Piecewise<F32IPieces<1>, Symmetry::odd>, FixedOrderI<Form::scaled, 1, TabledI1e>> {
};
struct K0 : FixedOrderK<Form::plain, 0> {};
struct K1 : FixedOrderK<Form::plain, 1> {};
struct K0e : FixedOrderK<Form::scaled, 0> {};
struct K1e : FixedOrderK<Form::scaled, 1> {};

}  // namespace ndfn::math::modified_bessel
