// Spence's function for 2^-7 <= x < 256, as a table.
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
