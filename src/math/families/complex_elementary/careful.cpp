// The product of two doubles is exact in 113 bits, so a sum of two such products is rounded once.
#include "math/families/complex_elementary/careful.hpp"

#include <algorithm>
#include <array>

#include "math/core/coefficients.hpp"
#include "math/core/complex/coefficients.hpp"
#include "math/precise/big_float.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::complex_elementary {
namespace {

using Quad = quad::Real;

constexpr Quad quad_pi = Quad{2} * (Quad{constants::quarter_turn_high} +
                                    constants::quarter_turn_middle + constants::quarter_turn_low);

bool are_finite(const double* parts, int count) {
  return std::all_of(parts, parts + count, [](double part) { return std::isfinite(part); });
}

bool has_nan(const double* parts, int count) {
  return std::any_of(parts, parts + count, [](double part) { return std::isnan(part); });
}

Result rounded_parts(Quad re, Quad im) {
  return {static_cast<double>(re), static_cast<double>(im)};
}

// e^x (c + is). The exponential stays finite, so that a zero part stays zero.
Result at_height(Quad x, Quad c, Quad s) {
  const Quad size = quad::exp(std::clamp<Quad>(x, -5000, 5000));
  return rounded_parts(size * c, size * s);
}

// e^x, times a phase that is not known.
Result without_phase(Quad x) {
  return x < -750 ? 0 : Result(x > 710 ? infinity : not_a_number, not_a_number);
}

// Beyond |y| = 2^50, the phase would need more digits of the base's logarithm.
Result power_of_base(double base, const double* z) {
  const Quad log = quad::log(base);
  if (!are_finite(z, 2))
    return Result(std::exp(Precise(z[0], z[1]) * static_cast<LongDouble>(log)));
  if (std::fabs(z[1]) > 0x1p50) return without_phase(z[0] * log);
  return at_height(z[0] * log, quad::cos(z[1] * log), quad::sin(z[1] * log));
}

// log|one + x + iy|, where `one` is 0 or 1. The terms of the squared modulus less 1 are exact, and
// those that can cancel are added first.
Quad log_of_modulus(double one, double x, double y) {
  const Quad re = Quad{one} + x;
  const Quad squared = re * re + Quad{y} * y;
  if (squared < 0.5 || squared > 2) return quad::log(squared) / 2;
  if (one != 0) return quad::log1p((Quad{y} * y + 2 * Quad{x}) + Quad{x} * x) / 2;
  const Quad larger = std::max(std::fabs(x), std::fabs(y));
  const Quad smaller = std::min(std::fabs(x), std::fabs(y));
  return quad::log1p((larger * larger - 1) + smaller * smaller) / 2;
}

// The angle of x + iy in half turns, as a multiple of 1/4 and a rest. On an axis or a diagonal the
// rest is 0, so that a power such as (-4)^(1/2) has an exact zero for a part.
struct SplitAngle {
  double whole;
  Quad rest;
};

SplitAngle split_angle(double x, double y) {
  const double whole = std::rint(std::atan2(y, x) * (4 / std::numbers::pi)) / 4;
  const auto direction = [](LongDouble part) { return static_cast<double>(std::rint(part)); };
  const Quad c = direction(cos_pi(whole));
  const Quad s = direction(sin_pi(whole));
  return {whole, quad::atan2(y * c - x * s, x * c + y * s) / quad_pi};
}

template <bool Cosine>
Result of_half_turns(const double* z) {
  if (!std::isfinite(z[0])) {
    const Precise turned(z[0], pi_l * z[1]);
    return Result(Cosine ? std::cos(turned) : std::sin(turned));
  }
  const LongDouble c = cos_pi(z[0]) + 0;
  const LongDouble s = std::copysign(1.0L, z[0]) * (sin_pi(std::fabs(z[0])) + 0);
  const Quad y = std::isnan(z[1]) ? Quad{z[1]} : quad_pi * std::clamp(z[1], -1000.0, 1000.0);
  const auto high = static_cast<LongDouble>(y);
  const auto low = static_cast<LongDouble>(y - high);
  const LongDouble cosh = std::cosh(high) + low * std::sinh(high);
  const LongDouble sinh = std::copysign(std::sinh(high) + low * std::cosh(high), z[1]);
  const auto times = [z](LongDouble a, LongDouble b) {
    return z[0] == 0 && a == 0 && std::isnan(b) ? a : a * b;
  };
  return Result(Cosine ? Precise(times(c, cosh), times(-s, sinh))
                       : Precise(times(s, cosh), times(c, sinh)));
}

// Of e^z - 1, for |z| < 100, where it cancels by more than 113 bits can spare.
double real_part_by_series(double x, double y) {
  constexpr int limbs = 6;
  BigFloat re = rounded_to(BigFloat(x), limbs);
  BigFloat im = rounded_to(BigFloat(y), limbs);
  BigFloat sum = re;
  for (unsigned k = 2; k < 400 && std::max(re.exponent(), im.exponent()) > -250; ++k) {
    const BigFloat next = (re * x - im * y) / k;
    im = (re * y + im * x) / k;
    re = next;
    sum = sum + re;
  }
  return static_cast<double>(unscaled(sum.leading()));
}

Result times_log(double one, const double* parts) {
  const auto [u, v, x, y] = std::array{parts[0], parts[1], parts[2], parts[3]};
  if (has_nan(parts, 4)) return {not_a_number, not_a_number};
  if (u == 0 && v == 0) return 0;
  if (!are_finite(parts, 4) || (one + x == 0 && y == 0)) {
    const Precise log = std::log(Precise(one == 0 ? x : 1.0L + x, y));
    return Result(v == 0 ? log * LongDouble{u} : log * Precise(u, v));
  }
  const Quad log = log_of_modulus(one, x, y);
  const Quad angle = quad::atan2(y, Quad{one} + x);
  return rounded_parts(u * log - v * angle, u * angle + v * log);
}

}  // namespace

