// Integrals of g(t) = e^(rate t) (t - t_0)^e_0 (t - t_1)^e_1 ... along paths on which its size
// falls steeply, in the upper half plane.
//
// The paths are those of a guide: g with some exponents shifted, whose logarithm has the derivative
// C (t - s_0) (t - s_1) / ((t - t_0) (t - t_1) ...). In that form nothing cancels, however large
// the exponents are. A point is held as its offset from the nearest t or s, so that clusters of
// them are resolved. g solves a linear equation of the first order, and each step sums its Taylor
// series.
#pragma once

#include <array>
#include <optional>

#include "math/core/long_lane.hpp"
#include "math/lanes/complex.hpp"

namespace ndfn::math::summation {

struct Place : Complex<LongLane> {
  Place(Complex<LongLane> z = {0, 0}) : Complex<LongLane>(z) {}
  Place(LongLane x, LongLane y) : Complex<LongLane>{x, y} {}
};

struct Landscape {
  static constexpr std::size_t most_marks = 5;

  // The marks are the two saddles s, and then the two or three singular points t.
  std::size_t marks;
  std::array<std::array<Place, most_marks>, most_marks> gaps;  // the first mark less the second
  LongDouble leading;                                          // C
  std::array<LongDouble, 3> shifts;                            // of each exponent, in the guide
  // Whether the guide vanishes at each singular point, and after those at infinity.
  std::array<bool, 4> is_valley;
};

struct Descent {
  std::size_t valley;  // where it ended
  Place integral;      // over g at its start
  LongDouble size;     // of the integral's parts
  int work;            // in nominal nanoseconds
};

// The longest step from a point, which is given by its offset from a mark.
LongDouble step_length(const Landscape& land, std::size_t mark, Place offset);

// The direction of steepest descent from a point, among those that are within a right angle of
// `ahead`, or among all if that is 0.
Place steepest_from(const Landscape& land, std::size_t mark, Place offset, Place ahead);

// The path that starts in this direction. It is empty if that takes too many steps.
std::optional<Descent> descend(const Landscape& land, std::size_t mark, Place offset,
                               Place direction);

}  // namespace ndfn::math::summation
