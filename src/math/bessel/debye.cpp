#include "math/bessel/debye.hpp"

#include <numbers>

#include "math/bessel/debye_polynomials.hpp"
#include "math/lanes/lanes.hpp"
#include "math/quad.hpp"

namespace ndfn::math::bessel {
namespace {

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
    const long double u = debye_polynomial(k, p_squared);
    series = {u + series.imag() / s, -series.real() / s};  // times -i / s, plus u
  }
  const long double amplitude = std::sqrt(2 / (std::numbers::pi_v<long double> * s));
  return std::polar(amplitude, x) * std::polar(1.0L, phase_offset(v, x)) * series;
}

}  // namespace ndfn::math::bessel
