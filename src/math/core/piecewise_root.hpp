// A table of a function whose error must stay relative beside a simple zero. In the octaves around
// the zero, the table holds the function divided by the distance from it. Besides `grid`, which is
// by octave, and `terms`, the description has:
//
//   static constexpr Root root
//   static LongDouble function(LongDouble x)    with a relative error beside the zero too
#pragma once

#include "math/core/piecewise.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math {

struct Root {
  double nearest;
  double rest;
  // Powers of two, within a factor of two of the zero, so that the subtraction is exact.
  double from;
  double to;
};

template <class Spec>
struct WithoutRoot : Spec {
  static LongDouble value(LongDouble x) {
    constexpr Root root = Spec::root;
    const bool is_near = x >= root.from && x < root.to;
    return Spec::function(x) / (is_near ? (x - root.nearest) - root.rest : 1);
  }
};

template <class Spec>
struct PiecewiseAroundRoot : Piecewise<WithoutRoot<Spec>> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    constexpr Root root = Spec::root;
    const V found = Piecewise<WithoutRoot<Spec>>::template evaluate<G>(table, x);
    const V product = mul_sub(found, x - root.nearest, found * root.rest);
    return select((x >= root.from) & (x < root.to), product, found);
  }
};

}  // namespace ndfn::math
