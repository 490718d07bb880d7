// Carlson's integrals by his duplication theorem (DLMF 19.26.18, 19.26.20 and 19.26.22), which
// draws the arguments together until a series about their mean serves (19.36.1 and 19.36.2).
//
// A Number is a LongDouble, a LongDual, a HyperDual or a quad::Real. Every step is monotonic in
// each argument, so neither values nor derivatives cancel. Arguments are finite and not negative,
// and the integral converges.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "math/precise/dual.hpp"
#include "math/precise/hyper_dual.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::elliptic {

template <class Number>
inline constexpr bool is_quad = std::is_same_v<Number, quad::Real>;

template <class Number>
LongDouble leading(Number a) {
  if constexpr (is_dual<Number>) {
    return a.value;
  } else {
    return static_cast<LongDouble>(a);
  }
}

// A constant 0 keeps its derivative of 0.
template <class Number>
Number root(Number a) {
  if constexpr (is_quad<Number>) {
    return quad::sqrt(a);
  } else if constexpr (is_dual<Number>) {
    return a.derivative == 0 ? LongDual(std::sqrt(a.value)) : sqrt(a);
  } else {
    using std::sqrt;
    return sqrt(a);
  }
}

// The series leave out the eighth power of the arguments' relative spread.
template <class Number>
inline constexpr LongDouble close_enough = is_quad<Number> ? 0x1p-14L : 0x1p-6L;
// Their second derivatives leave out the sixth.
template <>
inline constexpr LongDouble close_enough<HyperDual> = 0x1p-9L;

// A series adds under 2^-12 to its first term, so doubles hold that part of a LongDouble.
template <class Number>
using Correction =
    std::conditional_t<std::is_same_v<Number, LongDouble> && !is_quad<Number>, double, Number>;

template <class Number>
LongDouble distance(Number a, Number b) {
  return std::fabs(leading(a) - leading(b));
}

template <class Number>
Number first_kind_series(Number x, Number y, Number z) {
  const Number inverse = 3 / (x + y + z);
  using Small = Correction<Number>;
  const auto dx = static_cast<Small>(1 - x * inverse);
  const auto dy = static_cast<Small>(1 - y * inverse);
  const Small dz = -(dx + dy);
  const Small e2 = dx * dy - dz * dz;
  const Small e3 = dx * dy * dz;
  // The coefficients are over their common denominator, so that they are exact in any precision.
  const Small excess =
      e2 * (e2 * (10010 - 5775 * e2 + 15015 * e3) - 24024 - 16380 * e3) + e3 * (17160 + 6930 * e3);
  return (1 + Number{excess / 240240}) * root(inverse);
}

template <class Number>
Number third_kind_series(Number x, Number y, Number z, Number p) {
  const Number inverse = 5 / (x + y + z + 2 * p);
  using Small = Correction<Number>;
  const auto dx = static_cast<Small>(1 - x * inverse);
  const auto dy = static_cast<Small>(1 - y * inverse);
  const auto dz = static_cast<Small>(1 - z * inverse);
  const auto dp = static_cast<Small>(1 - p * inverse);
  const Small triple = dx * dy * dz;
  const Small square = dp * dp;
  const Small e2 = dx * dy + (dx + dy) * dz - 3 * square;
  const Small e3 = triple + dp * (2 * e2 + 4 * square);
  const Small e4 = dp * (2 * triple + dp * (e2 + 3 * square));
  const Small e5 = triple * square;
  const Small excess = e2 * (e2 * (417690 - 255255 * e2 + 675675 * e3) - 875160 - 706860 * e3 +
                             612612 * e4 - 540540 * e5) +
                       e3 * (680680 + 306306 * e3 - 540540 * e4) - 556920 * e4 + 471240 * e5;
  return (1 + Number{excess / 4084080}) * inverse * root(inverse);
}

template <class Number>
struct FirstAndSecond {
  Number rf;
  Number rd;
};

// R_F(x, y, z), and R_D(x, y, z) if it is asked for. The arguments are not divided by 4 at each
// step, since the integrals are homogeneous.
template <bool WithRd, class Number>
FirstAndSecond<Number> duplicate(Number x, Number y, Number z) {
  const LongDouble spread =
      (distance(x, y) + distance(y, z) + distance(z, x)) / close_enough<Number>;
  Number sum = 0;
  Number weight = 1;
  while (spread > 2 * leading(z)) {
    const Number root_y = root(y);
    const Number root_z = root(z);
    const Number lambda = root(x) * (root_y + root_z) + root_y * root_z;
    x += lambda;
    y += lambda;
    z += lambda;
    if constexpr (WithRd) sum += weight / (root_z * z);
    weight += weight;
  }
  return {weight * first_kind_series(x, y, z),
          WithRd ? 3 * sum + weight * third_kind_series(x, y, z, z) : sum};
}

template <class Number>
Number rf(Number x, Number y, Number z) {
  return duplicate<false>(x, y, z).rf;
}

template <class Number>
Number rd(Number x, Number y, Number z) {
  return duplicate<true>(x, y, z).rd;
}

// R_C(x, y) for y > 0.
template <class Number>
Number rc(Number x, Number y) {
  return rf(x, y, y);
}

// The same with one root a step, and the series of atan(t) / t at t^2 = y / x - 1 (19.2.18).
inline LongDouble rc(LongDouble x, LongDouble y) {
  if constexpr (is_quad<LongDouble>) return rf(x, y, y);
  const LongDouble difference = x - y;
  LongDouble weight = 1;
  while (std::fabs(difference) > close_enough<LongDouble> * x) {
    const LongDouble lambda = 2 * std::sqrt(x * y) + y;
    x += lambda;
    y += lambda;
    weight += weight;
  }
  const LongDouble inverse = 1 / x;
  const LongDouble e = difference * inverse;
  const auto small = static_cast<double>(e);
  double tail = 0;
  for (const double factor :
       {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 0.2})
    tail = tail * small + factor;
  return weight * std::sqrt(inverse) * (1 + e * (1.0L / 3 + e * tail));
}

// R_J(x, y, z, p) for p > 0. A far larger p takes a step for each factor of 4.
template <class Number>
Number rj(Number x, Number y, Number z, Number p) {
  const LongDouble spread =
      (distance(x, p) + distance(y, p) + distance(z, p)) / close_enough<Number>;
  Number sum = 0;
  Number weight = 1;
  while (spread > leading(z)) {
    const Number root_x = root(x);
    const Number root_y = root(y);
    const Number root_z = root(z);
    const Number lambda = root_x * (root_y + root_z) + root_y * root_z;
    const Number alpha = p * (root_x + root_y + root_z) + root_x * root_y * root_z;
    sum += weight * rc(alpha * alpha, p * (p + lambda) * (p + lambda));
    x += lambda;
    y += lambda;
    z += lambda;
    p += lambda;
    weight += weight;
  }
  return 3 * sum + weight * third_kind_series(x, y, z, p);
}

}  // namespace ndfn::math::elliptic
