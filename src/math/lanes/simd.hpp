// The lane type of the CPU: several Highway vectors that step together, which hides the latency of
// a kernel's dependent operations. The compiler's flags choose the instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/lanes/lanes.hpp"
#include "math/lanes/native.hpp"

namespace ndfn::math::NDFN_TARGET {

// In these three types, I... is 0, 1, ...: one index for each native vector.
template <std::size_t... I>
struct SimdMask {
  using M = SimdMask;
  hn::Mask<Doubles> part[sizeof...(I)];

  friend NDFN_LANE M operator&(M a, M b) { return {{hn::And(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE M operator|(M a, M b) { return {{hn::Or(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE M operator!(M a) { return {{hn::Not(a.part[I])...}}; }

  friend NDFN_LANE bool any(M a) {
    auto either = a.part[0];
    ((either = hn::Or(either, a.part[I])), ...);
    return !hn::AllFalse(Doubles{}, either);
  }

  // A bit for each lane, the first lowest.
  friend NDFN_LANE std::uint64_t lane_bits(M a) {
    return ((native_bits(a.part[I]) << (I * native_width)) | ...);
  }

 private:
  static NDFN_LANE std::uint64_t native_bits(hn::Mask<Doubles> mask) {
    static_assert(native_width <= 8);
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(Doubles{}, mask, bytes);
    return bytes[0];
  }
};

template <std::size_t... I>
struct SimdBits {
  using B = SimdBits;
  using Native = hn::Vec<Words>;
  Native part[sizeof...(I)];

  NDFN_LANE SimdBits(std::uint64_t word) : part{((void)I, hn::Set(Words{}, word))...} {}
  NDFN_LANE explicit SimdBits(decltype((void)I, Native{})... parts) : part{parts...} {}

  friend NDFN_LANE B operator+(B a, B b) { return B(hn::Add(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator-(B a, B b) { return B(hn::Sub(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator&(B a, B b) { return B(hn::And(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator|(B a, B b) { return B(hn::Or(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator^(B a, B b) { return B(hn::Xor(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator<<(B a, int n) { return B(hn::ShiftLeftSame(a.part[I], n)...); }
  friend NDFN_LANE B operator>>(B a, int n) { return B(hn::ShiftRightSame(a.part[I], n)...); }
};

template <std::size_t... I>
struct SimdLanes {
  using V = SimdLanes;
  using Mask = SimdMask<I...>;
  using Bits = SimdBits<I...>;
  using Native = hn::Vec<Doubles>;
  static constexpr std::size_t width = sizeof...(I) * native_width;
  static constexpr bool fused = NDFN_TARGET_FUSES;

  Native part[sizeof...(I)];

  NDFN_LANE SimdLanes(double number) : part{((void)I, hn::Set(Doubles{}, number))...} {}
  NDFN_LANE explicit SimdLanes(decltype((void)I, Native{})... parts) : part{parts...} {}

  static NDFN_LANE V load(const double* from) {
    return V(hn::LoadU(Doubles{}, from + I * native_width)...);
  }
  NDFN_LANE void store(double* to) const {
    (hn::StoreU(part[I], Doubles{}, to + I * native_width), ...);
  }

  static NDFN_LANE V from_bits(Bits a) { return V(hn::BitCast(Doubles{}, a.part[I])...); }
  friend NDFN_LANE Bits bits_of(V a) { return Bits(hn::BitCast(Words{}, a.part[I])...); }

  friend NDFN_LANE V operator-(V a) { return V(hn::Neg(a.part[I])...); }
  friend NDFN_LANE V operator+(V a, V b) { return V(hn::Add(a.part[I], b.part[I])...); }
  friend NDFN_LANE V operator-(V a, V b) { return V(hn::Sub(a.part[I], b.part[I])...); }
  friend NDFN_LANE V operator*(V a, V b) { return V(hn::Mul(a.part[I], b.part[I])...); }
  friend NDFN_LANE V operator/(V a, V b) { return V(hn::Div(a.part[I], b.part[I])...); }
  friend NDFN_LANE V mul_add(V a, V b, V c) {
    return V(hn::MulAdd(a.part[I], b.part[I], c.part[I])...);
  }
  friend NDFN_LANE V mul_sub(V a, V b, V c) {
    return V(hn::MulSub(a.part[I], b.part[I], c.part[I])...);
  }
  friend NDFN_LANE V neg_mul_add(V a, V b, V c) {
    return V(hn::NegMulAdd(a.part[I], b.part[I], c.part[I])...);
  }
  friend NDFN_LANE V sqrt(V a) { return V(hn::Sqrt(a.part[I])...); }
  friend NDFN_LANE V abs(V a) { return from_bits(bits_of(a) & ~sign_bit); }
  friend NDFN_LANE V copysign(V a, V sign) {
    return from_bits(bits_of(abs(a)) | (bits_of(sign) & sign_bit));
  }
  friend NDFN_LANE V rint(V a) {
    if constexpr (fused) return V(hn::Round(a.part[I])...);
    // Highway's emulation converts to integers, which mishandles huge values and NaN.
    const V size = abs(a);
    return select(size < 0x1p52, copysign((size + 0x1p52) - 0x1p52, a), a);
  }
  friend NDFN_LANE V floor(V a) {
    if constexpr (fused) return V(hn::Floor(a.part[I])...);
    const V nearest = rint(a);
    return select(nearest > a, nearest - 1.0, nearest);
  }

  friend NDFN_LANE Mask operator<(V a, V b) { return {{hn::Lt(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE Mask operator<=(V a, V b) { return {{hn::Le(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE Mask operator>(V a, V b) { return b < a; }
  friend NDFN_LANE Mask operator>=(V a, V b) { return b <= a; }
  friend NDFN_LANE Mask operator==(V a, V b) { return {{hn::Eq(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE Mask is_nan(V a) { return {{hn::IsNaN(a.part[I])...}}; }
  friend NDFN_LANE V select(Mask mask, V a, V b) {
    return V(hn::IfThenElse(mask.part[I], a.part[I], b.part[I])...);
  }

  template <std::size_t Terms>
  NDFN_LANE Pair<V> row_polynomials(const double* table, Bits row) const {
    Pair<V> sums{*this, *this};
    (native_row_polynomials<Terms>(table, row.part[I], part[I], sums.first.part[I],
                                   sums.second.part[I]),
     ...);
    return sums;
  }

  // No lane may be NaN: targets differ in how their minimum and maximum treat it.
  friend NDFN_LANE double largest(V a) {
    Native most = a.part[0];
    ((most = hn::Max(most, a.part[I])), ...);
    return hn::GetLane(hn::MaxOfLanes(Doubles{}, most));
  }
  friend NDFN_LANE double smallest(V a) {
    Native least = a.part[0];
    ((least = hn::Min(least, a.part[I])), ...);
    return hn::GetLane(hn::MinOfLanes(Doubles{}, least));
  }

 private:
  static constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;
};

using Simd = SimdLanes<NDFN_VECTORS_IN_FLIGHT>;
static_assert(Lanes<Simd>);

}  // namespace ndfn::math::NDFN_TARGET
