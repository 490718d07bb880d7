// The principal values of R_C and R_J, from the integrals at positive arguments.
#pragma once

#include <utility>

#include "math/families/elliptic/careful_duplication.hpp"

namespace ndfn::math::elliptic {

template <class Number>
void sort_three(Number& x, Number& y, Number& z) {
  if (leading(x) > leading(y)) std::swap(x, y);
  if (leading(y) > leading(z)) std::swap(y, z);
  if (leading(x) > leading(y)) std::swap(x, y);
}

// R_C(x, -q), for q > 0.
template <class Number>
Number principal_rc(Number x, Number q) {
  return root(x / (x + q)) * rc(x + q, q);
}

// Two terms whose difference is R_J(x, y, z, -q). With y between x and z,
//
//   (y + q) R_J(x, y, z, -q) = (p - y) R_J(x, y, z, p) + 3 R_C(x z / y, -p q / y) - 3 R_F(x, y, z)
//   p - y = (z - y) (y - x) / (y + q)
template <class Number>
std::pair<Number, Number> principal_terms(Number x, Number y, Number z, Number q) {
  sort_three(x, y, z);
  const Number p_less_y = (z - y) * (y - x) / (y + q);
  const Number p = y + p_less_y;
  const Number pole = principal_rc(x * z / y, p * q / y);
  return {(p_less_y * rj(x, y, z, p) + 3 * pole) / (y + q), 3 * rf(x, y, z) / (y + q)};
}

// R_J(x, y, z, -q), for q > 0.
LongDouble principal_rj(double x, double y, double z, double q);

}  // namespace ndfn::math::elliptic
