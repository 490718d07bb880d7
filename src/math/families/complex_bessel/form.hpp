// Which Bessel function is meant. All share one compiled method, which takes this as a value.
#pragma once

#include "math/lanes/lanes.hpp"

namespace ndfn::math::complex_bessel {

enum class Solution { j, y, h1, h2, i, k };

// A scaled function lacks its exponential growth or decay, as jve and kve do.
enum class Variant { plain, scaled, spherical };

struct Form {
  Solution solution;
  Variant variant = Variant::plain;

  [[nodiscard]] NDFN_LANE constexpr bool is_modified() const { return solution >= Solution::i; }
  [[nodiscard]] NDFN_LANE constexpr bool is_hankel() const {
    return solution == Solution::h1 || solution == Solution::h2;
  }
  [[nodiscard]] NDFN_LANE constexpr bool is_scaled() const { return variant == Variant::scaled; }
  [[nodiscard]] NDFN_LANE constexpr bool is_spherical() const {
    return variant == Variant::spherical;
  }
  // Whether one of its parts can vanish on the real axis, which its methods reach by a rotation.
  [[nodiscard]] NDFN_LANE constexpr bool has_own_axis() const {
    return !is_modified() && !(is_hankel() && is_scaled());
  }
};

}  // namespace ndfn::math::complex_bessel
