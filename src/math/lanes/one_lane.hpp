// The lane type of a CUDA thread. It also runs on the host, where it gives the same bits.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

struct OneLane {
  struct Mask {
    bool set;
    friend NDFN_LANE Mask operator&(Mask a, Mask b) { return {a.set && b.set}; }
    friend NDFN_LANE Mask operator|(Mask a, Mask b) { return {a.set || b.set}; }
    friend NDFN_LANE Mask operator!(Mask a) { return {!a.set}; }
    friend NDFN_LANE bool any(Mask a) { return a.set; }
  };
  using Bits = std::uint64_t;
  using V = OneLane;
  static constexpr bool fused = true;

  double value;

  NDFN_LANE OneLane(double number) : value(number) {}

  static NDFN_LANE V from_bits(Bits bits) {
    double number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return number;
  }
  friend NDFN_LANE Bits bits_of(V a) {
    Bits bits = 0;
    std::memcpy(&bits, &a.value, sizeof bits);
    return bits;
  }

  friend NDFN_LANE V operator-(V a) { return -a.value; }
  friend NDFN_LANE V operator+(V a, V b) { return a.value + b.value; }
  friend NDFN_LANE V operator-(V a, V b) { return a.value - b.value; }
  friend NDFN_LANE V operator*(V a, V b) { return a.value * b.value; }
  friend NDFN_LANE V operator/(V a, V b) { return a.value / b.value; }
  friend NDFN_LANE V mul_add(V a, V b, V c) { return ::fma(a.value, b.value, c.value); }
  friend NDFN_LANE V mul_sub(V a, V b, V c) { return ::fma(a.value, b.value, -c.value); }
  friend NDFN_LANE V neg_mul_add(V a, V b, V c) { return ::fma(-a.value, b.value, c.value); }
  friend NDFN_LANE V sqrt(V a) { return ::sqrt(a.value); }
  friend NDFN_LANE V abs(V a) { return ::fabs(a.value); }
  friend NDFN_LANE V copysign(V a, V sign) { return ::copysign(a.value, sign.value); }
  friend NDFN_LANE V floor(V a) { return ::floor(a.value); }
  friend NDFN_LANE V rint(V a) { return ::rint(a.value); }

  friend NDFN_LANE Mask operator<(V a, V b) { return {a.value < b.value}; }
  friend NDFN_LANE Mask operator<=(V a, V b) { return {a.value <= b.value}; }
  friend NDFN_LANE Mask operator>(V a, V b) { return b < a; }
  friend NDFN_LANE Mask operator>=(V a, V b) { return b <= a; }
  friend NDFN_LANE Mask operator==(V a, V b) { return {a.value == b.value}; }
  friend NDFN_LANE Mask is_nan(V a) { return {a.value != a.value}; }
  friend NDFN_LANE V select(Mask mask, V a, V b) { return mask.set ? a : b; }
  friend NDFN_LANE double largest(V a) { return a.value; }
  friend NDFN_LANE double smallest(V a) { return a.value; }

  template <std::size_t Terms>
  NDFN_LANE Pair<V> row_polynomials(const double* table, Bits row) const {
    const double* terms = table + row * 2 * Terms;
    Pair<V> sums{terms[2 * Terms - 2], terms[2 * Terms - 1]};
    for (std::size_t k = Terms - 1; k-- > 0;) {
      sums = {mul_add(sums.first, *this, terms[2 * k]),
              mul_add(sums.second, *this, terms[2 * k + 1])};
    }
    return sums;
  }
};

static_assert(Lanes<OneLane>);

}  // namespace ndfn::math
