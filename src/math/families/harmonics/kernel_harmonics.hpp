// The normalised Legendre function of degree n and order m >= 0 at cos(theta) (DLMF 14.30.1), as
//
//   (-1)^m sqrt((2n + 1) A / (4 pi)) |sin theta|^m g_(n - m),
//   where A = (n + m)! / ((n - m)! (2^m m!)^2).
//
// g_k is Gegenbauer's polynomial C_k^(m + 1/2), scaled to be 1 at the pole. It recurs by
// differences, in t = 1 - |cos theta|, so that it keeps its digits beside a pole (Reinsch). A, g
// and the power each have a scale of their own, so no degree overflows.
#pragma once

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/kernel/complex_kernel.hpp"

namespace ndfn::math::harmonics {

template <Lanes V>
struct Colatitude {
  Twofold<V> sine;     // |sin theta|
  Twofold<V> versine;  // 1 - |cos theta|
  Mask<V> is_south;
};

// Both are within 2^-68, since the degree multiplies their errors.
template <Lanes V>
NDFN_LANE Colatitude<V> colatitude(V theta) {
  const Angle<V> angle = reduce_twofold_angle(Twofold<V>(abs(theta)));
  const TwofoldComplex<V> near =
      long_unit_less_one(Twofold<V>(exact_sum(angle.rest.high, angle.rest.low)));
  const auto [cosine, sine] =
      turned<V>(TwofoldComplex<V>{near.re + V(1.0), near.im}, angle.right_angles);
  const Twofold<V> versine = Twofold<V>(1.0) - cosine.scaled(copysign(V(1.0), cosine.high));
  return {sine.scaled(copysign(V(1.0), sine.high)),
          select(abs(cosine.high) > 0.75, -near.re, versine), cosine.high < 0.0};
}

// The recurrences are rescaled by this after every eight steps, in which they move by less.
inline constexpr double rescaling = 0x1p400;
inline constexpr double rescaling_bits = 400;

// For whole n and m with 0 <= m <= n < 2^20.
template <Lanes V>
NDFN_LANE V normalised_legendre(V n, V m, const Colatitude<V>& angle) {
  V bits = 0.0;
  V a = mul_add(n, 2.0, 1.0) * (0.25 * NDFN_CONSTANT(inverse_pi).high);
  for (int j = 1, last = static_cast<int>(largest(m)); j <= last; ++j) {
    const auto step = static_cast<double>(j);
    a = select(m >= step, a * ((n + step) * (n - (step - 1))) / (4 * step * step), a);
    if (j % 8 != 0) continue;
    const V power =
        select(m < step, V(0.0),
               select(a > rescaling, V(1.0), select(a < 1 / rescaling, V(-1.0), V(0.0))));
    a = a * select(power > 0.0, V(1 / rescaling), select(power < 0.0, V(rescaling), V(1.0)));
    bits = mul_add(power, rescaling_bits / 2, bits);
  }

  // (k + 2m + 1) (g_(k + 1) - g_k) = k (g_k - g_(k - 1)) - (2k + 2m + 1) t g_k.
  const V degree = n - m;
  V g = 1.0;
  V difference = 0.0;
  for (int i = 0, count = static_cast<int>(largest(degree)); i < count; ++i) {
    const auto k = static_cast<double>(i);
    const V divisor = mul_add(m, 2.0, k + 1);
    const V t_g = mul_add(angle.versine.high, g, angle.versine.low * g);
    const Mask<V> goes_on = degree > k;
    difference =
        select(goes_on, neg_mul_add(divisor + k, t_g, k * difference) / divisor, difference);
    g = select(goes_on, g + difference, g);
    if (i % 8 != 7) continue;
    const Mask<V> is_small = goes_on & (abs(g) + abs(difference) < 1 / rescaling);
    g = select(is_small, g * rescaling, g);
    difference = select(is_small, difference * rescaling, difference);
    bits = select(is_small, bits - rescaling_bits, bits);
  }

  const Mask<V> is_pole = angle.sine.high == 0.0;
  const Twofold<V> log = twofold_log(select(is_pole, Twofold<V>(1.0), angle.sine));
  const V sign = select(is_whole_number(0.5 * select(angle.is_south, n, m)), V(1.0), V(-1.0));
  const V factor = unless_cancelled(Complex<V>{g, 0.0}, abs(difference) * 16.0).re * sqrt(a) * sign;
  const V value =
      times_real_exp(Complex<V>{factor, 0.0}, log * m + NDFN_CONSTANT(log_two) * bits).re;
  return select(is_pole & (m > 0.0), V(0.0), value);
}

// A negative order only cancels the sign (-1)^m.
template <Lanes V>
NDFN_LANE V of_any_order(V n, V m, const Colatitude<V>& angle) {
  const V value = normalised_legendre(n, abs(m), angle);
  return select((m < 0.0) & !is_whole_number(0.5 * m), -value, value);
}

inline constexpr double highest_kernel_degree = 1 << 15;

struct ByRecurrence {
  static constexpr bool is_full_only = true;
  static constexpr int sort_by = 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V m, V theta) {
    return is_count(n) & is_whole_number(m) & (abs(m) <= n) & (n <= highest_kernel_degree) &
           (abs(theta) < 0x1p40) & ((abs(theta) > 0x1p-200) | (theta == 0.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V m, V theta) {
    const Mask<V> covered = covers(n, m, theta);
    return of_any_order(select(covered, n, V(0.0)), select(covered, m, V(0.0)), colatitude(theta));
  }
};

struct SphLegendre : Kernel<3, ByRecurrence> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V m, V theta) {
    return Edges<V>()
        .at(abs(m) > n, 0.0)
        .undefined((!is_count(n)) | (!is_whole_number(m)) | (abs(theta) == infinity));
  }
};

// e^(i m phi), with the product exact.
struct ExactPhase {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m, V phi) {
    return abs(m * phi) < largest_angle;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V m, V phi) {
    return unit(twofold_product(m, phi));
  }
};

struct Azimuthal : ComplexKernel<2, ExactPhase> {};

}  // namespace ndfn::math::harmonics
