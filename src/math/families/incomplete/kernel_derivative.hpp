// The derivative of a tail in a shape, at a fixed x and over the density. For a tail that is the
// density times a ratio, that is
//
//   d ratio + ratio d log(density)
//
// and the ratio's own method gives its derivative, on dual numbers. The two terms cancel at a small
// shape, and the careful path takes the lanes where they do so too far.
#pragma once

#include "math/families/incomplete/kernel_beta.hpp"
#include "math/families/incomplete/kernel_gamma.hpp"

namespace ndfn::math::incomplete {

struct DigammaLessLogPieces {
  static constexpr Grid grid = octave_grid(-4, 12, 3);
  static constexpr Terms terms{12, 12};
  static LongDouble value(LongDouble a) { return gamma::digamma(a) - std::log(a); }
};

using UsesDerivativeTables = UsesTablesAnd<DigammaLessLogPieces>;

// phi(a) = digamma(a) - log(a). Below the table it is phi(a + 1) - 1 / a + log(1 + 1 / a), and
// above it three terms of DLMF 5.11.2 leave under 2^-66 of it.
template <Lanes V>
NDFN_OUTLINED V digamma_less_log(const double* table, const V& a) {
  constexpr Grid grid = DigammaLessLogPieces::grid;
  const Mask<V> is_small = (a > 0.0) & (a < grid.low);
  const Mask<V> is_large = a >= grid.high;
  V phi = UsesDerivativeTables::look_up<DigammaLessLogPieces, Grade::full>(
              table, select(is_small, a + 1.0, a))
              .value;
  if (!any(is_small | is_large)) return phi;
  const V u = 1.0 / a;
  if (any(is_small)) phi = select(is_small, phi + (logarithm(1.0 + u) - u), phi);
  return select(is_large, u * mul_add(u, mul_add(u * u, 1.0 / 120, -1.0 / 12), -0.5), phi);
}

template <Lanes V>
struct ShapeDerivative {
  V ratio;  // of the tail that was computed
  Mask<V> is_upper;
  V of_lower;  // the lower tail's derivative over the density
  V size;      // of its terms

