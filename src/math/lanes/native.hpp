// Highway's vector of the target being compiled, and table look-ups on it.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "math/lanes/lanes.hpp"

namespace ndfn::math::NDFN_TARGET {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using Words = hn::RebindToUnsigned<Doubles>;
inline constexpr std::size_t native_width = hn::MaxLanes(Doubles{});

#if HWY_TARGET == HWY_SCALAR

template <std::size_t Terms>
NDFN_LANE void native_row_polynomials(const double* table, hn::Vec<Words> row, hn::Vec<Doubles> x,
                                      hn::Vec<Doubles>& first, hn::Vec<Doubles>& second) {
  const double* terms = table + hn::GetLane(row) * 2 * Terms;
  first = hn::Set(Doubles{}, terms[2 * Terms - 2]);
  second = hn::Set(Doubles{}, terms[2 * Terms - 1]);
  for (std::size_t k = Terms - 1; k-- > 0;) {
    first = hn::MulAdd(first, x, hn::Set(Doubles{}, terms[2 * k]));
    second = hn::MulAdd(second, x, hn::Set(Doubles{}, terms[2 * k + 1]));
  }
}

#else

// The pairs of doubles at `offset` in every second one of `rows`, side by side.
template <class D>
NDFN_LANE hn::Vec<D> load_pairs(D d, const double* const* rows, std::size_t offset) {
  constexpr std::size_t width = hn::MaxLanes(D{});
  if constexpr (width == 2) {
    return hn::LoadU(d, rows[0] + offset);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pairs(half, rows + width / 2, offset),
                       load_pairs(half, rows, offset));
  }
}

// Even lanes fill one vector with their pairs and odd lanes another, and only the sums are
// transposed. Gather instructions are several times slower.
template <std::size_t Terms>
NDFN_LANE void native_row_polynomials(const double* table, hn::Vec<Words> row, hn::Vec<Doubles> x,
                                      hn::Vec<Doubles>& first, hn::Vec<Doubles>& second) {
  const Doubles d;
  std::uint64_t indices[native_width];
  hn::StoreU(row, Words{}, indices);
  __asm__("" : "+m"(indices));  // Reloading them is quicker than extracting lanes.
  const double* rows[native_width];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < native_width; ++i) rows[i] = table + indices[i] * 2 * Terms;

  const auto x_even = hn::InterleaveLower(d, x, x);
  const auto x_odd = hn::InterleaveUpper(d, x, x);
  auto even = load_pairs(d, rows, 2 * Terms - 2);
  auto odd = load_pairs(d, rows + 1, 2 * Terms - 2);
#pragma GCC unroll 16
  for (std::size_t k = 2; k <= Terms; ++k) {
    even = hn::MulAdd(even, x_even, load_pairs(d, rows, 2 * (Terms - k)));
    odd = hn::MulAdd(odd, x_odd, load_pairs(d, rows + 1, 2 * (Terms - k)));
  }
  first = hn::InterleaveLower(d, even, odd);
  second = hn::InterleaveUpper(d, even, odd);
}

#endif

}  // namespace ndfn::math::NDFN_TARGET
