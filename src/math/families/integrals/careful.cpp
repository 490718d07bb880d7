// E_n         x < 1     the power series (DLMF 8.19.8)
//             beyond    the continued fraction of fraction.hpp
// Ei, Chi     x < 50    the power series (DLMF 6.6.1), less its value at the function's zero
//             beyond    Ei's asymptotic series (DLMF 6.12.2), and half of it for Chi
// Shi         likewise
// Si, Ci      y < 4     power series (DLMF 6.6.5 and 6.6.6), where y = x
//             beyond    the auxiliary functions (DLMF 6.2.19 and 6.2.20), from E_1(i y)
// S, C        likewise (DLMF 7.6.4, 7.6.6, 7.5.3 and 7.5.4), with y = pi x^2 / 2 and E_1/2(i y)
// spence      any x     the dilogarithm's series within 1/2 of 0, and its reflections (DLMF 25.12)
#include "math/families/integrals/careful.hpp"

#include <complex>

#include "math/families/incomplete/careful_tail.hpp"
#include "math/families/integrals/fraction.hpp"
#include "math/precise/dual.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::integrals {
namespace {

constexpr LongDouble euler_gamma = std::numbers::egamma_v<LongDouble>;
// There the least term of Ei's asymptotic series, sqrt(2 pi x) e^-x, is under 2^-67.
constexpr LongDouble asymptotic_start = 50;
constexpr LongDouble auxiliary_start = 4;
// From this size of z + v on, the continued fraction is its first term.
constexpr LongDouble fraction_end = 0x1p66L;

// For n >= 1 and 0 < x < 1. E_n is the sum from k = 1 of c_k (-x)^(k-1) / (k - 1)!, where
// c_k = 1 / (n - k), but c_n = digamma(n) - log(x).
LongDouble expn_series(LongDouble n, LongDouble x) {
  LongDouble power = 1;
  LongDouble digamma = -euler_gamma;
  LongDouble sum = 0;
  for (int k = 1; std::fabs(power) > 0x1p-76L; ++k) {
    sum += power * (k == n ? digamma - std::log(x) : 1 / (n - k));
    power *= -x / k;
    if (k < n) digamma += LongDouble{1} / k;
  }
  return sum;
}

// For a whole n >= 0.
LongDouble expn(LongDouble n, LongDouble x) {
  if (x < 0) return not_a_number;
  if (x == 0) return n > 1 ? 1 / (n - 1) : infinity;
  if (n == 0 || x + n > fraction_end) return std::exp(-x) / (x + n);
  if (x < 1) return expn_series(n, x);
  return std::exp(-x) * scaled_expint(n, x, 14 + static_cast<int>(140 / x));
}

// log(x / r) + sum (x^k - r^k) / (k k!), over the multiples k of `stride`, where r is the zero.
// Every term has the sign of x - r.
LongDouble series_from_root(LongDouble x, const Root& root, int stride) {
  const LongDouble r = LongDouble{root.nearest} + root.rest;
  const LongDouble distance = (x - root.nearest) - root.rest;
  LongDouble power = 1;     // r^(k - 1) / k!
  LongDouble quotient = 1;  // (x^k - r^k) / ((x - r) k!)
  LongDouble sum = 0;
  for (int k = 1; !is_negligible(quotient, sum); ++k) {
    if (k % stride == 0) sum += quotient / k;
    power *= r / (k + 1);
    quotient = quotient * (x / (k + 1)) + power;
  }
  return (x > r / 2 ? std::log1p(distance / r) : std::log(x / r)) + distance * sum;
}

LongDouble asymptotic_expi(LongDouble x) {
  if (std::isinf(x)) return x;
  LongDouble term = 1;
  LongDouble sum = 0;
  for (int k = 1; !is_negligible(term, 1); ++k) {
    term *= k / x;
    sum += term;
  }
  return std::exp(x) / x * (1 + sum);
}

// The sum of y^k / (k! (k + offset)) over k = first, first + 2, ..., each term having `sign` times
// the sign of the one before. `first` is at most 2.
LongDouble alternate_terms(LongDouble y, int first, LongDouble offset, int sign) {
  LongDouble power = first == 0 ? 1 : first == 1 ? y : y * y / 2;
  LongDouble sum = 0;
  for (int k = first; !is_negligible(power, sum); k += 2) {
    sum += power / (k + offset);
    power = power * (y / (sign * (k + 1) * (k + 2))) * y;
  }
  return sum;
}

// The parts of F + i G = i y e^(i y) E_v(i y), turned through the angle y: F cos(y) + G sin(y) and
// F sin(y) - G cos(y). They are what the sine and cosine integrals lack of their limits.
Pair<LongDouble> remainders(LongDouble v, LongDouble y, LongDouble sine, LongDouble cosine) {
  const std::complex<LongDouble> z(0, y);
  const std::complex<LongDouble> auxiliary =
      y > fraction_end ? std::complex<LongDouble>(1, v / y)
                       : z * scaled_expint(v, z, 10 + static_cast<int>(280 / y));
  const LongDouble f = auxiliary.real();
  const LongDouble g = auxiliary.imag();
  return {f * cosine + g * sine, f * sine - g * cosine};
}

// Si and Ci, for x >= auxiliary_start.
Pair<LongDouble> far_sici(LongDouble x) {
  if (std::isinf(x)) return {pi_l / 2, 0};
  const auto [of_sine, of_cosine] = remainders(1, x, std::sin(x), std::cos(x));
  return {pi_l / 2 - of_sine / x, of_cosine / x};
}

// S and C, for a positive x with pi x^2 / 2 >= auxiliary_start. The square's rounding moves the
// phase by 2^-64 x^2, so what it loses is added back.
Pair<LongDouble> far_fresnel(LongDouble x) {
  if (x > fraction_end) return {0.5L, 0.5L};
  const LongDouble high = static_cast<float>(x);
  const LongDouble exact_part = high * high / 2;
  const LongDouble half_turns =
      (exact_part - 2 * std::rint(exact_part / 2)) + (x - high) * (x + high) / 2;
  const auto [of_sine, of_cosine] =
      remainders(0.5L, pi_l * x * x / 2, sin_pi(half_turns), cos_pi(half_turns));
  return {0.5L - of_sine / (pi_l * x), 0.5L + of_cosine / (pi_l * x)};
}

// For |z| <= 1/2.
LongDouble dilogarithm(LongDouble z) {
  LongDouble power = z;
  LongDouble sum = 0;
  for (int k = 1; !is_negligible(power, sum); ++k, power *= z) sum += power / (k * k);
  return sum;
}

}  // namespace

