// Second derivatives in long double, at any arguments but NaN.
#pragma once

#include <array>
#include <cstddef>

#include "math/precise/long_double.hpp"

namespace ndfn::math::elliptic::second {

enum class Legendre { first_kind, second_kind };

LongDouble legendre_in_phi_phi(Legendre kind, double phi, double m);
LongDouble legendre_in_phi_m(Legendre kind, double phi, double m);
LongDouble legendre_in_m_m(Legendre kind, double phi, double m);

enum class Carlson { rc, rf, rd, rj };

// In the arguments at i <= j. Those that the integral does not have are 1.
LongDouble of_carlson(Carlson integral, std::size_t i, std::size_t j,
                      const std::array<double, 4>& arguments);

LongDouble rg_in_x_x(LongDouble x, LongDouble y, LongDouble z);
LongDouble rg_in_x_y(LongDouble x, LongDouble y, LongDouble z);

}  // namespace ndfn::math::elliptic::second
