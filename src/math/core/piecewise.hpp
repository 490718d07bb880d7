// A function of one argument as a table of polynomials, one for each interval of a grid.
//
// A table is built on first use, by interpolating the careful path, and is described by a struct:
//
//   static constexpr Grid grid
//   static constexpr Terms terms            multiples of 4
//   static LongDouble value(LongDouble x)   right to 2^-58 on the grid and half an interval beyond
//   static constexpr double error           only if the function has a zero on the grid: the single
//                                           grade's error beside it, against the derivative times
//                                           the interval's radius
//
// Rounding adds up to 1.5 ULP. Where a zero needs a relative error in float64 too, the table holds
// the function divided by the distance from it; an odd function's zero at 0 is exact as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "math/core/polynomial.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math {

struct Grid {
  double low;
  double high;
  int bits;
  bool by_octave;
  std::int64_t first;  // the number of the lowest interval
  std::size_t count;
};

// Intervals of width 2^-bits, centred on its multiples from low to high.
consteval Grid even_grid(double low, double high, int bits) {
  const double per_unit = 1 << bits;
  return {low,
          high,
          bits,
          false,
          static_cast<std::int64_t>(low * per_unit),
          static_cast<std::size_t>((high - low) * per_unit) + 1};
}

// 2^bits intervals in each octave from 2^low to 2^high, for a singularity at 0 or a slow tail.
consteval Grid octave_grid(int low, int high, int bits) {
  const auto power = [](int exponent) {
    double value = 1;
    for (; exponent > 0; --exponent) value *= 2;
    for (; exponent < 0; ++exponent) value /= 2;
    return value;
  };
  return {power(low),
          power(high),
          bits,
          true,
          std::int64_t{1023 + low} << bits,
          static_cast<std::size_t>(high - low) << bits};
}

struct Terms {
  std::size_t single;
  std::size_t full;
};

struct PieceRecipe {
  Grid grid;
  std::size_t terms;
  long double (*value)(long double);
};

// The tables end to end. They are kept for the life of the process.
Table build_pieces(std::initializer_list<PieceRecipe> recipes);

// Each object has its own copy, with `value` inlined. A shared one might be kept from an object
// that was built for instructions which the CPU lacks.
template <class Spec>
__attribute__((flatten)) static long double private_value(long double x) {
  return Spec::value(x);
}

template <class Spec, Grade G>
inline constexpr std::size_t piece_terms =
    G == Grade::single ? Spec::terms.single : Spec::terms.full;

template <class Spec, Lanes V>
NDFN_LANE Mask<V> is_on_grid(V x) {
  constexpr Grid grid = Spec::grid;
  return (x >= grid.low) & (x < grid.high);
}

// The base of a region that reads these tables.
template <class... Specs>
struct UsesPieces {
  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    static const Table built =
        build_pieces({{Specs::grid, piece_terms<Specs, G>, private_value<Specs>}...});
    return built;
  }

  // Off the grid the result means nothing. The floor is 0 for a table without `error`.
  template <class Spec, Grade G, Lanes V>
  static NDFN_LANE Estimate<V> look_up(const double* tables, V x) {
    constexpr Grid grid = Spec::grid;
    if constexpr (grid.by_octave) {
      constexpr std::uint64_t half = std::uint64_t{1} << (51 - grid.bits);
      // The bound keeps 0 from having a subnormal centre, which would be slow.
      const V centre = V::from_bits((bits_of(at_least(x, grid.low)) & -(2 * half)) | half);
      const auto row = (bits_of(x) >> (52 - grid.bits)) - static_cast<std::uint64_t>(grid.first);
      return at_row<Spec, G>(tables, row, x - centre, x * (0.5 / (1 << grid.bits)));
    } else {
      constexpr double shift = (rounding_shift - grid.first) / (1 << grid.bits);
      const V shifted = x + shift;
      return at_row<Spec, G>(tables, bits_of(shifted), x - (shifted - shift),
                             V(0.5 / (1 << grid.bits)));
    }
  }

 private:
  template <class Spec, Grade G>
  static constexpr std::size_t offset = [] {
    std::size_t sum = 0;
    (void)((std::is_same_v<Spec, Specs> ||
            (sum += Specs::grid.count * piece_terms<Specs, G>, false)) ||
           ...);
    return sum;
  }();

  template <class Spec, Grade G, Lanes V>
  static NDFN_LANE Estimate<V> at_row(const double* tables, typename V::Bits row, V h,
                                      [[maybe_unused]] V radius) {
    static_assert((std::is_same_v<Spec, Specs> || ...));
    constexpr auto rows = static_cast<std::uint32_t>(Spec::grid.count);
    const auto [c0, q] =
        row_polynomial<piece_terms<Spec, G>>(tables + offset<Spec, G>, rows, row, h);
    if constexpr (requires { Spec::error; }) {
      constexpr double floor = floor_of(G == Grade::single ? Spec::error : 0x1p-50);
      return {mul_add(h, q, c0), abs(q) * (radius * floor)};
    } else {
      return {mul_add(h, q, c0), 0.0};
    }
  }
};

enum class Symmetry { none, even, odd };

// The region in which a table is the function itself. With a symmetry, the table is over |x|.
template <class Spec, Symmetry S = Symmetry::none>
struct Piecewise : UsesPieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<Spec>(S == Symmetry::none ? x : abs(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(const double* table, V x) {
    auto found =
        UsesPieces<Spec>::template look_up<Spec, G>(table, S == Symmetry::none ? x : abs(x));
    if constexpr (S == Symmetry::odd) found.value = negate_by(found.value, x);
    if constexpr (requires { Spec::error; }) {
      return found;
    } else {
      return found.value;
    }
  }
};

}  // namespace ndfn::math
