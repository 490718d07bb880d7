// Each interval's polynomial interpolates at Chebyshev's points, which is within a small factor of
// the best. Its even and odd parts are found apart, as polynomials in the square of the offset.
#include "math/core/piecewise.hpp"

#include <bit>
#include <vector>

#include "math/core/interpolation.hpp"
#include "math/kernel/block_buffer.hpp"

namespace ndfn::math {
namespace {

// The positive points, as fractions of the radius. They are short, so that adding one is exact.
std::vector<LongDouble> chebyshev_points(std::size_t terms) {
  std::vector<LongDouble> points(terms / 2);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = std::rint(0x1p20L * sin_pi((i + 0.5L) / terms)) / 0x1p20L;
  }
  return points;
}

struct Interval {
  LongDouble centre;
  LongDouble radius;
};

Interval interval_of(const Grid& grid, std::int64_t number) {
  if (!grid.by_octave)
    return {std::ldexp(LongDouble(number), -grid.bits), std::ldexp(0.5L, -grid.bits)};
  const auto start = std::bit_cast<double>(number << (52 - grid.bits));
  const auto end = std::bit_cast<double>((number + 1) << (52 - grid.bits));
  return {(start + end) / 2, (end - start) / 2};
}

double* fill(const PieceRecipe& recipe, double* row) {
  const std::vector<LongDouble> points = chebyshev_points(recipe.terms);
  std::vector<LongDouble> squares = points;
  for (LongDouble& square : squares) square *= square;
  std::vector<LongDouble> even(points.size());
  std::vector<LongDouble> odd(points.size());
  for (std::size_t n = 0; n < recipe.grid.count; ++n) {
    const auto [centre, radius] =
        interval_of(recipe.grid, recipe.grid.first + static_cast<std::int64_t>(n));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const LongDouble h = radius * points[i];
      const LongDouble right = recipe.value(centre + h);
      const LongDouble left = recipe.value(centre - h);
      even[i] = (right + left) / 2;
      odd[i] = (right - left) / (2 * h);
    }
    interpolate(squares, even);
    interpolate(squares, odd);
    LongDouble scale = 1;
    for (std::size_t k = 0; k < points.size(); ++k, scale /= radius * radius) {
      *row++ = static_cast<double>(even[k] * scale);
      *row++ = static_cast<double>(odd[k] * scale);
    }
  }
  return row;
}

}  // namespace

Table build_pieces(std::initializer_list<PieceRecipe> recipes) {
  std::size_t size = 0;
  for (const PieceRecipe& recipe : recipes) size += recipe.grid.count * recipe.terms;
  double* const tables = CacheLineAllocator<double>().allocate(size);
  double* row = tables;
  for (const PieceRecipe& recipe : recipes) row = fill(recipe, row);
  return {tables, size * sizeof(double)};
}

}  // namespace ndfn::math
