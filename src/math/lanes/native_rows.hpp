// Table look-ups on a native vector. Each lane's row is loaded whole and then transposed, since
// gather instructions are several times slower.
#pragma once

#include "math/lanes/native.hpp"

namespace ndfn::math::NDFN_ISA {

// Reloading the addresses from memory is quicker than extracting them from a vector.
template <std::size_t RowBytes>
NDFN_LANE void store_row_addresses(const double* table, std::uint32_t row_count,
                                   Native<std::uint64_t> row, std::uint64_t* addresses) {
  const Tag<std::uint64_t> words;
  const auto base = reinterpret_cast<std::uint64_t>(table);
#if HWY_TARGET == HWY_SCALAR
  const auto index = static_cast<std::uint32_t>(hn::GetLane(row));
  *addresses = base + (index < row_count ? index : row_count - 1) * RowBytes;
  (void)words;
#else
  const Tag<std::uint32_t> halves;
  const auto index = hn::Min(hn::BitCast(halves, row), hn::Set(halves, row_count - 1));
  const auto offset = hn::MulEven(index, hn::Set(halves, static_cast<std::uint32_t>(RowBytes)));
  hn::StoreU(hn::Add(offset, hn::Set(words, base)), words, addresses);
#endif
}

// `Count` numbers at `offset` in every `Step`-th row, side by side.
template <std::size_t Count, std::size_t Step, class D>
NDFN_LANE hn::Vec<D> side_by_side(D d, const std::uint64_t* rows, std::size_t offset) {
  constexpr std::size_t width = hn::MaxLanes(D{});
  if constexpr (width == Count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the addresses were computed in a vector.
    return hn::LoadU(d, reinterpret_cast<const hn::TFromD<D>*>(*rows) + offset);
  } else {
    const hn::Half<D> half;  // The scalar instruction set has no Combine to name.
    return Combine(d, side_by_side<Count, Step>(half, rows + width / Count / 2 * Step, offset),
                   side_by_side<Count, Step>(half, rows, offset));
  }
}

// Horner's rule on such groups, which stand four apart in a row. Only the sums are transposed.
template <std::size_t Terms, std::size_t Count, std::size_t Step>
NDFN_LANE Native<double> sum_of_groups(const std::uint64_t* rows, std::size_t offset,
                                       Native<double> x) {
  auto sum = side_by_side<Count, Step>(Tag<double>{}, rows, offset + 4 * (Terms - 1));
#pragma GCC unroll 8
  for (std::size_t k = 2; k <= Terms; ++k) {
    sum = hn::MulAdd(sum, x,
                     side_by_side<Count, Step>(Tag<double>{}, rows, offset + 4 * (Terms - k)));
  }
  return sum;
}

#if HWY_TARGET == HWY_SCALAR

template <std::size_t Terms>
NDFN_LANE Four<Native<double>> native_row_polynomials(const std::uint64_t* rows, Native<double> x) {
  return {sum_of_groups<Terms, 1, 1>(rows, 0, x), sum_of_groups<Terms, 1, 1>(rows, 1, x),
          sum_of_groups<Terms, 1, 1>(rows, 2, x), sum_of_groups<Terms, 1, 1>(rows, 3, x)};
}

#elif HWY_TARGET == HWY_AVX3

// The four sums of a lane, and those of the next but one.
template <std::size_t Terms, int Lane>
NDFN_LANE __m512d sums_of_two_lanes(const std::uint64_t* rows, Native<double> x) {
  constexpr int other = Lane + 2;
  const __m512i lanes = _mm512_setr_epi64(Lane, Lane, Lane, Lane, other, other, other, other);
  return sum_of_groups<Terms, 4, 2>(rows + Lane, 0, {_mm512_permutexvar_pd(lanes, x.raw)}).raw;
}

template <std::size_t Terms>
NDFN_LANE Four<Native<double>> native_row_polynomials(const std::uint64_t* rows, Native<double> x) {
  const __m512d a = sums_of_two_lanes<Terms, 0>(rows, x);
  const __m512d b = sums_of_two_lanes<Terms, 1>(rows, x);
  const __m512d c = sums_of_two_lanes<Terms, 4>(rows, x);
  const __m512d d = sums_of_two_lanes<Terms, 5>(rows, x);
  const __m512d even[] = {_mm512_unpacklo_pd(a, b), _mm512_unpacklo_pd(c, d)};
  const __m512d odd[] = {_mm512_unpackhi_pd(a, b), _mm512_unpackhi_pd(c, d)};
  constexpr int even_pairs = 0x88;
  constexpr int odd_pairs = 0xdd;
  return {{_mm512_shuffle_f64x2(even[0], even[1], even_pairs)},
          {_mm512_shuffle_f64x2(odd[0], odd[1], even_pairs)},
          {_mm512_shuffle_f64x2(even[0], even[1], odd_pairs)},
          {_mm512_shuffle_f64x2(odd[0], odd[1], odd_pairs)}};
}

#else

// In pairs, so that no shuffle crosses 128 bits.
template <std::size_t Terms>
NDFN_LANE Four<Native<double>> native_row_polynomials(const std::uint64_t* rows, Native<double> x) {
  const Tag<double> d;
  const auto x_even = hn::InterleaveLower(d, x, x);
  const auto x_odd = hn::InterleaveUpper(d, x, x);
  const auto low_even = sum_of_groups<Terms, 2, 2>(rows, 0, x_even);
  const auto low_odd = sum_of_groups<Terms, 2, 2>(rows + 1, 0, x_odd);
  const auto high_even = sum_of_groups<Terms, 2, 2>(rows, 2, x_even);
  const auto high_odd = sum_of_groups<Terms, 2, 2>(rows + 1, 2, x_odd);
  return {hn::InterleaveLower(d, low_even, low_odd), hn::InterleaveUpper(d, low_even, low_odd),
          hn::InterleaveLower(d, high_even, high_odd), hn::InterleaveUpper(d, high_even, high_odd)};
}

#endif

}  // namespace ndfn::math::NDFN_ISA
