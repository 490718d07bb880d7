#pragma once

namespace ndfn::math::bessel {

enum class Kind { j, y };

// The spherical function of order n is sqrt(pi / (2 x)) times the cylindrical one of order n + 1/2.
enum class Shape { cylindrical, spherical };

}  // namespace ndfn::math::bessel
