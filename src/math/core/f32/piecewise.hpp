// A function of one argument as a table of float32 polynomials, described by a struct:
//
//   static constexpr F32Grid grid
//   static constexpr std::size_t degree   5 or 6
//   static LongDouble value(LongDouble x)
//   static constexpr double divided_to    for a zero at 0: up to here the table is of f(x) / x
//
// A short table's intervals are of one width, from 0 on.
//
// Only the constant term has two parts. That keeps 1 ULP where the function stays within about a
// tenth of its value at each interval's centre.
#pragma once

#include "math/core/f32/parts.hpp"
#include "math/core/f32/tables.hpp"
#include "math/core/piecewise.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math {

// The base of an f32 region that reads this table.
template <class Spec>
struct UsesF32Pieces {
  static constexpr double divided_to = [] {
    if constexpr (requires { Spec::divided_to; }) return Spec::divided_to;
    return 0.0;
  }();

  static constexpr bool is_short = Spec::grid.rows == short_table_rows;

  __attribute__((always_inline)) static Table table() {
    static const Table built =
        build_f32_pieces({Spec::grid, divided_to, Spec::degree, private_value<Spec>});
    return built;
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> ends_above(V x) {
    constexpr double last = Spec::grid.last();
    return place_of(x) < last;
  }

  // The table's own entry, whose low part may be a tenth of it.
  template <Lanes V>
  static NDFN_LANE Extended<V> look_up(const float* table, V x) {
    if constexpr (is_short) {
      // Adding `shift` rounds to a multiple of the intervals' width, and leaves the row in the low
      // bits. At the end of an interval, a tie goes to the even row.
      static_assert(Spec::grid.first == Spec::grid.offset && Spec::grid.bits == 3);
      constexpr double width = Spec::grid.first / short_table_rows;
      constexpr double shift = f32_rounding_shift * width;
      const V from_first_centre = x - width / 2;
      const V shifted = from_first_centre + shift;
      const V h = from_first_centre - (shifted - shift);
      return {short_entry(table, bits_of(shifted)), sum_from_column<1>(table, bits_of(shifted), h)};
    } else {
      constexpr int shift = Spec::grid.shift();
      const auto row = bits_of(place_of(x)) >> shift;
      const V h = x - centre_of(x);
      const auto [high, low] = h.template small_polynomial<Spec::degree>(table, row);
      return {high, low};
    }
  }

  template <Lanes V>
  static NDFN_LANE V value_at(const float* table, V x) {
    const Extended<V> entry = look_up(table, x);
    return divided_to == 0 ? entry.high + entry.low : rounded_product(entry, divisor_at(x));
  }

  // The same before its rounding.
  template <Lanes V>
  static NDFN_LANE Extended<V> parts_at(const float* table, V x) {
    if constexpr (divided_to == 0) return look_up(table, x);
    return product_of<Grade::full>(look_up(table, x), divisor_at(x));
  }

 private:
  template <std::size_t Column, Lanes V>
  static NDFN_LANE V sum_from_column(const float* table, typename V::Bits row, V h) {
    const float* column = table + Column * short_table_rows;
    if constexpr (Column > Spec::degree) {
      return short_entry(column, row);
    } else {
      const V higher = sum_from_column<Column + 1>(table, row, h);
      return mul_add(higher, h, V(short_entry(column, row)));
    }
  }

  // By the interval, since adding the offset may round x into the next.
  template <Lanes V>
  static NDFN_LANE V divisor_at(V x) {
    static_assert(!is_short || divided_to == 0);
    return select(centre_of(x) < divided_to, x, V(1.0));
  }

  template <Lanes V>
  static NDFN_LANE V place_of(V x) {
    constexpr double offset = Spec::grid.offset;
    return offset == 0 ? x : x + offset;
  }

  template <Lanes V>
  static NDFN_LANE V centre_of(V x) {
    constexpr std::uint32_t half = 1U << (Spec::grid.shift() - 1);
    constexpr double offset = Spec::grid.offset;
    const V centre = V::from_bits((bits_of(place_of(x)) & -(2 * half)) | half);
    return offset == 0 ? centre : centre - offset;
  }
};

// The f32 region of an even or odd function, whose table begins at 0.
template <class Spec, Symmetry S>
struct F32Piecewise : UsesF32Pieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    const Mask<V> is_tabled = F32Piecewise::ends_above(abs(x));
    return S == Symmetry::odd ? is_tabled & is_safe_factor(abs(x)) : is_tabled;
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V value = F32Piecewise::value_at(table, abs(x));
    return S == Symmetry::odd ? negate_by(value, x) : value;
  }
};

// The same for an odd function that has another method for sizes from Far::first to Far::last,
// with or without a table. Having both in one region spares a second pass over the block.
template <class Spec, class Far>
struct F32OddWithFar {
  using Near = F32Piecewise<Spec, Symmetry::odd>;

  __attribute__((always_inline)) static Table table() {
    if constexpr (requires { Far::table(); }) {
      static const Table built = joined_f32_tables(Near::table(), Far::table());
      return built;
    } else {
      return Near::table();
    }
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    static_assert(Far::first + Spec::grid.offset < Spec::grid.last());
    if constexpr (Far::last == infinity) return is_safe_factor(abs(x));
    return is_safe_factor(abs(x)) & (abs(x) <= Far::last);
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    if (!any(abs(x) >= Far::first)) return Near::evaluate(table, x);
    V far = negate_by(Far::evaluate(table + 2 * small_table_size, abs(x)), x);
    if (!any(abs(x) < Far::first)) return far;
    return select(abs(x) < Far::first, Near::evaluate(table, x), far);
  }
};

// The same for an odd function that is constant, as a float32, from Spec::saturated on.
template <class Spec>
struct F32Sigmoid : UsesF32Pieces<Spec> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_safe_factor(abs(x));
  }

  template <Lanes V>
  static NDFN_LANE V evaluate(const float* table, V x) {
    const V size = at_most(abs(x), Spec::saturated);
    if constexpr (F32Sigmoid::is_short) {
      // A short table's row changes exactly at 1, so one factor is both its divisor and the sign.
      static_assert(Spec::divided_to == 1);
      return rounded_product(F32Sigmoid::look_up(table, size), at_least(at_most(x, 1), -1));
    } else {
      return negate_by(F32Sigmoid::value_at(table, size), x);
    }
  }
};

}  // namespace ndfn::math
