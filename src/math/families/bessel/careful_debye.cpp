#include "math/families/bessel/careful_debye.hpp"

#include "math/families/airy/careful.hpp"
#include "math/families/bessel/debye_polynomials.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::bessel {
namespace {

using std::exp;
using std::log;
using std::sqrt;

// The even and the odd terms of the series, with q = 1 / (v^2 - x^2) and s = |q|^(-1/2).
template <class T>
Pair<T> debye_sums(T v, T q, T s) {
  const T p_squared = v * v * q;
  Pair<T> sums{0, 0};
  T power = 1;
  for (std::size_t k = 0; k < debye_terms; k += 2, power *= q) {
    const T even = power * debye_polynomial(k, p_squared);
    const T odd = power * debye_polynomial(k + 1, p_squared) / s;
    sums = {sums.first + even, sums.second + odd};
    if (std::fabs(value_of(even)) + std::fabs(value_of(odd)) < epsilon_l) break;
  }
  return sums;
}

// The phase less x, modulo 2 pi. It is as large as v^2 / x, and long double may lose its end.
LongDouble phase_offset(LongDouble order, LongDouble argument, LongDouble root) {
  const LongDouble constant_part = (order - 4 * std::rint(order / 4) + 0.5L) * (pi_l / 2);
  // A phase under 256 is right to about 2^-56 in long double.
  if (order * order < 256 * argument) {
    return order * (std::atan2(order, root) - order / (argument + root)) - constant_part;
  }
  const quad::Real v = order;
  const quad::Real x = argument;
  const quad::Real s = quad::sqrt((x - v) * (x + v));
  const quad::Real unreduced = v * quad::atan2(v, s) - v * v / (x + s);
  return static_cast<LongDouble>(quad::remainder(unreduced, 2 * quad::atan2(0, -1))) -
         constant_part;
}

// (atanh(r) - r) / r^3 for w = r^2, |w| <= 1/4.
template <class T>
T atanh_excess(T w) {
  T sum = 0;
  for (int k = 32; k >= 0; --k) sum = sum * w + LongDouble{1} / (2 * k + 3);
  return sum;
}

}  // namespace

// With s = sqrt(x^2 - v^2) and the phase xi = s - v acos(v / x) - pi / 4,
//
//   J + i Y = sqrt(2 / (pi s)) e^(i xi) (even - i odd)
template <class T>
Cylinder<T> debye_oscillating(T v, T x) {
  const T square = (x - v) * (x + v);
  const T s = sqrt(square);
  const auto [even, odd] = debye_sums(v, -1 / square, s);
  const LongDouble size = value_of(x);
  const LongDouble offset = phase_offset(value_of(v), size, value_of(s));
  const LongDouble cosine = std::cos(size) * std::cos(offset) - std::sin(size) * std::sin(offset);
  const LongDouble sine = std::sin(size) * std::cos(offset) + std::cos(size) * std::sin(offset);
  // It is 0, with the derivative of xi.
  const T phase_change =
      with_derivatives(0, v, -std::atan2(value_of(s), value_of(v)), x, value_of(s) / size);
  const T amplitude = sqrt(2 / (pi_l * s));
  const T real = amplitude * (cosine - sine * phase_change);
  const T imaginary = amplitude * (sine + cosine * phase_change);
  return {real * even + imaginary * odd, imaginary * even - real * odd};
}

// With s = sqrt(v^2 - x^2) and the exponent eta = v log((v + s) / x) - s,
//
//   J = e^-eta (even + odd) / sqrt(2 pi s),   Y = e^eta (odd - even) sqrt(2 / (pi s))
template <class T>
Cylinder<T> debye_exponential(T v, T x) {
  // e^9500 is about 1e4126: past the 1e3900 that stands for infinity, but finite in a long double.
  constexpr LongDouble largest_exponent = 9500;
  const T square = (v - x) * (v + x);
  const T s = sqrt(square);
  const T w = square / (v * v);
  T eta = value_of(w) < 0.25L ? s * w * atanh_excess(w) : v * log((v + s) / x) - s;
  // The derivative stays, for it decides the sign of a derivative at a negative order.
  if (value_of(eta) > largest_exponent) {
    eta = (eta - value_of(eta)) + largest_exponent;
  }
  const auto [even, odd] = debye_sums(v, 1 / square, s);
  const T amplitude = sqrt(2 / (pi_l * s));
  const T exponential = exp(eta);
  return {amplitude * (even + odd) / (2 * exponential), amplitude * (odd - even) * exponential};
}

// With w = 1 - x^2 / v^2, (2/3) zeta^(3/2) = atanh(sqrt(w)) - sqrt(w) and t = v^(2/3) zeta,
//
//   J = (4 zeta / w)^(1/4) v^(-1/3) (Ai(t) + B_0(zeta) v^(-4/3) Ai'(t))
//
// and Y is the same with -Bi.
template <class T>
Cylinder<T> olver_transition(T v, T x) {
  const T w = (v - x) * (v + x) / (v * v);
  const T ratio = exp(log(1.5L * atanh_excess(w)) * 2 / 3);  // zeta / w
  const T root = exp(log(v) / 3);
  const T t = w * ratio * root * root;
  const T correction = (std::cbrt(2.0L) / 70 + w * ratio * 2 / 225) / (v * root);  // from B_0
  const T scale = sqrt(2 * sqrt(ratio)) / root;
  const auto combined = [&](airy::Solution at) {
    const T moved = t - value_of(t);
    const T derivative = at.derivative + moved * t * at.value;
    return scale * (at.value + moved * at.derivative + correction * derivative);
  };
  return {combined(airy::ai_l(value_of(t))), -combined(airy::bi_l(value_of(t)))};
}

template Cylinder<LongDouble> debye_oscillating(LongDouble v, LongDouble x);
template Cylinder<LongDual> debye_oscillating(LongDual v, LongDual x);
template Cylinder<LongDouble> debye_exponential(LongDouble v, LongDouble x);
template Cylinder<LongDual> debye_exponential(LongDual v, LongDual x);
template Cylinder<LongDouble> olver_transition(LongDouble v, LongDouble x);
template Cylinder<LongDual> olver_transition(LongDual v, LongDual x);

}  // namespace ndfn::math::bessel
