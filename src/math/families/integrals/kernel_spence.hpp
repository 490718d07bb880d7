// Spence's function.
//
//   2^-7 <= x < 256   a table, divided on [1/2, 2) by the distance from the zero at 1
//
// The table's range is chosen for speed, and the careful path takes the rest.
#pragma once

#include "math/core/piecewise_root.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::integrals {

struct SpencePieces {
  static constexpr Grid grid = octave_grid(-7, 8, 4);
  static constexpr Terms terms{8, 12};
  static constexpr Root root{1, 0, 0.5, 2};
  static LongDouble function(LongDouble x) { return spence(x); }
};

struct Spence : Kernel<1, AtFullGrade<PiecewiseAroundRoot<SpencePieces>>> {};

}  // namespace ndfn::math::integrals
