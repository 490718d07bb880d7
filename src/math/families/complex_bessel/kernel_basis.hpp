// I and K of an order nu >= 0 at w = x + iy in the first quadrant.
//
//   away from w = +-i nu, and large   Debye's expansions
//   otherwise                         K at two lower orders, and its recurrence upwards
//                                     (DLMF 10.29.1). I comes from its own ratio and the Wronskian
//                                     (DLMF 10.28.2)
//
// The lower orders are mu and mu + 1, with |mu| <= 1/2, or else the nearest that suit Debye:
//
//   |w| + x <= 4   Temme's series (J. Comput. Phys. 19, 1975), which cancels by e^(|w| + x)
//   nu <= 160      Miller's method on Temme's U(mu + 1/2 + n, 2 mu + 1, 2w)
//   beyond         Debye's expansions
#pragma once

#include "math/families/bessel/temme.hpp"
#include "math/families/complex_bessel/kernel_debye.hpp"

namespace ndfn::math::complex_bessel {

enum class Method { debye, temme, miller, turning };

template <Lanes V>
NDFN_LANE Mask<V> suits(Method method, V nu, Complex<V> w) {
  const Mask<V> is_debye = suits_debye(nu, w);
  if (method == Method::debye) return is_debye;
  const Mask<V> is_small = sqrt(norm(w)) + w.re <= 4.0;
  return (!is_debye) & (method == Method::temme
                            ? is_small
                            : (!is_small) & (method == Method::miller ? nu <= 160.0 : nu > 160.0));
}

// K at `order` and at the next, each times e^(w + rest).
template <Lanes V>
struct LowerOrders {
  V order;
  Complex<V> k;
  Complex<V> next;
  TwofoldComplex<V> rest;
};

template <Lanes V>
NDFN_LANE Pair<V> gamma_parts(V mu) {
  if constexpr (is_long<V>) {
    const auto [odd, even] = bessel::temme_gammas(mu.value);
    return {odd, even};
  } else {
    return bessel::temme_gammas<Grade::full>(mu);
  }
}

// K_mu is the sum of c_k f_k, and K_(mu + 1) that of c_k (p_k - k f_k) 2 / w, with c_k = (w / 2)^2k
// / k!.
template <Lanes V>
NDFN_OUTLINED LowerOrders<V> by_temme(const V& mu, const Complex<V>& w) {
  const auto [gamma1, gamma2] = gamma_parts(mu);
  const V of_plus = 1.0 / neg_mul_add(mu, gamma1, gamma2);  // Gamma(1 + mu)
  const V of_minus = 1.0 / mul_add(mu, gamma1, gamma2);
  // The series divides by mu, so 0 becomes a number that is too small to change K.
  const V size = at_least(abs(mu), 0x1p-100);
  const Complex<V> less_one = expm1_of_moderate(complex_log(w * V(0.5)) * -size);
  const Complex<V> power = less_one + V(1.0);  // (2 / w)^|mu|
  const Complex<V> inverse = reciprocal(power);
  const Complex<V> sinh = mul_add(less_one, inverse, less_one) * (0.5 / size);
  Complex<V> f = mul_add(power + inverse, 0.5 * gamma1, sinh * gamma2) * (of_plus * of_minus);
  Complex<V> p = select(mu < 0.0, inverse, power) * (0.5 * of_plus);
  Complex<V> q = select(mu < 0.0, power, inverse) * (0.5 * of_minus);

  const Mask<V> is_short = norm(w) < 0x1p-8;
  constexpr int short_length = is_long<V> ? 6 : 5;
  const Complex<V> quarter_square = w * w * V(0.25);
  Complex<V> c{1.0, 0.0};
  Complex<V> sum = f;
  Complex<V> next = p;
  for (int i = 1, last = any(!is_short) ? (is_long<V> ? 19 : 16) : short_length; i <= last; ++i) {
    const V k = static_cast<double>(i);
    const V divisor = 1.0 / ((k - mu) * (k + mu));
    f = mul_add(f, k, p + q) * divisor;
    p = p * ((k + mu) * divisor);
    q = q * ((k - mu) * divisor);
    c = c * quarter_square * ratio<V>(1, i);
    const Mask<V> has_ended = is_short & (k > static_cast<double>(short_length));
    sum = select(has_ended, sum, mul_add(c, f, sum));
    next = select(has_ended, next, mul_add(c, mul_add(f, -k, p), next));
  }
  return {mu, sum, next * reciprocal(w) * V(2.0), twofold(-w)};
}

// With a_n = (n + 1/2)^2 - mu^2, the numbers u_n = n! U(mu + 1/2 + n, 2 mu + 1, 2w) satisfy
//
//   n u_(n - 1) = 2 (n + w) u_n - a_n u_(n + 1) / (n + 1),
//
// and the sum of u_n a_0 ... a_(n - 1) / n!^2 is (2w)^(-mu - 1/2). Its terms fall as
// e^(-2 sqrt(n (|w| + x))), and at a half order there is only one.
template <Lanes V>
NDFN_OUTLINED LowerOrders<V> by_miller(const V& mu, const Complex<V>& w) {
  const V length = ratio<V>(log_precision<V> * log_precision<V>, 4) / (sqrt(norm(w)) + w.re);
  const V start = select(abs(mu) == 0.5, V(1.0), floor(length) + (is_long<V> ? 12.0 : 9.0));
  const V a_0 = (0.5 - mu) * (0.5 + mu);
  const Complex<V> zero{0.0, 0.0};
  Complex<V> above = zero;
  Complex<V> u = zero;
  Complex<V> sum = zero;
  for (double n = largest(start); n > 0; --n) {
    u.re = select(start == n, V(1.0), u.re);
    const V a = a_0 + n * (n + 1);
    sum = mul_add(sum, a * ratio<V>(1, (n + 1) * (n + 1)), u);
    const V step = ratio<V>(2, n);
    const Complex<V> below = mul_add(Complex<V>{mul_add(w.re, step, 2.0), w.im * step}, u,
                                     above * (a * ratio<V>(-1, n * (n + 1))));
    above = u;
    u = below;
  }
  const Complex<V> inverse = reciprocal(w);
  const Complex<V> scale = complex_sqrt(inverse * (0.5 * pi_of<V>())) / mul_add(sum, a_0, u);
  return {mu, scale * u, scale * inverse * mul_add(w + (mu + 0.5), u, above * -a_0), twofold(zero)};
}

// It exceeds the cube root of a number over 1, which is how distances from the turning point scale.
template <Lanes V>
NDFN_LANE V three_eighths_power(V a) {
  return sqrt(sqrt(a * sqrt(a)));
}

template <Lanes V>
NDFN_OUTLINED LowerOrders<V> by_debye(TableOf<V> table, const V& nu, const Complex<V>& w) {
  const V highest = neg_mul_add(three_eighths_power(w.im), is_long<V> ? 10.0 : 9.0, w.im) - 2.0;
  const V order = nu - at_least(rint(nu - highest), 1.0);
  const Basis<V> lower = debye_basis(table, order, w);
  const Basis<V> upper = debye_basis(table, order + 1.0, w);
  return {order, lower.k, times_exp(upper.k, lower.rest - upper.rest), lower.rest};
}

// Each step is scaled by sigma, so that a small w overflows nothing.
template <Lanes V>
NDFN_OUTLINED Basis<V> by_recurrence(const LowerOrders<V>& lower, const V& nu, const Complex<V>& w,
                                     bool needs_i) {
  const V size = sqrt(norm(w));
  const V steps = rint(nu - lower.order);
  const V sigma = select(size + size < nu + 2.0, size / (nu + 2.0), V(1.0));
  const V sigma_squared = sigma * sigma;
  const Complex<V> factor = reciprocal(w) * (sigma + sigma);
  // The factor's rounding error would add up over the steps, so they take it in two parts.
  const Complex<V> most = factor * V(1 - 0x1p-12);
  const Complex<V> rest =
      leading(twofold(Complex<V>{sigma + sigma, 0.0}) - twofold(w) * twofold(most)) / w;
  Complex<V> k = lower.k;
  Complex<V> next = lower.next * sigma;
  for (double j = 1, last = largest(steps); j <= last; ++j) {
    const V order = lower.order + j;
    const Complex<V> after = mul_add(mul_add(most, order, rest * order), next, k * sigma_squared);
    k = select(steps >= j, next, k);
    next = select(steps >= j, after, next);
  }
  Basis<V> basis{k, k, lower.rest, nu < 0.0};
  const Mask<V> is_scaled = sigma < 1.0;
  if (any(is_scaled)) {
    basis.rest.re =
        select(is_scaled, basis.rest.re + twofold_log(Twofold<V>(sigma)) * steps, basis.rest.re);
  }
  if (!needs_i) return basis;

  // b_j is a multiple of I_(nu + j) / sigma^j. It starts well beyond the turning point.
  const V start =
      floor(at_least(size - nu, 0.0) +
            mul_add(three_eighths_power(size), is_long<V> ? 7.5 : 6.5, is_long<V> ? 6.0 : 5.0));
  Complex<V> above{0.0, 0.0};
  Complex<V> b{0.0, 0.0};
  for (double j = largest(start); j > 0; --j) {
    b.re = select(start == j, V(1.0), b.re);
    const V order = nu + j;
    const Complex<V> below = mul_add(mul_add(most, order, rest * order), b, above * sigma_squared);
    above = b;
    b = below;
  }
  basis.i = b * factor * V(0.5) / mul_add(next, b, k * above * sigma_squared);
  return basis;
}

// Every lane must suit the method.
template <Lanes V>
NDFN_LANE Basis<V> basis_by(Method method, TableOf<V> table, V nu, Complex<V> w, bool needs_i) {
  if (method == Method::debye) return debye_basis(table, nu, w);
  const V mu = nu - rint(nu);
  return by_recurrence(method == Method::temme    ? by_temme(mu, w)
                       : method == Method::miller ? by_miller(mu, w)
                                                  : by_debye(table, nu, w),
                       nu, w, needs_i);
}

// a I + b K, times e^shift.
template <Lanes V>
struct Combination {
  Complex<V> a;
  Complex<V> b;
  Complex<V> shift{0.0, 0.0};

