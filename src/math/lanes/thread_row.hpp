// A row of a table, as a CUDA thread loads it.
//
// Rows begin at multiples of their size, so threads that all asked for the same part of their rows
// would queue at the same banks of the cache. Each thread therefore asks for the parts in an order
// of its own, and sorts them afterwards.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

NDFN_LANE void swap_if(bool is_wanted, Pair<double>& a, Pair<double>& b) {
  const Pair<double> old = a;
  a = {is_wanted ? b.first : a.first, is_wanted ? b.second : a.second};
  b = {is_wanted ? old.first : b.first, is_wanted ? old.second : b.second};
}

// Each term has four coefficients, in two pairs. The table must begin at a multiple of 16 bytes.
template <std::size_t Terms>
struct ThreadRow {
  static constexpr std::uint32_t count = 2 * Terms;
  static constexpr std::uint32_t orders = std::has_single_bit(count) && count <= 8 ? count : 2;

  Pair<double> pairs[count];
  bool has_sides_swapped;  // in every term, which is cheaper to undo on the sums

  NDFN_LANE ThreadRow(const double* table, std::uint32_t row) {
#ifdef __CUDA_ARCH__
    const std::uint32_t order = threadIdx.x % orders;
    for (std::uint32_t k = 0; k < count; ++k) {
      const double2 pair =
          __ldg(reinterpret_cast<const double2*>(table) + row * count + (k ^ order));
      pairs[k] = {pair.x, pair.y};
    }
#else
    assert(reinterpret_cast<std::uintptr_t>(table) % 16 == 0);
    const std::uint32_t order = row % orders;  // Any will do, and the tests thus try them all.
    for (std::uint32_t k = 0; k < count; ++k) {
      const double* pair = table + 2 * (row * count + (k ^ order));
      pairs[k] = {pair[0], pair[1]};
    }
#endif
    for (std::uint32_t bit = 2; bit < orders; bit *= 2) {
      for (std::uint32_t k = 0; k < count; ++k) {
        if ((k & bit) == 0) swap_if((order & bit) != 0, pairs[k], pairs[k | bit]);
      }
    }
    has_sides_swapped = order % 2 != 0;
  }
};

}  // namespace ndfn::math
