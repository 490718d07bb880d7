// Highway's vector of the instruction set being compiled, and what Highway lacks or does otherwise
// on it.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "math/lanes/lanes.hpp"

namespace ndfn::math::NDFN_ISA {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Native = hn::Vec<Tag<T>>;
template <class T>
inline constexpr std::size_t native_width = hn::MaxLanes(Tag<T>{});

// The baseline instruction set is the one whose vectors Highway emulates.
inline constexpr bool is_emulated = !NDFN_ISA_FUSES;

// GCC folds the plain operator into the comparison before it, but not the intrinsic.
template <class M>
NDFN_LANE M native_and(M a, M b) {
#if HWY_TARGET == HWY_AVX3
  return {static_cast<decltype(a.raw)>(a.raw & b.raw)};
#else
  return hn::And(a, b);
#endif
}

// a < b ? a : b, and its mirror, which only x86 has as instructions.
template <class N>
NDFN_LANE N native_lesser(N a, N b) {
  if constexpr (HWY_ARCH_X86 && !is_emulated) return hn::Min(a, b);
  return hn::IfThenElse(hn::Lt(a, b), a, b);
}

template <class N>
NDFN_LANE N native_greater(N a, N b) {
  if constexpr (HWY_ARCH_X86 && !is_emulated) return hn::Max(a, b);
  return hn::IfThenElse(hn::Lt(b, a), a, b);
}

using HalfOfFloats = hn::Rebind<float, Tag<double>>;

// Highway's emulation turns an overflow, and infinity too, into the largest float.
NDFN_LANE hn::Vec<HalfOfFloats> native_to_floats(Native<double> a) {
  if constexpr (!is_emulated) return hn::DemoteTo(HalfOfFloats{}, a);
  double doubles[native_width<double>];
  float rounded[native_width<double>];
  hn::StoreU(a, Tag<double>{}, doubles);
  for (std::size_t i = 0; i < native_width<double>; ++i)
    rounded[i] = static_cast<float>(doubles[i]);
  return hn::LoadU(HalfOfFloats{}, rounded);
}

}  // namespace ndfn::math::NDFN_ISA