  [[nodiscard]] NDFN_LANE Combination times(Complex<V> factor) const {
    return {a * factor, b * factor, shift};
  }
  [[nodiscard]] NDFN_LANE Mask<V> needs_i() const { return rough_size(a) > 0.0; }
};

// The shift is 0 or +-w, or has no imaginary part, so its sums with w are exact.
template <Lanes V>
NDFN_OUTLINED Complex<V> combined(const Combination<V>& weights, const Basis<V>& basis, const V& nu,
                                  const Complex<V>& w) {
  Complex<V> b = weights.b;
  if (any(basis.lacks_k)) {
    const Complex<V> sum =
        mul_add(weights.a, times_i(half_turns(nu)) * NDFN_CONSTANT(inverse_pi).high, b);
    // A function with one wave only, such as Hankel's on the right, must keep no trace of the
    // other.
    const Mask<V> is_trace = rough_size(sum) < (is_long<V> ? 0x1p-61 : 0.0) * rough_size(b);
    b = select(basis.lacks_k, select(is_trace, Complex<V>{0.0, 0.0}, sum), b);
  }
  const Complex<V> growing = times_exp_where(weights.needs_i(), weights.a * basis.i,
                                             twofold(weights.shift + w) + basis.rest);
  const Complex<V> fading =
      times_exp_where(rough_size(b) > 0.0, b * basis.k, twofold(weights.shift - w) - basis.rest);
  return unless_cancelled(growing + fading, at_most(rough_size(fading), 0x1p1000));
}

// A point of the method's region, for the lanes that are outside it.
template <Lanes V>
NDFN_LANE void replace_unless(Mask<V> covered, Method method, V& nu, Complex<V>& w) {
  const double y = method == Method::temme ? 0x1p-5 : method == Method::miller ? 20 : 1000;
  nu = select(covered, nu, V(method == Method::turning ? y : 0.5));
  w = select(covered, w, Complex<V>{0.0, y});
}

// The error of Debye's exponent is about 2^-62 nu, and that of a recurrence through the turning
// point 2^-50 nu^(2/3).
template <Lanes V>
NDFN_LANE Mask<V> is_in_kernel_range(Method method, V nu, Complex<V> w) {
  return (rough_size(w) > 0x1p-100) & (rough_size(w) < 0x1p50) &
         (nu < (method == Method::turning ? 0x1p13 : 0x1p20)) & suits(method, nu, w);
}

}  // namespace ndfn::math::complex_bessel
