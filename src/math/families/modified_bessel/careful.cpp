// Symmetries, limits and derivatives. The methods are in careful_methods.cpp.
#include "math/families/modified_bessel/careful.hpp"

#include "math/families/modified_bessel/careful_methods.hpp"
#include "math/families/modified_bessel/careful_precise.hpp"

namespace ndfn::math::modified_bessel {
namespace {

// No factor brings e to this power, or its inverse, back into a double.
constexpr Wide extreme_exponent = 8000;

struct Limit {
  Wide value;
  Wide x_slope;
  Wide v_slope;

  Wide operator[](Part part) const {
    if (std::isnan(value) || part == Part::value) return value;
    return part == Part::x_slope ? x_slope : v_slope;
  }
};

Wide infinity_times(Wide sign) {
  return sign == 0 ? 0 : sign * infinity;
}

// From I_v(x) ~ (x / 2)^v / Gamma(1 + v). It is also the limit at v = inf.
Limit i_at_zero(Form form, Wide v) {
  const bool is_log = form == Form::logarithm;
  if (v < 0 && !is_whole(v)) {
    const Wide pole = infinity_times(sin_pi(-v));
    return {is_log ? std::log(pole) : pole, -pole, -pole};
  }
  if (v == 0) return {is_log ? 0.0L : 1.0L, 0, -infinity};
  const Wide across_whole = is_odd(v) ? infinity : -infinity;
  if (is_log) return {-infinity, infinity, v < 0 ? across_whole : -infinity};
  const Wide order = std::fabs(v);
  return {0, order < 1 ? infinity : order == 1 ? 0.5 : 0, v < 0 ? across_whole : 0};
}

Limit limit_at_infinity(Kind kind, Form form, Wide v) {
  if (form == Form::logarithm) {
    return kind == Kind::i ? Limit{infinity, 1, 0} : Limit{-infinity, -1, 0};
  }
  if (kind == Kind::i && form == Form::plain) return {infinity, infinity, infinity_times(-v)};
  return {0, 0, 0};
}

Limit limit_of(Kind kind, Form form, Wide v, Wide x) {
  if (std::isinf(x))
    return std::isinf(v) ? Limit{not_a_number, 0, 0} : limit_at_infinity(kind, form, v);
  return kind == Kind::i ? i_at_zero(form, v) : Limit{infinity, -infinity, infinity_times(v)};
}

Wide joined_value(Split<Wide> split) {
  if (split.exponent == 0) return split.factor;
  const bool is_extreme = std::fabs(split.exponent) > extreme_exponent;
  return split.factor *
         std::exp(is_extreme ? std::copysign(extreme_exponent, split.exponent) : split.exponent);
}

Wide joined_slope(Form form, Split<Dual> split) {
  const auto [factor, exponent] = split;
  if (std::isnan(exponent.value)) return not_a_number;
  if (form != Form::logarithm) {
    return joined_value({factor.slope + factor.value * exponent.slope, exponent.value});
  }
  return factor.value < 0 ? not_a_number : factor.slope / factor.value + exponent.slope;
}

Wide log_of_size(Kind kind, Wide v, Wide x, Split<Wide> split) {
  const Wide value = std::log(std::fabs(split.factor)) + split.exponent;
  // Float32 needs a relative error even beside a zero, where terms of about this size cancel.
  const Wide size = v <= -1 ? std::fmax(x, 1) : x * std::fmin(x, 1);
  return std::fabs(value) < 0x1p-33L * size ? precise_log(kind, v, x) : value;
}

Wide slope_in_order(Kind kind, Form form, Wide v, Wide x) {
  // Beside v = 0 the series cancel: K is even in v, and the odd part of I may be far the smaller.
  // The slope is linear there, and its value at 0 is known: 0 for K, and -K_0 for I (DLMF 10.38).
  const Wide least = 0x1p-18L / (x < 1 ? 1 - std::log(x) : 1);
  const bool is_tiny = std::fabs(v) < least;
  const Wide slope = joined_slope(form, split_value<Dual>(kind, form, {is_tiny ? least : v, 1}, x));
  if (!is_tiny) return slope;
  if (kind == Kind::k) return slope * (v / least);
  Split<Wide> k0 = split_value<Wide>(Kind::k, Form::plain, 0, x);
  if (form != Form::plain) k0.exponent -= x;
  if (form == Form::logarithm) k0.factor /= wide_bessel(kind, Form::scaled, Part::value, 0, x);
  const Wide at_zero = -joined_value(k0);
  return at_zero + (slope - at_zero) * (v / least);
}

// For x >= 0.
Wide on_half_line(Kind kind, Form form, Part part, Wide v, Wide x) {
  if (x == 0 || std::isinf(x) || std::isinf(v)) return limit_of(kind, form, v, x)[part];
  if (part == Part::v_slope) return slope_in_order(kind, form, v, x);
  if (part == Part::x_slope) return joined_slope(form, split_value<Dual>(kind, form, v, {x, 1}));
  const Split<Wide> split = split_value(kind, form, v, x);
  if (form != Form::logarithm) return joined_value(split);
  return split.factor < 0 ? not_a_number : log_of_size(kind, v, x, split);
}

// DLMF 10.47.7 and 10.47.9, for x > 0. If mirrored it is k_n(-x), which is
// -pi i_n(x) - (-1)^n k_n(x).
template <class T>
Split<T> spherical_split(Kind kind, Wide n, T x, bool mirrored) {
  using std::sqrt;
  const T order = n + 0.5L;
  const Split<T> split =
      mirrored ? reflected(Form::plain, order, x, 1) : split_value(kind, Form::plain, order, x);
  return {split.factor * sqrt(wide_pi / (2 * x)) * (mirrored ? -wide_pi : 1), split.exponent};
}

Limit spherical_limit(Kind kind, Wide n, Wide x, bool mirrored) {
  if (std::isinf(x)) {
    const Wide value = mirrored ? -infinity : kind == Kind::i ? infinity : 0;
    return {value, value, 0};
  }
  if (kind == Kind::i) return {n == 0 ? 1.0L : 0.0L, n == 1 ? 1 / 3.0L : 0, 0};
  const Wide pole = mirrored && !is_odd(n) ? -infinity : infinity;
  return {pole, -pole, 0};
}

Wide spherical_on_half_line(Kind kind, Part part, Wide n, Wide x, bool mirrored) {
  if (x == 0 || std::isinf(x)) return spherical_limit(kind, n, x, mirrored)[part];
  if (part == Part::value) return joined_value(spherical_split(kind, n, x, mirrored));
  // The slopes of the two factors of i_0 cancel beside 0.
  if (kind == Kind::i && n == 0) return joined_value(spherical_split(kind, 1, x, false));
  return joined_slope(Form::plain, spherical_split<Dual>(kind, n, {x, 1}, mirrored));
}

}  // namespace

Wide wide_bessel(Kind kind, Form form, Part part, Wide v, Wide x) {
  if (std::isnan(v) || std::isnan(x)) return not_a_number;
  // Only I of a whole order is real at x < 0, where it has the parity of the order.
  const bool has_parity = kind == Kind::i && is_whole(v) && part != Part::v_slope &&
                          !(form == Form::logarithm && is_odd(v));
  if (x < 0 && !has_parity) return not_a_number;
  const Wide value = on_half_line(kind, form, part, v, std::fabs(x));
  return has_parity && std::signbit(x) && is_odd(v) != (part == Part::x_slope) ? -value : value;
}

Wide wide_spherical(Kind kind, Part part, Wide n, Wide x) {
  if (!is_whole(n) || n < 0 || std::isnan(x)) return not_a_number;
  const bool mirrored = kind == Kind::k && std::signbit(x);
  Wide value = spherical_on_half_line(kind, part, n, std::fabs(x), mirrored);
  // From here on n + 1/2 rounds to n, so all that is known is an overflow or an underflow.
  if (n >= 0x1p63L && x != 0 && std::isfinite(x)) {
    if (std::fabs(std::log(std::fabs(value))) < 1000) return not_a_number;
    if (mirrored && std::fabs(value) < 1) value = part == Part::value ? -infinity : infinity;
  }
  const bool is_odd_function = kind == Kind::i && is_odd(n);
  return std::signbit(x) && is_odd_function != (part == Part::x_slope) ? -value : value;
}

Wide wide_log_iv(Wide v, Wide x, int& sign) {
  const Split<Wide> split = split_value(Kind::i, Form::logarithm, v, x);
  sign = split.factor < 0 ? -1 : 1;
  return log_of_size(Kind::i, v, x, split);
}

Wide wide_log_iv(Wide v, Wide x) {
  int sign = 1;
  return wide_log_iv(v, x, sign);
}

}  // namespace ndfn::math::modified_bessel
