// The tables of f32 regions. Each is built on first use and kept for the life of the process.
//
// A small table has 32 rows, in the layout that lanes.hpp describes. A short one has 8 and is
// stored by columns. AVX2 holds such a column in one register, and so reads it several times
// faster.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/kernel/kernel.hpp"

namespace ndfn::math {

inline constexpr std::uint32_t short_table_rows = 8;

// The entry of a short table's column that the low 3 bits of `row` choose.
NDFN_LANE float short_entry(const float* column, std::uint32_t row) {
  return column[row % short_table_rows];
}

// An interval of x for each row, with 2^bits in each octave of x + offset from `first` on. An
// offset makes them even near 0. `first` is a power of two, and so is the offset unless it is 0.
struct F32Grid {
  double offset;
  double first;
  int bits;
  std::uint32_t rows = small_table_rows;

  // The end of the grid's x + offset.
  [[nodiscard]] constexpr double last() const { return first * (1U << (rows >> bits)); }
  [[nodiscard]] constexpr int shift() const { return 23 - bits; }
};

struct F32Recipe {
  F32Grid grid;
  double divided_to;  // an end of an interval, below which the table is of value(x) / x
  std::size_t degree;
  long double (*value)(long double);
};

// A row is a polynomial in x less its interval's centre, with the constant term in two parts.
Table build_f32_pieces(const F32Recipe& recipe);

// The mantissas that the logarithm reduces to begin here, so that 1 is inside an interval.
inline constexpr std::uint32_t bits_of_least_mantissa = 0x3f400000 - (1U << 19);
inline constexpr int mantissa_shift = 20;

// A short table. For each interval of mantissas it has 1 / c for a c near it, and log(c) in two
// parts. The first is short enough for m / c - 1 to be exact, and the second is a multiple of
// 2^-16.
Table f32_log_table();

// Row k has the sine and the cosine of k pi / 16, each in two parts.
Table f32_circle_table();

// A small table, and from `2 * small_table_size` on a second table.
Table joined_f32_tables(Table small, Table second);

}  // namespace ndfn::math
