// The lane types of the CPU: several Highway vectors that step together, which hides the latency of
// a kernel's dependent operations. The compiler's flags choose the instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/lanes/lanes.hpp"
#include "math/lanes/native_small_rows.hpp"

namespace ndfn::math::NDFN_ISA {

// In these three types, T is a lane's type, and I... is 0, 1, ...: one index for each native
// vector.
template <class T, std::size_t... I>
struct SimdMask {
  using M = SimdMask;
  hn::Mask<Tag<T>> part[sizeof...(I)];

  friend NDFN_LANE M operator&(M a, M b) { return {{native_and(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE M operator|(M a, M b) { return {{hn::Or(a.part[I], b.part[I])...}}; }
  friend NDFN_LANE M operator!(M a) { return {{hn::Not(a.part[I])...}}; }

  friend NDFN_LANE bool any(M a) {
    auto either = a.part[0];
    ((either = hn::Or(either, a.part[I])), ...);
    return !hn::AllFalse(Tag<T>{}, either);
  }

  // As bits of the words from bit `first` on. The vectors of a word must come in order.
  NDFN_LANE void store(std::uint64_t* words, std::size_t first) const {
    if constexpr (native_width<T> % 8 == 0) {
      auto* bytes = reinterpret_cast<std::uint8_t*>(words) + first / 8;
      (hn::StoreMaskBits(Tag<T>{}, part[I], bytes + I * native_width<T> / 8), ...);
    } else {
      const std::uint64_t bits = ((few_bits(part[I]) << (I * native_width<T>)) | ...);
      words[first / 64] = (first % 64 == 0 ? 0 : words[first / 64]) | (bits << first % 64);
    }
  }

 private:
  static NDFN_LANE std::uint64_t few_bits(hn::Mask<Tag<T>> mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(Tag<T>{}, mask, bytes);
    return bytes[0];
  }
};

template <class T, std::size_t... I>
struct SimdBits {
  using B = SimdBits;
  Native<T> part[sizeof...(I)];

  NDFN_LANE SimdBits(T word) : part{((void)I, hn::Set(Tag<T>{}, word))...} {}
  NDFN_LANE explicit SimdBits(decltype((void)I, Native<T>{})... parts) : part{parts...} {}

  friend NDFN_LANE B operator+(B a, B b) { return B(hn::Add(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator-(B a, B b) { return B(hn::Sub(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator&(B a, B b) { return B(hn::And(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator|(B a, B b) { return B(hn::Or(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator^(B a, B b) { return B(hn::Xor(a.part[I], b.part[I])...); }
  friend NDFN_LANE B operator<<(B a, int n) { return B(hn::ShiftLeftSame(a.part[I], n)...); }
  friend NDFN_LANE B operator>>(B a, int n) { return B(hn::ShiftRightSame(a.part[I], n)...); }
};

template <class T, std::size_t... I>
struct SimdLanes {
  using V = SimdLanes;
  using Number = T;
  using Mask = SimdMask<T, I...>;
  using Bits = SimdBits<Word<T>, I...>;
  static constexpr std::size_t width = sizeof...(I) * native_width<T>;
  static constexpr bool fused = NDFN_ISA_FUSES;

  Native<T> part[sizeof...(I)];

  NDFN_LANE SimdLanes(double number)
      : part{((void)I, hn::Set(Tag<T>{}, static_cast<T>(number)))...} {}
  NDFN_LANE explicit SimdLanes(decltype((void)I, Native<T>{})... parts) : part{parts...} {}

  static NDFN_LANE V load(const T* from) {
    return V(hn::LoadU(Tag<T>{}, from + I * native_width<T>)...);
  }
  template <class Short>
  static NDFN_LANE V load_as_double(const Short* from) {
    const hn::Rebind<Short, Tag<T>> shorts;
    return V(hn::PromoteTo(Tag<T>{}, hn::LoadU(shorts, from + I * native_width<T>))...);
  }
  NDFN_LANE void store(T* to) const {
    (hn::StoreU(part[I], Tag<T>{}, to + I * native_width<T>), ...);
  }
  NDFN_LANE void store_rounded(float* to) const {
    (hn::StoreU(native_to_floats(part[I]), HalfOfFloats{}, to + I * native_width<T>), ...);
  }

  static NDFN_LANE V from_bits(Bits a) { return V(hn::BitCast(Tag<T>{}, a.part[I])...); }
  friend NDFN_LANE Bits bits_of(V a) { return Bits(hn::BitCast(Tag<Word<T>>{}, a.part[I])...); }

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
  friend NDFN_LANE V abs(V a) { return from_bits(bits_of(a) & ~sign_bit<T>); }
  friend NDFN_LANE V copysign(V a, V sign) {
    return from_bits(bits_of(abs(a)) | (bits_of(sign) & sign_bit<T>));
  }
  friend NDFN_LANE V rint(V a) {
    if constexpr (!is_emulated) return V(hn::Round(a.part[I])...);
    // Highway's emulation converts to integers, which mishandles huge values and NaN.
    const V size = abs(a);
    return select(size < 0x1p52, copysign((size + 0x1p52) - 0x1p52, a), a);
  }
  friend NDFN_LANE V floor(V a) {
    if constexpr (!is_emulated) return V(hn::Floor(a.part[I])...);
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
  friend NDFN_LANE V lesser_of(V a, V b) { return V(native_lesser(a.part[I], b.part[I])...); }
  friend NDFN_LANE V greater_of(V a, V b) { return V(native_greater(a.part[I], b.part[I])...); }

  template <std::size_t Terms>
  NDFN_LANE Four<V> row_polynomials(const double* table, std::uint32_t row_count, Bits row) const {
    std::uint64_t rows[width];
    (store_row_addresses<Terms * sizeof(Four<double>)>(table, row_count, row.part[I],
                                                       rows + I * native_width<T>),
     ...);
    __asm__("" : "+m"(rows));
    return joined(native_row_polynomials<Terms>(rows + I * native_width<T>, part[I])...);
  }

  static NDFN_LANE Four<V> small_row(const float* table, Bits row) {
    return joined(SmallRows(table, row.part[I]).entries(0)...);
  }

  template <std::size_t Degree>
  NDFN_LANE Pair<V> small_polynomial(const float* table, Bits row) const {
    Pair<Native<T>> sums[] = {native_small_polynomial<Degree>(table, row.part[I], part[I])...};
    return {V(sums[I].first...), V(sums[I].second...)};
  }

  // No lane may be NaN: instruction sets differ in how their minimum and maximum treat it.
  friend NDFN_LANE double largest(V a) {
    Native<T> most = a.part[0];
    ((most = hn::Max(most, a.part[I])), ...);
    return hn::GetLane(hn::MaxOfLanes(Tag<T>{}, most));
  }
  friend NDFN_LANE double smallest(V a) {
    Native<T> least = a.part[0];
    ((least = hn::Min(least, a.part[I])), ...);
    return hn::GetLane(hn::MinOfLanes(Tag<T>{}, least));
  }

 private:
  template <class... Parts>
  static NDFN_LANE Four<V> joined(Parts... parts) {
    return {V(parts.first...), V(parts.second...), V(parts.third...), V(parts.fourth...)};
  }
};

using Simd = SimdLanes<double, NDFN_VECTORS_IN_FLIGHT>;
#if HWY_TARGET == HWY_AVX2
// The f32 regions are short, and with 16 registers they lose more to spills than to latency.
using F32Simd = SimdLanes<float, 0, 1>;
#else
using F32Simd = SimdLanes<float, NDFN_VECTORS_IN_FLIGHT>;
#endif
static_assert(Lanes<Simd> && Lanes<F32Simd>);

}  // namespace ndfn::math::NDFN_ISA
