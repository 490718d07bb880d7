// The nodes of quadrature rules.
#pragma once

#include <cstddef>
#include <vector>

namespace ndfn::math {

// The first positive zeros of J_v, for v >= 0, in rising order.
std::vector<double> bessel_zeros(double order, std::size_t count);

// The nodes of the Gauss-Legendre rule on [-1, 1] in rising order, and then their weights. It takes
// count^2 steps.
std::vector<double> legendre_rule(std::size_t count);

}  // namespace ndfn::math
