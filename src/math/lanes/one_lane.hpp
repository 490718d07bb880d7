// The lane types of a CUDA thread. They also run on the host, where they give the same bits.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "math/lanes/lanes.hpp"
#include "math/lanes/thread_row.hpp"

namespace ndfn::math {

template <class T>
struct OneLaneOf {
  struct Mask {
    bool set;
    friend NDFN_LANE Mask operator&(Mask a, Mask b) { return {a.set && b.set}; }
    friend NDFN_LANE Mask operator|(Mask a, Mask b) { return {a.set || b.set}; }
    friend NDFN_LANE Mask operator!(Mask a) { return {!a.set}; }
    friend NDFN_LANE bool any(Mask a) { return a.set; }
  };
  using Number = T;
  using Bits = Word<T>;
  using V = OneLaneOf;
  static constexpr bool fused = true;

  T value;

  template <class Arithmetic>
  requires std::is_arithmetic_v<Arithmetic> NDFN_LANE OneLaneOf(Arithmetic number)
      : value(static_cast<T>(number)) {}

  static NDFN_LANE V from_bits(Bits bits) {
    T number = 0;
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
  friend NDFN_LANE V mul_add(V a, V b, V c) { return std::fma(a.value, b.value, c.value); }
  friend NDFN_LANE V mul_sub(V a, V b, V c) { return std::fma(a.value, b.value, -c.value); }
  friend NDFN_LANE V neg_mul_add(V a, V b, V c) { return std::fma(-a.value, b.value, c.value); }
  friend NDFN_LANE V sqrt(V a) { return std::sqrt(a.value); }
  friend NDFN_LANE V abs(V a) { return std::fabs(a.value); }
  friend NDFN_LANE V copysign(V a, V sign) { return std::copysign(a.value, sign.value); }
  friend NDFN_LANE V floor(V a) { return std::floor(a.value); }
  friend NDFN_LANE V rint(V a) { return std::rint(a.value); }

  friend NDFN_LANE Mask operator<(V a, V b) { return {a.value < b.value}; }
  friend NDFN_LANE Mask operator<=(V a, V b) { return {a.value <= b.value}; }
  friend NDFN_LANE Mask operator>(V a, V b) { return b < a; }
  friend NDFN_LANE Mask operator>=(V a, V b) { return b <= a; }
  friend NDFN_LANE Mask operator==(V a, V b) { return {a.value == b.value}; }
  friend NDFN_LANE Mask is_nan(V a) { return {a.value != a.value}; }
  friend NDFN_LANE V select(Mask mask, V a, V b) { return mask.set ? a : b; }
  friend NDFN_LANE V lesser_of(V a, V b) { return select(a < b, a, b); }
  friend NDFN_LANE V greater_of(V a, V b) { return select(a > b, a, b); }
  friend NDFN_LANE double largest(V a) { return a.value; }
  friend NDFN_LANE double smallest(V a) { return a.value; }

  template <std::size_t Terms>
  NDFN_LANE Four<V> row_polynomials(const double* table, std::uint32_t row_count, Bits row) const {
    const auto index = static_cast<std::uint32_t>(row);
    const ThreadRow<Terms> terms(table, index < row_count ? index : row_count - 1);
    const auto sums_of = [&](std::size_t side) {
      Pair<double> sums = terms.pairs[2 * Terms - 2 + side];
      for (std::size_t k = Terms - 1; k > 0; --k) {
        const Pair<double> next = terms.pairs[2 * k - 2 + side];
        sums = {std::fma(sums.first, value, next.first), std::fma(sums.second, value, next.second)};
      }
      return sums;
    };
    Pair<double> low = sums_of(0);
    Pair<double> high = sums_of(1);
    swap_if(terms.has_sides_swapped, low, high);
    return {low.first, low.second, high.first, high.second};
  }

  static NDFN_LANE Four<V> small_row(const float* table, Bits row) {
    const float* entries = table + row % small_table_rows * small_table_columns;
    return {entries[0], entries[1], entries[2], entries[3]};
  }

  template <std::size_t Degree>
  NDFN_LANE Pair<V> small_polynomial(const float* table, Bits row) const {
    const float* entries = table + row % small_table_rows * small_table_columns;
    V sum = entries[Degree + 1];
    for (std::size_t k = Degree; k > 0; --k) sum = mul_add(sum, *this, entries[k]);
    return {entries[0], sum};
  }
};

using OneLane = OneLaneOf<double>;
using OneF32Lane = OneLaneOf<float>;
static_assert(Lanes<OneLane> && Lanes<OneF32Lane>);

}  // namespace ndfn::math
