// Asymptotic expansions of Kummer's function. Each knows nothing where it does not converge.
#pragma once

#include "math/families/hypergeometric/careful_series.hpp"

namespace ndfn::math::hypergeometric {

// e^scale M(a, b, x).
struct Kummer {
  Parameter a;
  Parameter b;
  Parameter b_less_a;
  LongDouble x;
  LongDouble scale = 0;

  // The same number, by Kummer's transformation (DLMF 13.2.39).
  Kummer transformed() const { return {b_less_a, b, a, -x, scale + x}; }
  Series series() const { return {a, b, x, scale}; }
};

// For x > 0.
Approximation at_large_x(const Kummer& m);

// For b > a + 1, and x well under their difference.
Approximation at_large_b(const Kummer& m);

struct Oscillation {
  Approximation value;
  LongDual amplitude;  // on the same scale
};

// For |b / 2 - a| > |x| / 2, and their product far from 0. M oscillates where (b / 2 - a) x is
// positive, and overflows where it is negative.
Oscillation at_large_a(const Kummer& m);

}  // namespace ndfn::math::hypergeometric
