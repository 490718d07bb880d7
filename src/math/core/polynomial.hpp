// Generated and tabled polynomials, and their evaluation.
#pragma once

#include <cstddef>
#include <type_traits>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {

template <std::size_t Terms>
struct Polynomial {
  double error;                // the largest on its interval, as it reaches the kernel's result
  double coefficients[Terms];  // constant term first
};

// One function, fitted for each grade.
template <std::size_t SingleTerms, std::size_t FullTerms>
struct Fit {
  Polynomial<SingleTerms> single;
  Polynomial<FullTerms> full;
};

// A Fit's polynomial for this grade. A plain Polynomial serves every grade.
template <Grade G, class Table>
constexpr const auto& at_grade(const Table& table) {
  if constexpr (!requires { table.full; }) {
    return table;
  } else if constexpr (G == Grade::single) {
    return table.single;
  } else {
    return table.full;
  }
}

// Device code cannot refer to a host's array, so a table is read through scalar constants.
template <Grade G, const auto& Table>
inline constexpr double fit_error = at_grade<G>(Table).error;

template <Grade G, const auto& Table>
inline constexpr std::size_t fit_terms = sizeof at_grade<G>(Table).coefficients / sizeof(double);

template <Grade G, const auto& Table, std::size_t K>
inline constexpr double fit_coefficient = at_grade<G>(Table).coefficients[K];

// Horner's rule over the terms from K up.
template <Grade G, const auto& Table, std::size_t K = 0, Lanes V>
NDFN_LANE V polynomial(V x) {
  constexpr double coefficient = fit_coefficient<G, Table, K>;
  if constexpr (K + 1 == fit_terms<G, Table>) {
    return coefficient;
  } else {
    return mul_add(polynomial<G, Table, K + 1>(x), x, coefficient);
  }
}

// A polynomial in h as c0 + h q. For a small h, q is near the polynomial's derivative.
template <Lanes V>
struct RowValue {
  V c0;
  V q;
};

// The polynomial in each lane's row of the table, whose constant term comes first.
template <std::size_t Terms, Lanes V>
NDFN_LANE RowValue<V> row_polynomial(const double* table, std::uint32_t row_count,
                                     typename V::Bits row, V h) {
  static_assert(Terms % 4 == 0);
  const V square = h * h;
  const auto [c0, c1, c2, c3] =
      (square * square).template row_polynomials<Terms / 4>(table, row_count, row);
  return {c0, mul_add(mul_add(c3, h, c2), h, c1)};
}

}  // namespace ndfn::math
