// A large hypot(v, x) takes log_expansion.hpp. Elsewhere, with k = 1 for C = I and k = -1 for C =
// K, DLMF 10.25.1 and 10.29.2 give
//
//   C_v'  = (v / x) C_v + k C_(v + 1)
//   C_v'' = (v (v - 1) / x^2 + 1) C_v - (k / x) C_(v + 1)
//
// Neither cancels as x falls to 0 if v >= -1/2. Lower orders take the mirror image, in C_(v - 1).
#include "math/families/modified_bessel/careful_second.hpp"

#include "math/families/fallback/limits.hpp"
#include "math/families/modified_bessel/careful.hpp"
#include "math/families/modified_bessel/careful_methods.hpp"
#include "math/families/modified_bessel/log_expansion.hpp"

namespace ndfn::math::modified_bessel::second {
namespace {

// Below this order the recurrences cancel, or the exponents of neighbouring orders lose their
// difference.
constexpr LongDouble lowest_recurred_order = -0x1p20L;

LongDouble sign_of(Kind kind) {
  return kind == Kind::i ? 1 : -1;
}

// For x > 2 |v|, the term in K that a negative order adds to I is under e^-37 of it.
bool suits_expansion(LongDouble v, LongDouble x) {
  return std::hypot(v, x) >= expansion_radius && x > -2 * v;
}

struct LogDerivatives {
  LongDouble slope;  // of the logarithm of the function in its form
  LongDouble in_x_x;
  LongDouble in_v_x;
};

LogDerivatives by_expansion(Kind kind, Form form, LongDouble v, LongDouble x) {
  const LongDouble s = sign_of(kind) * std::hypot(v, x);
  const auto sum = [s, q = x * x / (s * s)](const DoubleSeries& series) {
    LongDouble total = 0;
    for (std::size_t k = series.size(); k-- > 0;) {
      LongDouble term = 0;
      for (std::size_t j = series[k].size(); j-- > 0;) term = term * q + series[k][j];
      total = total / s + term;
    }
    return total;
  };
  const auto& [y, z, w] = log_expansion();
  const LongDouble leading = form == Form::scaled ? v * v / (s + sign_of(kind) * x) : s;
  return {(leading + sum(y)) / x, (sum(z) - v * v / s) / (x * x), v / s * (1 + sum(w) / s) / x};
}

// C at the order v and at the next one, as multiples of exp(exponent).
template <class T>
struct Neighbours {
  T order;  // v, or -v in the mirror image
  T c;
  T next;
  T exponent;
};

template <class T>
Neighbours<T> neighbours(Kind kind, Form form, T v, LongDouble x) {
  using std::exp;
  const Form taken = form == Form::plain ? form : Form::scaled;
  const LongDouble step = value_of(v) < -0.5L ? -1 : 1;
  const ExpScaled<T> c = scaled_value<T>(kind, taken, v, x);
  const ExpScaled<T> next = scaled_value<T>(kind, taken, v + step, x);
  return {step * v, c.factor, next.factor * exp(next.exponent - c.exponent), c.exponent};
}

LongDouble at_origin(Kind kind, Form form, LongDouble v, LongDouble value) {
  if (kind == Kind::k) return infinity;
  if (v == 0) return form == Form::scaled ? 1.5L : 0.5L;
  if (std::isinf(value)) return value;
  if (v == 1 && form == Form::scaled) return -1;
  return fallback::power_at_zero(0.125L, v);
}

LongDouble twice_on_half_line(Kind kind, Form form, LongDouble v, LongDouble x) {
  if (suits_expansion(v, x)) {
    const LogDerivatives log = by_expansion(kind, form, v, x);
    if (form == Form::logarithm) return log.in_x_x;
    return bessel_l(kind, form, Part::value, v, x) * (log.in_x_x + log.slope * log.slope);
  }
  if (v < lowest_recurred_order) return not_a_number;
  if (form == Form::logarithm) {
    const LongDouble slope = bessel_l(kind, form, Part::in_variable, v, x);
    return 1 + v * v / (x * x) - slope / x - slope * slope;
  }
  const auto [w, c, next, exponent] = neighbours(kind, form, v, x);
  const LongDouble k = sign_of(kind);
  const LongDouble plain = (1 + w * (w - 1) / (x * x)) * c - k * next / x;
  return unscaled(ExpScaled<LongDouble>{
      form == Form::plain ? plain : plain + (1 - 2 * k * w / x) * c - 2 * next, exponent});
}

// I_-w is I_w + (2 / pi) sin(pi w) K_w (DLMF 10.27.2), so the slope of its logarithm is a weighted
// mean of theirs. The derivative of the sine is huge beside a whole w, and here it does not have to
// cancel.
LongDouble log_mixed_by_reflection(LongDouble w, LongDouble x) {
  const auto log = [&](Kind kind, Part part) {
    return bessel_l(kind, Form::logarithm, part, w, x);
  };
  const auto gap = [&](Part part) { return log(Kind::k, part) - log(Kind::i, part); };
  const LongDouble whole = log_iv_l(-w, x);
  const LongDouble share_of_i = std::exp(log(Kind::i, Part::value) - whole);
  const LongDouble over_sine =
      2 / pi_l * std::exp(std::fmin(log(Kind::k, Part::value) - whole, 5000));
  const LongDouble share_rate =
      share_of_i * over_sine * (pi_l * cos_pi(w) + sin_pi(w) * gap(Part::in_parameter));
  return -(share_of_i * in_v_x(Kind::i, Form::logarithm, w, x) +
           over_sine * sin_pi(w) * in_v_x(Kind::k, Form::logarithm, w, x) +
           share_rate * gap(Part::in_variable));
}

LongDouble mixed_on_half_line(Kind kind, Form form, LongDouble v, LongDouble x) {
  if (kind == Kind::k && v < 0) return -mixed_on_half_line(kind, form, -v, x);
  if (suits_expansion(v, x)) {
    const LogDerivatives log = by_expansion(kind, form, v, x);
    if (form == Form::logarithm) return log.in_v_x;
    return bessel_l(kind, form, Part::in_parameter, v, x) * log.slope +
           bessel_l(kind, form, Part::value, v, x) * log.in_v_x;
  }
  if (v < lowest_recurred_order) return not_a_number;
  if (form == Form::logarithm && v < -0.5L) return log_mixed_by_reflection(-v, x);
  const auto [w, c, next, exponent] = neighbours(kind, form, LongDual(v, 1), x);
  const LongDouble k = sign_of(kind);
  const LongDual slope = w / x * c + k * (form == Form::scaled ? next - c : next);
  if (form == Form::logarithm) return (slope / c).derivative;
  return unscaled(derivative_of({slope, exponent}));
}

// At v = 0 the derivative in v is 0 for K and -K_0 for I (DLMF 10.38.4). The logarithm's then
// follows from the Wronskian (10.28.2).
LongDouble mixed_at_order_zero(Kind kind, Form form, LongDouble x) {
  if (kind == Kind::k) return 0;
  const auto scaled = [x](Kind which, LongDouble v) {
    return bessel_l(which, Form::scaled, Part::value, v, x);
  };
  if (form == Form::plain) return std::exp(-x) * scaled(Kind::k, 1);
  return std::exp(-2 * x) * (form == Form::scaled
                                 ? scaled(Kind::k, 0) + scaled(Kind::k, 1)
                                 : 1 / (x * scaled(Kind::i, 0) * scaled(Kind::i, 0)));
}

}  // namespace

LongDouble in_x_x(Kind kind, Form form, LongDouble v, LongDouble x) {
  if (kind == Kind::k || is_whole(v)) v = std::fabs(v);
  const LongDouble value = bessel_l(kind, form, Part::value, v, x);
  if (std::isnan(value)) return value;
  if (std::isinf(v)) return form == Form::logarithm ? sign_of(kind) * -infinity : value;
  if (std::isinf(x)) return form == Form::logarithm ? 0 : value;
  const bool flips = kind == Kind::i && form != Form::logarithm && is_odd(v) && std::signbit(x);
  const LongDouble result =
      x == 0 ? at_origin(kind, form, v, value) : twice_on_half_line(kind, form, v, std::fabs(x));
  return flips ? -result : result;
}

LongDouble in_v_x(Kind kind, Form form, LongDouble v, LongDouble x) {
  if (x < 0 || std::isnan(bessel_l(kind, form, Part::value, v, x))) return not_a_number;
  if (std::isinf(x)) return bessel_l(kind, form, Part::in_parameter, v, x);
  if (x == 0 || std::isinf(v))
    return kind == Kind::i && form != Form::logarithm && v > 1 ? 0 : not_a_number;
  const LongDouble least = fallback::least_order(x);
  const auto at_order = [&](LongDouble order) { return mixed_on_half_line(kind, form, order, x); };
  if (std::fabs(v) >= least) return at_order(v);
  return fallback::beside_order_zero(v, least, mixed_at_order_zero(kind, form, x), at_order);
}

// DLMF 10.47.2 and 10.51.5. Far out of range, spherical_l is right only in sign, which the second
// derivative shares.
LongDouble spherical_in_x_x(Kind kind, LongDouble n, LongDouble x) {
  const LongDouble f = spherical_l(kind, Part::value, n, x);
  if (x == 0 && f == 0) return fallback::power_at_zero(1 / 15.0L, n);
  if (x == 0 && f == 1) return 1 / 3.0L;
  if (!(std::fabs(f) > 1e-3000L && std::fabs(f) < 1e3000L)) return f;
  return (1 + n * (n - 1) / (x * x)) * f -
         2 * sign_of(kind) * spherical_l(kind, Part::value, n + 1, x) / x;
}

}  // namespace ndfn::math::modified_bessel::second
