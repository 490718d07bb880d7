// Symmetries, limits and derivatives. The methods are in careful_methods.cpp.
#include "math/families/modified_bessel/careful.hpp"

#include "math/families/modified_bessel/careful_methods.hpp"
#include "math/families/modified_bessel/careful_precise.hpp"

namespace ndfn::math::modified_bessel {
namespace {

// No factor brings e to this power, or its inverse, back into a double.
constexpr LongDouble extreme_exponent = 8000;

struct Limit {
  LongDouble value;
  LongDouble x_derivative;
  LongDouble v_derivative;

  LongDouble operator[](Part part) const {
    if (std::isnan(value) || part == Part::value) return value;
    return part == Part::in_variable ? x_derivative : v_derivative;
  }
};

LongDouble infinity_times(LongDouble sign) {
  return sign == 0 ? 0 : sign * infinity;
}

// From I_v(x) ~ (x / 2)^v / Gamma(1 + v). It is also the limit at v = inf.
Limit i_at_zero(Form form, LongDouble v) {
  const bool is_log = form == Form::logarithm;
  if (v < 0 && !is_whole(v)) {
    const LongDouble pole = infinity_times(sin_pi(-v));
    return {is_log ? std::log(pole) : pole, -pole, -pole};
  }
  if (v == 0) return {is_log ? 0.0L : 1.0L, 0, -infinity};
  const LongDouble across_whole = is_odd(v) ? infinity : -infinity;
  if (is_log) return {-infinity, infinity, v < 0 ? across_whole : -infinity};
  const LongDouble order = std::fabs(v);
  return {0, order < 1 ? infinity : order == 1 ? 0.5 : 0, v < 0 ? across_whole : 0};
}

Limit limit_at_infinity(Kind kind, Form form, LongDouble v) {
  if (form == Form::logarithm) {
    return kind == Kind::i ? Limit{infinity, 1, 0} : Limit{-infinity, -1, 0};
  }
  if (kind == Kind::i && form == Form::plain) return {infinity, infinity, infinity_times(-v)};
  return {0, 0, 0};
}

Limit limit_of(Kind kind, Form form, LongDouble v, LongDouble x) {
  if (std::isinf(x))
    return std::isinf(v) ? Limit{not_a_number, 0, 0} : limit_at_infinity(kind, form, v);
  return kind == Kind::i ? i_at_zero(form, v) : Limit{infinity, -infinity, infinity_times(v)};
}

// Unlike unscaled(), it keeps an extreme result finite and not 0, so that sums and products of such
// results keep their signs.
LongDouble joined_value(ExpScaled<LongDouble> scaled) {
  if (scaled.exponent == 0) return scaled.factor;
  const bool is_extreme = std::fabs(scaled.exponent) > extreme_exponent;
  return scaled.factor *
         std::exp(is_extreme ? std::copysign(extreme_exponent, scaled.exponent) : scaled.exponent);
}

LongDouble joined_derivative(Form form, ExpScaled<LongDual> scaled) {
  const auto [factor, exponent] = scaled;
  if (std::isnan(exponent.value)) return not_a_number;
  if (form != Form::logarithm) return joined_value(derivative_of(scaled));
  return factor.value < 0 ? not_a_number : factor.derivative / factor.value + exponent.derivative;
}

LongDouble log_of_size(Kind kind, LongDouble v, LongDouble x, ExpScaled<LongDouble> scaled) {
  const LongDouble value = std::log(std::fabs(scaled.factor)) + scaled.exponent;
  // Float32 needs a relative error even beside a zero, where terms of about this size cancel.
  const LongDouble size = v <= -1 ? std::fmax(x, 1) : x * std::fmin(x, 1);
  return std::fabs(value) < 0x1p-33L * size ? precise_log(kind, v, x) : value;
}

LongDouble derivative_in_order(Kind kind, Form form, LongDouble v, LongDouble x) {
  // Beside v = 0 the series cancel: K is even in v, and the odd part of I may be far the smaller.
  // The derivative is linear there, and its value at 0 is known: 0 for K, and -K_0 for I
  // (DLMF 10.38).
  const LongDouble least = 0x1p-18L / (x < 1 ? 1 - std::log(x) : 1);
  const bool is_tiny = std::fabs(v) < least;
  const LongDouble derivative =
      joined_derivative(form, scaled_value<LongDual>(kind, form, {is_tiny ? least : v, 1}, x));
  if (!is_tiny) return derivative;
  if (kind == Kind::k) return derivative * (v / least);
  ExpScaled<LongDouble> k0 = scaled_value<LongDouble>(Kind::k, Form::plain, 0, x);
  if (form != Form::plain) k0.exponent -= x;
  if (form == Form::logarithm) k0.factor /= bessel_l(kind, Form::scaled, Part::value, 0, x);
  const LongDouble at_zero = -joined_value(k0);
  return at_zero + (derivative - at_zero) * (v / least);
}

// For x >= 0.
LongDouble on_half_line(Kind kind, Form form, Part part, LongDouble v, LongDouble x) {
  if (x == 0 || std::isinf(x) || std::isinf(v)) return limit_of(kind, form, v, x)[part];
  if (part == Part::in_parameter) return derivative_in_order(kind, form, v, x);
  if (part == Part::in_variable)
    return joined_derivative(form, scaled_value<LongDual>(kind, form, v, {x, 1}));
  const ExpScaled<LongDouble> scaled = scaled_value(kind, form, v, x);
  if (form != Form::logarithm) return joined_value(scaled);
  return scaled.factor < 0 ? not_a_number : log_of_size(kind, v, x, scaled);
}

// DLMF 10.47.7 and 10.47.9, for x > 0. If mirrored it is k_n(-x), which is
// -pi i_n(x) - (-1)^n k_n(x).
template <class T>
ExpScaled<T> scaled_spherical(Kind kind, LongDouble n, T x, bool mirrored) {
  using std::sqrt;
  const T order = n + 0.5L;
  const ExpScaled<T> scaled =
      mirrored ? reflected(Form::plain, order, x, 1) : scaled_value(kind, Form::plain, order, x);
  return {scaled.factor * sqrt(pi_l / (2 * x)) * (mirrored ? -pi_l : 1), scaled.exponent};
}

Limit spherical_limit(Kind kind, LongDouble n, LongDouble x, bool mirrored) {
  if (std::isinf(x)) {
    const LongDouble value = mirrored ? -infinity : kind == Kind::i ? infinity : 0;
    return {value, value, 0};
  }
  if (kind == Kind::i) return {n == 0 ? 1.0L : 0.0L, n == 1 ? 1 / 3.0L : 0, 0};
  const LongDouble pole = mirrored && !is_odd(n) ? -infinity : infinity;
  return {pole, -pole, 0};
}

LongDouble spherical_on_half_line(Kind kind, Part part, LongDouble n, LongDouble x, bool mirrored) {
  if (x == 0 || std::isinf(x)) return spherical_limit(kind, n, x, mirrored)[part];
  if (part == Part::value) return joined_value(scaled_spherical(kind, n, x, mirrored));
  // The derivatives of the two factors of i_0 cancel beside 0.
  if (kind == Kind::i && n == 0) return joined_value(scaled_spherical(kind, 1, x, false));
  return joined_derivative(Form::plain, scaled_spherical<LongDual>(kind, n, {x, 1}, mirrored));
}

}  // namespace

LongDouble bessel_l(Kind kind, Form form, Part part, LongDouble v, LongDouble x) {
  if (std::isnan(v) || std::isnan(x)) return not_a_number;
  // Only I of a whole order is real at x < 0, where it has the parity of the order.
  const bool has_parity = kind == Kind::i && is_whole(v) && part != Part::in_parameter &&
                          !(form == Form::logarithm && is_odd(v));
  if (x < 0 && !has_parity) return not_a_number;
  const LongDouble value = on_half_line(kind, form, part, v, std::fabs(x));
  return has_parity && std::signbit(x) && is_odd(v) != (part == Part::in_variable) ? -value : value;
}

LongDouble spherical_l(Kind kind, Part part, LongDouble n, LongDouble x) {
  if (!is_whole(n) || n < 0 || std::isnan(x)) return not_a_number;
  const bool mirrored = kind == Kind::k && std::signbit(x);
  LongDouble value = spherical_on_half_line(kind, part, n, std::fabs(x), mirrored);
  // From here on n + 1/2 rounds to n, so all that is known is an overflow or an underflow.
  if (n >= 0x1p63L && x != 0 && std::isfinite(x)) {
    if (std::fabs(std::log(std::fabs(value))) < 1000) return not_a_number;
    if (mirrored && std::fabs(value) < 1) value = part == Part::value ? -infinity : infinity;
  }
  const bool is_odd_function = kind == Kind::i && is_odd(n);
  return std::signbit(x) && is_odd_function != (part == Part::in_variable) ? -value : value;
}

LongDouble log_iv_l(LongDouble v, LongDouble x) {
  return log_of_size(Kind::i, v, x, scaled_value(Kind::i, Form::logarithm, v, x));
}

}  // namespace ndfn::math::modified_bessel
