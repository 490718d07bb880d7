#include "math/bessel/debye.hpp"

#include <array>
#include <numbers>

#include "math/lanes/lanes.hpp"
#include "math/quad.hpp"

namespace ndfn::math::bessel {
namespace {

constexpr std::size_t debye_terms = 18;

// U_k(p) is the sum over j of [k][j] p^(k + 2j), from the recurrence DLMF 10.41.9.
constexpr auto debye_polynomials = [] {
  std::array<std::array<long double, debye_terms>, debye_terms> u{};
  u[0][0] = 1;
  for (std::size_t k = 0; k + 1 < debye_terms; ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      const auto power = static_cast<long double>(k + 2 * j);
      u[k + 1][j] += u[k][j] * (power / 2 + 1 / (8 * (power + 1)));
      u[k + 1][j + 1] -= u[k][j] * (power / 2 + 5 / (8 * (power + 3)));
    }
  }
  return u;
}();

// The phase less x, modulo 2 pi. It is as large as v, so that long double would lose its end.
long double phase_offset(long double order, long double argument) {
  const quad::Real v = order;
  const quad::Real x = argument;
  const quad::Real pi = quad::atan2(0, -1);
  const quad::Real s = quad::sqrt((x - v) * (x + v));
  const quad::Real drift = v * quad::atan2(v, s) - v * v / (x + s);
  const quad::Real lag = (quad::remainder(v, 4) / 2 + 0.25) * pi;
  return static_cast<long double>(quad::remainder(drift - lag, 2 * pi));
}

}  // namespace

long double debye_order_limit(long double x) {
  return x - 20 * std::cbrt(x);
}

std::complex<long double> debye_hankel(long double v, long double x) {
  if (v * v / x > 0x1p60L) return {not_a_number, not_a_number};
  const long double s = std::sqrt((x - v) * (x + v));
  const long double p_squared = -(v / s) * (v / s);
  std::complex<long double> series = 0;
  for (std::size_t k = debye_terms; k-- > 0;) {
    long double u = 0;
    for (std::size_t j = k + 1; j-- > 0;) u = u * p_squared + debye_polynomials[k][j];
    series = {u + series.imag() / s, -series.real() / s};  // times -i / s, plus u
  }
  const long double amplitude = std::sqrt(2 / (std::numbers::pi_v<long double> * s));
  return std::polar(amplitude, x) * std::polar(1.0L, phase_offset(v, x)) * series;
}

}  // namespace ndfn::math::bessel