LongDouble exp1(LongDouble x) {
  return expn(1, x);
}

LongDouble expi(LongDouble x) {
  if (x <= 0) return -exp1(-x);
  return x < asymptotic_start ? series_from_root(x, expi_root, 1) : asymptotic_expi(x);
}

double careful_expn(double n, double x) {
  if (!(n == std::rint(n) && n > -infinity && x >= 0)) return not_a_number;
  if (n >= 0) return static_cast<double>(expn(n, x));
  if (x == 0 || std::isinf(x)) return x == 0 ? infinity : 0;
  // Gamma(a, x) / x^a (DLMF 8.19.1). Stirling's exponent cancels where the result is finite.
  const LongDouble a = 1 - LongDouble{n};
  const auto tail = incomplete::gamma_summed_tail({a, x, a - x});
  if (tail.side == incomplete::Side::upper)
    return static_cast<double>(tail.ratio * std::exp(-LongDouble{x}));
  const auto exponent = static_cast<LongDouble>(a * (quad::log(a / quad::Real{x}) - 1));
  return static_cast<double>(tail.mass(incomplete::Side::upper) * std::sqrt(2 * pi_l / a) *
                             std::exp(exponent + gamma::stirling_error(a)));
}

LongDouble shi(LongDouble x) {
  const LongDouble size = std::fabs(x);
  return std::copysign(
      size < asymptotic_start ? alternate_terms(size, 1, 0, 1) : asymptotic_expi(size) / 2, x);
}

LongDouble chi(LongDouble x) {
  const LongDouble size = std::fabs(x);
  return size < asymptotic_start ? series_from_root(size, chi_root, 2) : asymptotic_expi(size) / 2;
}

LongDouble si(LongDouble x) {
  const LongDouble size = std::fabs(x);
  return std::copysign(
      size < auxiliary_start ? alternate_terms(size, 1, 0, -1) : far_sici(size).first, x);
}

LongDouble ci(LongDouble x) {
  const LongDouble size = std::fabs(x);
  if (size >= auxiliary_start) return far_sici(size).second;
  return euler_gamma + std::log(size) - alternate_terms(size, 2, 0, -1);
}

LongDouble fresnel_s(LongDouble x) {
  const LongDouble y = pi_l * x * x / 2;
  if (y < auxiliary_start) return x / 2 * alternate_terms(y, 1, 0.5L, -1);
  return std::copysign(far_fresnel(std::fabs(x)).first, x);
}

LongDouble fresnel_c(LongDouble x) {
  const LongDouble y = pi_l * x * x / 2;
  if (y < auxiliary_start) return x / 2 * alternate_terms(y, 0, 0.5L, -1);
  return std::copysign(far_fresnel(std::fabs(x)).second, x);
}

LongDouble spence(LongDouble x) {
  constexpr LongDouble at_zero = pi_l * pi_l / 6;
  if (x <= 0) return x == 0 ? at_zero : not_a_number;
  if (std::isinf(x)) return -x;
  if (x >= 0.5L && x <= 1) return dilogarithm(1 - x);
  const LongDouble logarithm = std::log(x);
  if (x < 1) return at_zero - logarithm * std::log1p(-x) - dilogarithm(x);
  return -(x <= 2 ? dilogarithm((x - 1) / x) : spence(1 / x)) - logarithm * logarithm / 2;
}

}  // namespace ndfn::math::integrals
