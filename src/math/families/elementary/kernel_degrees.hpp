// Sine, cosine and tangent of an angle in degrees. Right angles are taken off exactly, so their
// multiples give exact results. The careful path takes angles from 2^46 on.
#pragma once

#include <numbers>

#include "math/families/elementary/kernel_trig.hpp"

namespace ndfn::math::elementary {

inline constexpr long double long_degree = std::numbers::pi_v<long double> / 180;
inline constexpr auto degree = static_cast<double>(long_degree);
inline constexpr auto degree_rest = static_cast<double>(long_degree - degree);

template <Circular F>
struct OfDegrees {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) < 0x1p46;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V shifted = mul_add(abs(x), 1.0 / 90, rounding_shift);
    const V rest = neg_mul_add(shifted - rounding_shift, 90.0, abs(x));
    const Angle<V> angle{bits_of(shifted), product_of<G>(Extended<V>{degree, degree_rest}, rest)};
    if constexpr (F == Circular::cos) return cosine_of<G>(angle) + 0.0;
    if constexpr (F == Circular::sin) return negate_by(sine_of<G>(angle) + 0.0, x);
    return negate_by(decline_infinite(tangent_of<G>(angle)) + 0.0, x);
  }
};

template <Circular F>
struct DegreeKernel : Kernel<1, OfDegrees<F>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    const Edges<V> edges = Edges<V>().undefined(abs(x) == infinity);
    if constexpr (F != Circular::tan) return edges;
    const V turns = floor(x * (1.0 / 180));
    return edges.undefined((abs(x) < 0x1p46) & (mul_add(turns, 180.0, 90.0) == x));
  }
};

struct Sindg : DegreeKernel<Circular::sin> {};
struct Cosdg : DegreeKernel<Circular::cos> {};
struct Tandg : DegreeKernel<Circular::tan> {};

}  // namespace ndfn::math::elementary
