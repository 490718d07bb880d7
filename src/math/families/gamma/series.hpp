// The numbers in the series of the gamma and zeta functions, which the compiler works out.
#pragma once

#include <array>
#include <cstddef>

#include "math/precise/long_double.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::gamma {

inline constexpr std::size_t bernoulli_count = 20;

// B_2k / (2k)! from k = 1. The recurrence is the Riccati equation of coth, and does not cancel.
inline constexpr auto bernoulli_over_factorial = [] {
  std::array<quad::Real, bernoulli_count> b{quad::Real{1} / 12};
  for (std::size_t k = 1; k < b.size(); ++k) {
    for (std::size_t j = 0; j < k; ++j) b[k] -= b[j] * b[k - 1 - j];
    b[k] /= 2 * k + 3;
  }
  return b;
}();

// B_2k / (2k (2k - 1)) from k = 1: the terms of Stirling's series (DLMF 5.11.1).
constexpr quad::Real stirling_coefficient(std::size_t index) {
  quad::Real value = bernoulli_over_factorial[index];
  for (std::size_t j = 2; j <= 2 * index; ++j) value *= j;
  return value;
}

// The sum of (q + k)^-s for s from 2 to 40, by the Euler-Maclaurin formula.
constexpr quad::Real whole_zeta(std::size_t s, quad::Real q) {
  const auto power = [s](quad::Real base) {
    quad::Real value = 1;
    for (std::size_t rest = s; rest > 0; rest /= 2, base *= base) value *= rest % 2 ? base : 1;
    return 1 / value;
  };
  quad::Real sum = 0;
  for (int k = 0; k < 20; ++k, q += 1) sum += power(q);
  quad::Real tail = q / (s - 1) + 0.5;
  quad::Real factor = s / q;
  for (std::size_t k = 0; k < bernoulli_count; ++k) {
    tail += bernoulli_over_factorial[k] * factor;
    factor *= (s + 2 * k + 1) * (s + 2 * k + 2) / (q * q);
  }
  return sum + tail * power(q);
}

template <std::size_t Terms, class Term>
constexpr std::array<LongDouble, Terms> tabulate(Term term) {
  std::array<LongDouble, Terms> table{};
  for (std::size_t k = 0; k < Terms; ++k) table[k] = static_cast<LongDouble>(term(k));
  return table;
}

// Constant term first. The even and odd terms are summed apart, which halves the wait.
template <class T, std::size_t Terms>
T power_series(const std::array<LongDouble, Terms>& c, T x) {
  static_assert(Terms % 2 == 0);
  const T square = x * x;
  T even = c[Terms - 2];
  T odd = c[Terms - 1];
  for (std::size_t k = Terms - 2; k > 0; k -= 2) {
    even = even * square + c[k - 2];
    odd = odd * square + c[k - 1];
  }
  return even + odd * x;
}

}  // namespace ndfn::math::gamma
