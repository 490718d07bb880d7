// The polynomials U_k of Debye's expansions of J, Y, I and K at large orders (DLMF 10.41(ii)).
#pragma once

#include <array>
#include <cstddef>

#include "math/precise/long_double.hpp"

namespace ndfn::math::bessel {

inline constexpr std::size_t debye_terms = 24;

// U_k(p) is the sum over j <= k of [k][j] p^(k + 2j), from the recurrence DLMF 10.41.9.
inline constexpr auto debye_polynomials = [] {
  std::array<std::array<LongDouble, debye_terms>, debye_terms> u{};
  u[0][0] = 1;
  for (std::size_t k = 0; k + 1 < debye_terms; ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      const auto power = static_cast<LongDouble>(k + 2 * j);
      u[k + 1][j] += u[k][j] * (power / 2 + 1 / (8 * (power + 1)));
      u[k + 1][j + 1] -= u[k][j] * (power / 2 + 5 / (8 * (power + 3)));
    }
  }
  return u;
}();

// U_k(p) / p^k for k < debye_terms, from p^2 as a LongDouble or a LongDual.
template <class T>
T debye_polynomial(std::size_t k, T p_squared) {
  T sum = debye_polynomials[k][k];
  for (std::size_t j = k; j-- > 0;) sum = sum * p_squared + debye_polynomials[k][j];
  return sum;
}

}  // namespace ndfn::math::bessel
