#pragma once

#include <span>

namespace ndfn::math::bessel {

// Orders 0 to values.size() - 1, for 0 < x < 90, where none overflows.
void careful_j_orders(long double x, std::span<long double> values);
void careful_y_orders(long double x, std::span<long double> values);

double careful_jn(double n, double x);
double careful_yn(double n, double x);

}  // namespace ndfn::math::bessel
