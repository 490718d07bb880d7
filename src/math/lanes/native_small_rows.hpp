// Look-ups in the small and short tables of floats. The baseline instruction set has none.
#pragma once

#include "math/lanes/native_rows.hpp"

namespace ndfn::math::NDFN_ISA {

#if HWY_TARGET == HWY_AVX3

// Two registers hold a whole column.
class SmallRows {
 public:
  NDFN_LANE SmallRows(const float* table, Native<std::uint32_t> row)
      : columns_(table + small_table_size), row_(row) {}

  [[nodiscard]] NDFN_LANE Four<Native<float>> entries(std::size_t first) const {
    return {entry(first), entry(first + 1), entry(first + 2), entry(first + 3)};
  }

 private:
  [[nodiscard]] NDFN_LANE Native<float> entry(std::size_t column) const {
    const float* from = columns_ + column * small_table_rows;
    return {_mm512_permutex2var_ps(_mm512_loadu_ps(from), row_.raw, _mm512_loadu_ps(from + 16))};
  }

  const float* columns_;
  Native<std::uint32_t> row_;
};

#elif NDFN_ISA_FUSES

class SmallRows {
 public:
  NDFN_LANE SmallRows(const float* table, Native<std::uint32_t> row) {
    static_assert(small_table_columns * sizeof(float) == 1 << 5);
    const Tag<std::uint32_t> words;
    std::uint32_t offsets[native_width<float>];
    hn::StoreU(hn::ShiftLeft<5>(hn::And(row, hn::Set(words, small_table_rows - 1))), words,
               offsets);
    __asm__("" : "+m"(offsets));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < native_width<float>; ++i)
      rows_[i] = reinterpret_cast<std::uint64_t>(table) + offsets[i];
  }

  [[nodiscard]] NDFN_LANE Four<Native<float>> entries(std::size_t first) const {
    const Tag<float> d;
    const Native<float> rows[] = {
        side_by_side<4, 4>(d, rows_, first), side_by_side<4, 4>(d, rows_ + 1, first),
        side_by_side<4, 4>(d, rows_ + 2, first), side_by_side<4, 4>(d, rows_ + 3, first)};
    const Native<float> low[] = {hn::InterleaveLower(d, rows[0], rows[2]),
                                 hn::InterleaveLower(d, rows[1], rows[3])};
    const Native<float> high[] = {hn::InterleaveUpper(d, rows[0], rows[2]),
                                  hn::InterleaveUpper(d, rows[1], rows[3])};
    return {hn::InterleaveLower(d, low[0], low[1]), hn::InterleaveUpper(d, low[0], low[1]),
            hn::InterleaveLower(d, high[0], high[1]), hn::InterleaveUpper(d, high[0], high[1])};
  }

 private:
  std::uint64_t rows_[native_width<float>];
};

#else

struct SmallRows {
  SmallRows(const float* table, Native<std::uint32_t> row);
  [[nodiscard]] Four<Native<float>> entries(std::size_t first) const;
};

#endif

// A vector at a time, since the coefficients of several would not fit the registers.
template <std::size_t Degree>
NDFN_LANE Pair<Native<float>> native_small_polynomial(const float* table, Native<std::uint32_t> row,
                                                      Native<float> x) {
  static_assert(Degree == 5 || Degree == 6);
  const SmallRows rows(table, row);
  auto [c3, c4, c5, c6] = rows.entries(4);
  auto sum = hn::MulAdd(hn::MulAdd(Degree == 6 ? hn::MulAdd(c6, x, c5) : c5, x, c4), x, c3);
  auto [high, low, c1, c2] = rows.entries(0);
  return {high, hn::MulAdd(hn::MulAdd(hn::MulAdd(sum, x, c2), x, c1), x, low)};
}

// The entries of a column of eight floats that the low 3 bits of `row` choose.
#if HWY_TARGET == HWY_AVX3

NDFN_LANE Native<float> native_short_entry(const float* column, Native<std::uint32_t> row) {
  return {_mm512_permutexvar_ps(row.raw, _mm512_broadcast_f32x8(_mm256_loadu_ps(column)))};
}

#elif HWY_TARGET == HWY_AVX2

NDFN_LANE Native<float> native_short_entry(const float* column, Native<std::uint32_t> row) {
  return {_mm256_permutevar8x32_ps(_mm256_loadu_ps(column), row.raw)};
}

#elif NDFN_ISA_FUSES

NDFN_LANE Native<float> native_short_entry(const float* column, Native<std::uint32_t> row) {
  static_assert(native_width<float> == 4);
  const Tag<float> d;
  const Tag<std::uint32_t> words;
  const auto places = hn::IndicesFromVec(d, hn::And(row, hn::Set(words, 3)));
  return hn::IfThenElse(hn::RebindMask(d, hn::TestBit(row, hn::Set(words, 4))),
                        hn::TableLookupLanes(hn::LoadU(d, column + 4), places),
                        hn::TableLookupLanes(hn::LoadU(d, column), places));
}

#else

Native<float> native_short_entry(const float* column, Native<std::uint32_t> row);

#endif

template <class T, std::size_t... I>
struct SimdBits;
template <class T, std::size_t... I>
struct SimdLanes;

// core/f32/tables.hpp has this for one lane.
template <std::size_t... I>
NDFN_LANE SimdLanes<float, I...> short_entry(const float* column,
                                             SimdBits<std::uint32_t, I...> row) {
  return SimdLanes<float, I...>(native_short_entry(column, row.part[I])...);
}

}  // namespace ndfn::math::NDFN_ISA
