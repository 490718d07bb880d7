#include "math/core/f32/tables.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <tuple>

#include "math/core/interpolation.hpp"
#include "math/kernel/block_buffer.hpp"

namespace ndfn::math {
namespace {

using SmallRow = std::array<float, small_table_columns>;

std::pair<float, float> two_parts(LongDouble value) {
  const auto high = static_cast<float>(value);
  return {high, static_cast<float>(value - high)};
}

// `row_for` is given the two ends of each interval, as encodings of floats `1 << shift` apart.
template <class RowFor>
Table table_of_rows(std::uint32_t rows, std::uint32_t start, int shift, std::uint32_t first_row,
                    RowFor row_for) {
  const std::size_t by_rows = rows == small_table_rows ? small_table_size : 0;
  const std::size_t size = by_rows + rows * small_table_columns;
  float* const table = CacheLineAllocator<float>().allocate(size);
  for (std::uint32_t i = 0; i < rows; ++i) {
    const SmallRow entries = row_for(std::bit_cast<float>(start + (i << shift)),
                                     std::bit_cast<float>(start + ((i + 1) << shift)));
    const std::size_t row = (first_row + i) % rows;
    for (std::size_t column = 0; column < entries.size(); ++column) {
      if (by_rows > 0) table[row * small_table_columns + column] = entries[column];
      table[by_rows + column * rows + row] = entries[column];
    }
  }
  return {table, size * sizeof(float)};
}

SmallRow piece_of(const F32Recipe& recipe, LongDouble low, LongDouble high) {
  const LongDouble centre = (low + high) / 2;
  std::vector<LongDouble> offsets;
  std::vector<LongDouble> c;
  for (std::size_t i = 0; i <= recipe.degree; ++i) {
    offsets.push_back((high - centre) * cos_pi((i + 0.5L) / (recipe.degree + 1)));
    const LongDouble x = centre + offsets.back();
    c.push_back(recipe.value(x) / (centre < recipe.divided_to ? x : 1));
  }
  interpolate(offsets, c);
  SmallRow row{};
  std::tie(row[0], row[1]) = two_parts(c[0]);
  for (std::size_t k = 1; k < c.size(); ++k) row.at(k + 1) = static_cast<float>(c[k]);
  return row;
}

SmallRow logarithm_near(LongDouble low, LongDouble high) {
  const int places = low < 1 ? 4 : 5;
  const LongDouble inverse = std::ldexp(std::rint(std::ldexp(2 / (low + high), places)), -places);
  const LongDouble logarithm = 0 - std::log(inverse);
  const LongDouble coarse = std::rint(logarithm * 0x1p16L) * 0x1p-16L;
  return {static_cast<float>(inverse), static_cast<float>(coarse),
          static_cast<float>(logarithm - coarse)};
}

SmallRow point_of_circle(LongDouble multiple, LongDouble /*next*/) {
  SmallRow row{};
  // Adding 0 makes a zero positive.
  std::tie(row[0], row[1]) = two_parts(sin_pi(multiple / 16) + 0);
  std::tie(row[2], row[3]) = two_parts(cos_pi(multiple / 16) + 0);
  return row;
}

}  // namespace

Table build_f32_pieces(const F32Recipe& recipe) {
  const F32Grid& grid = recipe.grid;
  const auto start = std::bit_cast<std::uint32_t>(static_cast<float>(grid.first));
  return table_of_rows(grid.rows, start, grid.shift(), start >> grid.shift(),
                       [&](LongDouble low, LongDouble high) {
                         return piece_of(recipe, low - grid.offset, high - grid.offset);
                       });
}

Table f32_log_table() {
  static const Table built =
      table_of_rows(short_table_rows, bits_of_least_mantissa, mantissa_shift, 0, logarithm_near);
  return built;
}

// Row k is built at 32 + k, a full turn on, since the floats from 32 to 64 are evenly spaced.
Table f32_circle_table() {
  static const Table built = table_of_rows(small_table_rows, std::bit_cast<std::uint32_t>(32.0F),
                                           23 - 5, 0, point_of_circle);
  return built;
}

Table joined_f32_tables(Table small, Table second) {
  const std::size_t bytes = small.bytes + second.bytes;
  float* const table = CacheLineAllocator<float>().allocate(bytes / sizeof(float));
  std::memcpy(table, small.data, small.bytes);
  std::memcpy(table + small.bytes / sizeof(float), second.data, second.bytes);
  return {table, bytes};
}

}  // namespace ndfn::math
