// The kernels' methods in long double, with the limits, and a Taylor step beside the real axis.
//
// There is no method for an order over 2^50, or over 2^30 near its turning point.
#include "math/families/complex_bessel/careful.hpp"

#include <algorithm>
#include <array>

#include "math/core/complex/long_lane.hpp"
#include "math/families/airy/careful.hpp"
#include "math/families/bessel/careful.hpp"
#include "math/families/bessel/debye_polynomials.hpp"
#include "math/families/complex_bessel/kernel_airy.hpp"
#include "math/families/complex_bessel/kernel_forms.hpp"

namespace ndfn::math::complex_bessel {
namespace {

using V = LongLane;

const LongComplex no_value{not_a_number, not_a_number};

std::span<const LongDouble> long_debye_table() {
  static const std::vector<LongDouble> table = [] {
    std::vector<LongDouble> all;
    for (std::size_t k = 0; k < bessel::debye_terms; ++k) {
      all.insert(all.end(), bessel::debye_polynomials[k].begin(),
                 bessel::debye_polynomials[k].begin() + k + 1);
    }
    return all;
  }();
  return table;
}

Method method_at(V nu, LongComplex w) {
  for (const Method method : {Method::debye, Method::temme, Method::miller}) {
    if (any(suits(method, nu, w))) return method;
  }
  return Method::turning;
}

LongComplex off_axis(Form form, V order, V x, V y) {
  const Continued<V> at = continued(form, order, x, y);
  const Method method = method_at(abs(at.v), at.w);
  if (std::fabs(at.v.value) > (method == Method::turning ? 0x1p30L : 0x1p50L)) return no_value;
  return value_by(method, long_debye_table().data(), form, at);
}

// An overflowed Y stays finite, so that its multiples can be added.
LongComplex on_axis(Form form, V order, V x, V y) {
  const V v = form.is_spherical() ? order + 0.5 : order;
  const LongDouble nu = std::fabs(v.value);
  const LongDouble size = std::fabs(x.value);
  return from_real_pair<V>(form,
                           {bessel::jv_l(nu, size), std::max(bessel::yv_l(nu, size), -1e4000L)}, v,
                           x, copysign(V(0.0), y));
}

// C' = (v / x) C_v - C_(v + 1) (DLMF 10.6.2), and likewise for a spherical function.
LongComplex beside_axis(Form form, V order, V x, V y) {
  const LongComplex value = on_axis(form, order, x, y);
  if (y.value == 0) return value;
  const LongComplex step = times_i(value * (order / x) - on_axis(form, order + 1.0, x, y)) * y;
  return (value + step) * V(form.is_scaled() ? std::exp(-std::fabs(y.value)) : 1);
}

// At 0, a negative order gives the limit along the positive real axis.
LongComplex at_zero(Form form, V order) {
  if (form.solution == Solution::k) return {infinity, 0.0};
  const LongComplex value =
      on_axis({form.is_modified() ? Solution::j : form.solution, Variant::plain}, order, 0.0, 0.0);
  return form.is_spherical() && form.solution != Solution::y
             ? LongComplex{order.value == 0 ? 1.0 : 0.0, 0.0}
             : value;
}

// A function that grows there has no phase, except for I along the real axis.
std::complex<double> at_infinity(Form form, double x, double y) {
  const double upwards = form.solution == Solution::h2 ? -y : y;
  const bool grows = form.is_hankel()               ? upwards == -infinity
                     : form.solution == Solution::k ? x == -infinity
                                                    : std::isinf(form.is_modified() ? x : y);
  if (!grows || form.is_scaled()) return 0;
  return {infinity, form.solution == Solution::i && x > 0 && y == 0 ? y : not_a_number};
}

// Beside the axis, a value that has overflowed has no step.
LongComplex long_bessel(Form form, V order, V x, V y) {
  if (x.value == 0 && y.value == 0) return at_zero(form, order);
  if (!form.has_own_axis() || !any(is_beside_axis(order, x, y))) return off_axis(form, order, x, y);
  const LongComplex value = beside_axis(form, order, x, y);
  return y.value == 0 || std::fabs(rough_size(value).value) < 1e3000L ? value
                                                                      : off_axis(form, order, x, y);
}

Form form_of_code(double code) {
  const auto number = static_cast<int>(std::fmod(std::fabs(code), 100));
  return {static_cast<Solution>(number % 6), static_cast<Variant>(number / 6 % 3)};
}

int derivatives_in_code(double code) {
  return static_cast<int>(std::clamp(code / 100, 0.0, 2.0));
}

// The derivative of the order k in z, of a function that is not scaled. It is a sum over the two
// neighbouring orders (DLMF 10.6.1, 10.29.1, 10.51.1, 10.51.4), unless those would be rounded.
LongComplex long_derivative(Form form, int k, V v, V x, V y) {
  if (k == 0) return long_bessel(form, v, x, y);
  const auto at = [&](V order) { return long_derivative(form, k - 1, order, x, y); };
  const V lower = form.solution == Solution::k ? -1.0 : 1.0;
  const V upper = form.solution == Solution::i ? 1.0 : -1.0;
  if (form.is_spherical())
    return (at(abs(v - 1.0)) * (lower * v) + at(v + 1.0) * (upper * (v + 1.0))) * (0.5 / (v + 0.5));
  if (v.value == 0 || std::fabs(v.value) > 0x1p-10L) {
    const LongComplex below = at(v - 1.0) * lower;
    const LongComplex above = at(v + 1.0) * upper;
    // Terms that have saturated could cancel.
    const LongComplex outer = v.value < 0 ? below : above;
    return rough_size(outer).value > 1e1000L ? outer : (below + above) * V(0.5);
  }
  const LongComplex inverse = reciprocal(LongComplex{x, y});
  const LongComplex value = long_bessel(form, v, x, y);
  const LongComplex next = long_bessel(form, v + 1.0, x, y) * upper;
  if (k == 1) return value * inverse * v + next;
  return (value * inverse * (v * (v - 1.0)) - next) * inverse +
         (form.is_modified() ? value : -value);
}

bool are_all_finite(const double* args) {
  return std::all_of(args, args + 4, [](double a) { return std::isfinite(a); });
}

// The derivative at 0 of a function of a real step, from its central differences up to the eighth.
template <class F>
LongComplex central_derivative(F at_step, LongDouble h) {
  constexpr std::array weights{4 / 5.0L, -1 / 5.0L, 4 / 105.0L, -1 / 280.0L};
  LongComplex sum{0.0, 0.0};
  for (std::size_t j = 0; j < weights.size(); ++j)
    sum = sum + (at_step(V((j + 1) * h)) - at_step(V((j + 1) * -h))) * V(weights[j] / h);
  return sum;
}

// The derivatives in w of the basis, where its exponentials e^(+-w) times e^(delta w) are taken
// for exact. Its factors are smooth, and are differenced along the ray.
Basis<V> debye_derivatives(V nu, LongComplex w, V delta) {
  const LongDouble* table = long_debye_table().data();
  Basis<V> basis = debye_basis(table, nu, w);
  const auto rate = [&](LongComplex Basis<V>::*factor) {
    return central_derivative([&](V h) { return debye_basis(table, nu, w * (1.0 + h)).*factor; },
                              0x1p-14L) /
           w;
  };
  const LongComplex s =
      complex_sqrt(LongComplex{norm(LongComplex{w.re, nu}) - w.im * w.im, 2.0 * w.re * w.im});
  const LongComplex of_rest = reciprocal(w * (s + w)) * (nu * nu);
  basis.i = rate(&Basis<V>::i) + basis.i * (of_rest + (delta + 1.0));
  basis.k = rate(&Basis<V>::k) - basis.k * (of_rest + (1.0 - delta));
  return basis;
}

}  // namespace

Table debye_table() {
  static const std::vector<double> table = as_doubles(long_debye_table());
  return table_of(table);
}

std::complex<double> careful_bessel(Form form, double order, double x, double y) {
  if (!any(is_order_of(form, V(order))) || std::isnan(x) || std::isnan(y)) return complex_nan;
  if (std::isinf(x) || std::isinf(y)) return at_infinity(form, x, y);
  return as_result(long_bessel(form, order, x, y));
}

// The step is small against the rate at which the function turns or grows with its order.
std::complex<double> careful_order_derivative(const double* args) {
  if (!are_all_finite(args)) return complex_nan;
  const LongDouble order = args[1];
  const LongDouble x = args[2];
  const LongDouble y = args[3];
  const Form form = form_of_code(args[0]);
  if (x == 0 && y == 0) {
    return order > 0 && (form.solution == Solution::j || form.solution == Solution::i)
               ? 0
               : complex_nan;
  }
  // Its differences would be those of a saturated exponential.
  if (rough_size(long_bessel(form, order, x, y)).value > 1e1000L) return {infinity, not_a_number};
  const LongDouble rate = 4 + std::log1p(2 * (std::fabs(order) + 1) / std::hypot(x, y));
  const LongDouble h = std::ldexp(1.0L, -std::ilogb(rate) - 6);
  return as_result(central_derivative(
      [&](V step) {
        return long_derivative(form, derivatives_in_code(args[0]), order + step, x, y);
      },
      h));
}

std::complex<double> careful_derivative(const double* args) {
  if (!are_all_finite(args)) return complex_nan;
  return as_result(long_derivative(form_of_code(args[0]), derivatives_in_code(args[0]), args[1],
                                   args[2], args[3]));
}

// Up to |z| = 2^17, or for a large order, the terms of the recurrence cancel by less than the spare
// digits.
std::complex<double> careful_scaled_derivative(const double* args) {
  if (!are_all_finite(args)) return complex_nan;
  const auto [v, x, y] = std::array<V, 3>{args[1], args[2], args[3]};
  const Form form = form_of_code(args[0]);
  const Continued<V> at = continued(form, v, x, y);
  const Combination<V> weights = weights_of(form, at);
  const V delta = select(weights.shift.re + weights.shift.im > 0.0, V(1.0), V(-1.0));
  // dw/dz, or its conjugate where w is a function of the conjugate of z.
  const V side = select(at.is_left, V(-1.0), V(1.0));
  const LongComplex turn = conj_where(
      at.is_conjugate, form.is_modified() ? LongComplex{side, 0.0} : LongComplex{0.0, side});
  if (rough_size(at.w).value > std::max(0x1p17L, 16 * std::fabs(v.value))) {
    const LongComplex value =
        combined(weights, debye_derivatives(abs(v), at.w, delta), abs(v), at.w);
    return as_result(conj_where(at.is_conjugate, value) * turn);
  }
  const LongComplex next = long_bessel(form, v + 1.0, x, y);
  const LongComplex rate = reciprocal(LongComplex{x, y}) * v + turn * delta;
  return as_result(long_bessel(form, v, x, y) * rate +
                   (form.solution == Solution::i ? next : -next));
}

// On the negative axis w'' = x w, so a step along it is a wave of the wavenumber sqrt(-x). Beyond
// |x| = 2^55, where zeta has too few digits, that step is exact for any result in range.
std::complex<double> careful_airy(bool is_bi, bool is_derivative, double x, double y) {
  if (std::isnan(x) || !std::isfinite(y)) return complex_nan;
  const airy::Solution real = is_bi ? airy::bi_l(x) : airy::ai_l(x);
  if (y == 0) return {static_cast<double>(is_derivative ? real.derivative : real.value), y};
  if (std::isinf(x)) return x > 0 && !is_bi ? 0 : std::complex(infinity, not_a_number);
  const LongDouble wavenumber = std::sqrt(std::fabs(LongDouble{x}));
  if (any(is_beside_negative_axis<V>(x, y)) || (x < -0x1p55 && std::fabs(y) * wavenumber < 5000)) {
    const LongDouble cosh = std::cosh(y * wavenumber);
    const LongDouble sinh = std::sinh(y * wavenumber) / wavenumber;
    return is_derivative ? as_result({real.derivative * cosh, x * real.value * sinh})
                         : as_result({real.value * cosh, real.derivative * sinh});
  }
  const AiryForm form{is_bi, is_derivative};
  const LongComplex z = long_complex(x, std::fabs(y));
  if (norm(z).value <= 4) return as_result(airy_series(form, long_complex(x, y)));
  const AiryPoint<V> at = airy_point(z);
  const LongComplex value = airy_by(method_at(0.5, at.w), long_debye_table().data(), form, z, at);
  return as_result(y < 0 ? conj(value) : value);
}

}  // namespace ndfn::math::complex_bessel
