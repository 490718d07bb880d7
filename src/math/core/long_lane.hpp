// One LongDouble as a lane type. On it, the methods of a kernel can also be its careful path: they
// get 11 more bits, and exponents so large that the kernel's limits no longer apply.
//
// It has no access to its bits. So each core that uses them has an overload here.
#pragma once

#include "math/core/extended.hpp"
#include "math/precise/long_double.hpp"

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

  template <class Arithmetic>
  requires std::is_arithmetic_v<Arithmetic> LongLane(Arithmetic number)
      : value(static_cast<LongDouble>(number)) {}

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

template <Grade>
LongLane times_exp(LongLane factor, Extended<LongLane> exponent) {
  if (factor.value == 0) return factor;
  const LongDouble power = std::exp(exponent.high.value);
  return factor * (std::isnormal(power) ? power * std::exp(exponent.low.value) : power);
}

template <Grade>
LongLane exp_of_any(LongLane x) {
  return std::exp(x.value);
}

template <Grade>
LongLane expm1_of(LongLane x) {
  return std::expm1(x.value);
}

template <Grade>
LongLane log_of_normal(LongLane x) {
  return std::log(x.value);
}

template <Grade>
LongLane log1p_of(LongLane x) {
  return std::log1p(x.value);
}

}  // namespace ndfn::math
