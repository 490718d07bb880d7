// One LongDouble as a lane type. On it, the methods of a complex kernel are also its careful path:
// they get 11 more bits, and exponents so large that the kernel's limits no longer apply.
//
// It has no access to its bits. So each function of this folder that uses them has an overload
// here.
#pragma once

#include <complex>
#include <span>
#include <vector>

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/precise/long_double.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math {

struct LongLane {
  struct Mask {
    bool set;
    friend Mask operator&(Mask a, Mask b) { return {a.set && b.set}; }
    friend Mask operator|(Mask a, Mask b) { return {a.set || b.set}; }
    friend Mask operator!(Mask a) { return {!a.set}; }
    friend bool any(Mask a) { return a.set; }
  };
  using Number = LongDouble;
  using V = LongLane;
  static constexpr bool fused = false;

  LongDouble value;

  LongLane(LongDouble number) : value(number) {}
  LongLane(double number) : value(number) {}

  friend V operator-(V a) { return -a.value; }
  friend V operator+(V a, V b) { return a.value + b.value; }
  friend V operator-(V a, V b) { return a.value - b.value; }
  friend V operator*(V a, V b) { return a.value * b.value; }
  friend V operator/(V a, V b) { return a.value / b.value; }
  friend V mul_add(V a, V b, V c) { return a * b + c; }
  friend V mul_sub(V a, V b, V c) { return a * b - c; }
  friend V neg_mul_add(V a, V b, V c) { return c - a * b; }
  friend V sqrt(V a) { return std::sqrt(a.value); }
  friend V abs(V a) { return std::fabs(a.value); }
  friend V copysign(V a, V sign) { return std::copysign(a.value, sign.value); }
  friend V floor(V a) { return std::floor(a.value); }
  friend V rint(V a) { return std::rint(a.value); }

  friend Mask operator<(V a, V b) { return {a.value < b.value}; }
  friend Mask operator<=(V a, V b) { return {a.value <= b.value}; }
  friend Mask operator>(V a, V b) { return b < a; }
  friend Mask operator>=(V a, V b) { return b <= a; }
  friend Mask operator==(V a, V b) { return {a.value == b.value}; }
  friend Mask is_nan(V a) { return {std::isnan(a.value)}; }
  friend V select(Mask mask, V a, V b) { return mask.set ? a : b; }
  friend V lesser_of(V a, V b) { return select(a < b, a, b); }
  friend V greater_of(V a, V b) { return select(a > b, a, b); }
  friend double largest(V a) { return static_cast<double>(a.value); }
  friend double smallest(V a) { return static_cast<double>(a.value); }
};

using LongComplex = Complex<LongLane>;
using LongTwofold = Twofold<LongLane>;

// Veltkamp's splitting.
inline Extended<LongLane> halves_of(LongLane a) {
  constexpr auto half_digits = (std::numeric_limits<LongDouble>::digits + 1) / 2;
  const LongLane spread = a * (static_cast<LongDouble>(std::uint64_t{1} << half_digits) + 1);
  const LongLane high = spread - (spread - a);
  return {high, a - high};
}

inline LongLane negate_by(LongLane a, LongLane sign) {
  return std::signbit(sign.value) ? -a : a;
}

LongTwofold as_twofold(quad::Real x);

LongComplex unit(const LongTwofold& x);
LongComplex half_turns(const LongLane& x);
LongLane real_expm1(const LongLane& x);
LongComplex times_real_exp(const LongComplex& factor, const LongTwofold& x);
LongComplex complex_log(const LongComplex& z);

// These two are within 2^-110.
LongTwofold twofold_log(LongTwofold x);
Complex<LongTwofold> twofold_log(const Complex<LongTwofold>& z);

// A kernel's copy of a table that the careful path has in full.
inline std::vector<double> as_doubles(std::span<const LongDouble> table) {
  return {table.begin(), table.end()};
}

inline LongComplex long_complex(double re, double im) {
  return {re, im};
}

inline std::complex<double> as_result(LongComplex z) {
  return {static_cast<double>(z.re.value), static_cast<double>(z.im.value)};
}

inline constexpr std::complex<double> complex_nan{not_a_number, not_a_number};

}  // namespace ndfn::math