  // of_lower + extra, or NaN. The terms are within 2^-46, which leaves 2^-31.
  [[nodiscard]] NDFN_LANE V plus(V extra) const {
    const V sum = of_lower + extra;
    return select(abs(sum) > (size + abs(extra)) * 0x1p-15, sum, not_a_number);
  }
};

// The derivative of log(density) is log(r) + phi, where phi is a sum of terms of size `phi_size`.
template <Lanes V>
NDFN_OUTLINED ShapeDerivative<V> shape_derivative(const Dual<V>& ratio, const Mask<V>& is_upper,
                                                  const Extended<V>& r, const V& phi,
                                                  const V& phi_size) {
  const V log_r = logarithm(r.high) + r.low / r.high;
  const V own = mul_add(ratio.value, log_r + phi, ratio.derivative);
  return {ratio.value, is_upper, select(is_upper, -own, own),
          mul_add(ratio.value, abs(log_r) + phi_size, abs(ratio.derivative))};
}

// d log(density) / da = log(x / a) - phi(a).
template <Lanes V>
NDFN_OUTLINED ShapeDerivative<V> gamma_in_shape(const double* table, const V& a, const V& x,
                                                const Mask<V>& wanted) {
  constexpr Grade full = Grade::full;
  const Dual<V> shape(a, 1.0);
  const Mask<V> active = wanted & suits_gamma_kernel(a, x);
  const Mask<V> is_uniform = active & suits_uniform(a, a - x);
  Dual<V> ratio = gamma_ratio<full>(shape, x, active & !is_uniform);
  if (any(is_uniform)) {
    ratio = select(is_uniform, uniform_ratio<full>(table, shape, shape - x).ratio, ratio);
  }
  const V phi = digamma_less_log(table, a);
  // At x = a, the uniform expansion takes the lower tail.
  return shape_derivative(ratio, is_past_series(a, x) & !(is_uniform & (x == a)),
                          quotient_of<full>(Extended<V>{x, 0.0}, Extended<V>{a, 0.0}), -phi, -phi);
}

// d log(density) / da = log(x / x0) + phi(a + b) - phi(a), and likewise in b.
template <Lanes V>
NDFN_OUTLINED ShapeDerivative<V> beta_in_shape(const double* table, const BetaShapes<V>& shapes,
                                               const BetaPlace<V>& place, bool in_a,
                                               const Mask<V>& active) {
  constexpr Grade full = Grade::full;
  const V x = rounded<full>(place.x);
  const V y = rounded<full>(place.y);
  const Dual<V> a(shapes.a, in_a ? 1.0 : 0.0);
  const Dual<V> b(shapes.b, in_a ? 0.0 : 1.0);
  const Dual<V> lambda(beta_lambda<full>(shapes, place), in_a ? y : -x);
  const Mask<V> is_uniform = active & suits_uniform(shapes.nu, lambda.value);
  const Mask<V> is_summed = active & !is_uniform;
  const Mask<V> is_upper =
      (is_uniform & (lambda.value < 0.0)) | (is_summed & is_past_seam(a.value, b.value, x, y));
  Dual<V> ratio(not_a_number);
  if (any(is_summed)) {
    const auto [own, other] = swapped_if(is_upper, a, b);
    const auto [near, far] = swapped_if(is_upper, x, y);
    const Dual<V> distance = select(is_upper, -lambda, lambda);
    ratio =
        select(is_summed, fraction_ratio<full>(own, other, near, far, distance, is_summed), ratio);
  }
  if (any(is_uniform))
    ratio = select(is_uniform, uniform_ratio<full>(table, a, b, lambda).ratio, ratio);
  const V of_sum = digamma_less_log(table, shapes.a + shapes.b);
  const V shape = in_a ? shapes.a : shapes.b;
  const V of_shape = digamma_less_log(table, shape);
  // At a large shape, the derivatives of the fraction's p and q cancel, and their rounding counts
  // as much as a term of this size.
  const V hidden_size = select(shape > 256.0, 16.0 / shape, 0.0);
  return shape_derivative(
      ratio, is_upper,
      extended_product(in_a ? place.x : place.y, in_a ? shapes.inverse_x0 : shapes.inverse_y0),
      of_sum - of_shape, hidden_size - (of_sum + of_shape));
}

// In the F distribution the variable is b x / (a y). At a fixed variable and a large b, the
// derivative in b is far smaller than the terms above, and has a series of its own.
template <Lanes V>
NDFN_LANE Mask<V> suits_freedom_series(V a, V b, V x) {
  return (b >= mul_add(a, 4.0, 96.0)) & (x <= 0.125);
}

// That derivative over the density is R = the sum of r_k x^k, which solves
//
//   x (1 - x) R' + (a - (a + b) x) R = d log(density) / db = a constant + a x / b - x^2 / 2 - ...
//
// So (k - 1 + a + b) r_(k-1) = (k + a) r_k + 1 / k, or with -a / b for 1 / k at k = 1. Each step
// divides the error of starting from 0 by 5 or more, so 22 leave under 2^-48. It is NaN where
// its terms cancel by over 16 bits.
template <Lanes V>
NDFN_OUTLINED V freedom_series(const V& a, const V& b, const V& x) {
  V r = 0.0;
  V sum = 0.0;
  for (int i = 22; i > 1; --i) {
    const double k = i;
    r = mul_add(a + k, r, 1 / k) / (a + b + (k - 1));
    sum = mul_add(sum, x, r);
  }
  const V rising = mul_add(sum, x, mul_add(a, r, r) / (a + b));
  const V falling = a / b / (a + b);
  return select(abs(rising - falling) > falling * 0x1p-16, rising - falling, not_a_number);
}

}  // namespace ndfn::math::incomplete