Result careful_product(const double* parts) {
  const auto [a, b, c, d] = std::array{parts[0], parts[1], parts[2], parts[3]};
  if (!are_finite(parts, 4)) return Result(Precise(a, b) * Precise(c, d));
  return rounded_parts(Quad{a} * c - Quad{b} * d, Quad{a} * d + Quad{b} * c);
}

Result careful_quotient(const double* parts) {
  const auto [a, b, c, d] = std::array{parts[0], parts[1], parts[2], parts[3]};
  if (!are_finite(parts, 4) || (c == 0 && d == 0)) return Result(Precise(a, b) / Precise(c, d));
  const Quad squared = Quad{c} * c + Quad{d} * d;
  return rounded_parts((Quad{a} * c + Quad{b} * d) / squared,
                       (Quad{b} * c - Quad{a} * d) / squared);
}

Result careful_exp2(const double* z) {
  return power_of_base(2, z);
}

Result careful_exp10(const double* z) {
  return power_of_base(10, z);
}

// Where cos y > 1/2, the real part is expm1(x + log cos y). For a tiny y that logarithm's first
// term is exact, since x can cancel all of it.
Result careful_expm1(const double* z) {
  const auto [x, y] = std::array{z[0], z[1]};
  const Precise power = std::exp(Precise(x, y));
  if (!are_finite(z, 2) || std::fabs(x) > 100) return Result(power - 1.0L);
  const Quad cosine = quad::cos(y);
  const auto im = static_cast<double>(power.imag());
  const Quad plain = quad::exp(x) * cosine - 1;
  if (std::fabs(y) > 0x1p-20 && std::fabs(y) < 64 && plain * plain < 0x1p-100)
    return {real_part_by_series(x, y), im};
  if (cosine < 0.5) return {static_cast<double>(plain), im};
  const Quad square = Quad{y} * y;
  const Quad half_sine = quad::sin(Quad{y} / 2);
  const Quad exponent = std::fabs(y) < 0x1p-20
                            ? (x - square / 2) - square * square * (1 + square * 4 / 15) / 12
                            : x + quad::log1p(-2 * half_sine * half_sine);
  return {static_cast<double>(std::expm1(static_cast<LongDouble>(exponent))), im};
}

Result careful_log1p(const double* z) {
  const Precise log = std::log(Precise(1.0L + z[0], z[1]));
  if (!are_finite(z, 2)) return Result(log);
  return {static_cast<double>(log_of_modulus(1, z[0], z[1])), static_cast<double>(log.imag())};
}

Result careful_sinpi(const double* z) {
  return of_half_turns<false>(z);
}

Result careful_cospi(const double* z) {
  return of_half_turns<true>(z);
}

// The phase is in half turns. Beyond 2^50 of them, it would need more digits of the logarithm.
Result careful_pow(const double* parts) {
  const auto [x, y, u, v] = std::array{parts[0], parts[1], parts[2], parts[3]};
  if (u == 0 && v == 0) return 1;
  if (has_nan(parts, 4)) return {not_a_number, not_a_number};
  if (x == 0 && y == 0) return u > 0 ? 0 : Result(u < 0 ? infinity : not_a_number, not_a_number);
  if (std::isinf(x) != std::isinf(y) && std::isfinite(u) && v == 0) {
    const auto on_axis = [](double part) {
      return std::copysign(std::isinf(part) ? 1.0 : 0.0, part);
    };
    const std::array<double, 4> direction{on_axis(x), on_axis(y), u, 0};
    const Result turn = careful_pow(direction.data());
    return at_height(std::copysign(infinity, u), turn.real(), turn.imag());
  }
  if (!are_finite(parts, 4)) {
    const Precise log = std::log(Precise(x, y));
    return Result(std::exp(v == 0 ? log * LongDouble{u} : log * Precise(u, v)));
  }
  const Quad log = log_of_modulus(0, x, y);
  const auto [whole, rest] = split_angle(x, y);
  const Quad height = u * log - v * (whole + rest) * quad_pi;
  const Quad inexact = u * rest + v * log / quad_pi;
  if (inexact > 0x1p50 || inexact < -0x1p50) return without_phase(height);
  const Quad exact = quad::remainder(Quad{u} * whole, 2);
  const LongDouble axis = std::rint(2 * static_cast<LongDouble>(exact + inexact)) / 2;
  const auto angle = static_cast<LongDouble>((exact - axis) + inexact);
  const Precise turn = Precise(cos_pi(axis), sin_pi(axis)) * Precise(cos_pi(angle), sin_pi(angle));
  // On the real axis, the zero has the sign of y u x^(u - 1).
  const LongDouble side = y == 0 ? y * turn.real() * u * x : y;
  const LongDouble im = turn.imag() == 0 ? std::copysign(0.0L, side) : turn.imag();
  return at_height(height, turn.real() + 0, im);
}

Result careful_xlogy(const double* parts) {
  return times_log(0, parts);
}

Result careful_xlog1py(const double* parts) {
  return times_log(1, parts);
}

}  // namespace ndfn::math::complex_elementary
