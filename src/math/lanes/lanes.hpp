// What a kernel may assume of its lane type.
//
// A lane type V holds one or more doubles, or floats in an f32 region, and converts from a double
// by broadcasting it. These operations act lane by lane and are found by argument-dependent lookup:
//
//   + - * /  sqrt        correctly rounded
//   mul_add(a, b, c)     a b + c, with one rounding where V::fused and two elsewhere
//   mul_sub(a, b, c)     a b - c, likewise
//   neg_mul_add(a, b, c) c - a b, likewise
//   abs copysign floor   as in <cmath>
//   rint                 to the nearest whole number, ties to even
//   < <= > >= == is_nan  give a V::Mask, which has & | and !
//   select(mask, a, b)   a where the mask holds, b elsewhere
//   lesser_of(a, b)      a where a < b, b elsewhere; greater_of is its mirror
//   bits_of(a)           the IEEE encoding, a V::Bits with + - & | ^ << and >>; see V::from_bits
//
// On doubles, a.row_polynomials<Terms>(table, row_count, row) gives four polynomials at a, each of
// Terms terms, from the row that the low 32 bits of each lane choose; any past the end is the last.
// A row holds their coefficients in turn, constant terms first.
//
// On floats, the low 5 bits of `row` choose a row of a small table, which is stored by rows and
// then again by columns. V::small_row(table, row) gives its first four entries, and
// a.small_polynomial<Degree>(table, row) its first and the polynomial at a that the others make.
// short_entry(column, row) gives the entry that the low 3 bits choose, which AVX2 does in one step.
//
// any(mask), smallest(a) and largest(a) look across lanes. They may decide how long a loop runs,
// but never a lane's value: an element's bits must not depend on its neighbours.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "math/lanes/grade.hpp"

// Every function on lanes is inlined into the loop that runs it. Besides the speed, this leaves no
// symbol that objects built for different instruction sets could share. Sanitized and unoptimised
// builds are the exception, as inlining makes them compile many times more slowly; there the lane
// type in a template's name keeps the instruction sets apart.
#ifdef __CUDACC__
#define NDFN_LANE __host__ __device__ __forceinline__
#elif defined(__OPTIMIZE__) && !defined(NDFN_SANITIZE)
#define NDFN_LANE __attribute__((always_inline)) inline
#else
#define NDFN_LANE inline
#endif

// For a long function that many kernels call, so that it is compiled once. It must be a template
// over the lane type, whose name then keeps the instruction sets apart.
#ifdef __CUDACC__
#define NDFN_OUTLINED __host__ __device__ __noinline__
#else
#define NDFN_OUTLINED __attribute__((noinline))
#endif

namespace ndfn::math {

template <class V>
concept Lanes = std::convertible_to<double, V> && requires(V a, typename V::Mask mask) {
  { mul_add(a, a, a) } -> std::same_as<V>;
  { select(mask, a, a) } -> std::same_as<V>;
  { any(mask) } -> std::same_as<bool>;
};

template <class V>
using Mask = typename V::Mask;

template <class V>
struct Pair {
  V first;
  V second;
};

template <class V>
struct Four {
  V first;
  V second;
  V third;
  V fourth;
};

inline constexpr std::uint32_t small_table_rows = 32;
inline constexpr std::size_t small_table_columns = 8;
inline constexpr std::size_t small_table_size = small_table_rows * small_table_columns;

template <class Number>
using Word = std::conditional_t<sizeof(Number) == 8, std::uint64_t, std::uint32_t>;

template <class Number>
inline constexpr Word<Number> sign_bit = Word<Number>{1} << (8 * sizeof(Number) - 1);

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Adding this rounds a number under 2^51 to a whole one, and leaves that in the low bits.
inline constexpr double rounding_shift = 0x1.8p52;

// -a where the lowest bit of `parity` is set, a elsewhere.
template <Lanes V>
NDFN_LANE V negate_if_odd(V a, typename V::Bits parity) {
  return V::from_bits(bits_of(a) ^ (parity << (8 * sizeof(typename V::Number) - 1)));
}

// -a where `sign` has its sign bit set, a elsewhere.
template <Lanes V>
NDFN_LANE V negate_by(V a, V sign) {
  return V::from_bits(bits_of(a) ^ (bits_of(sign) & sign_bit<typename V::Number>));
}

template <Lanes V>
NDFN_LANE Mask<V> has_odd_bits(typename V::Bits parity) {
  return negate_if_odd(V(1.0), parity) < 0.0;
}

template <Lanes V>
NDFN_LANE Mask<V> is_positive_normal(V a) {
  constexpr double least = std::numeric_limits<typename V::Number>::min();
  return (a >= least) & (a < infinity);
}

// Whether a is a finite whole number.
template <Lanes V>
NDFN_LANE Mask<V> is_whole_number(V a) {
  return a - rint(a) == 0.0;
}

// Whether a is one of 0, 1, 2, ...
template <Lanes V>
NDFN_LANE Mask<V> is_count(V a) {
  return is_whole_number(a) & (a >= 0.0);
}

// The lesser of a and the limit. NaN stays NaN.
template <Lanes V>
NDFN_LANE V at_most(V a, double limit) {
  return lesser_of(V(limit), a);
}

template <Lanes V>
NDFN_LANE V at_least(V a, double limit) {
  return greater_of(V(limit), a);
}

// !is_nan(a) in one comparison.
template <Lanes V>
NDFN_LANE Mask<V> is_number(V a) {
  return a >= -infinity;
}

// Turns infinities into NaN, so that a lane that overflowed on the way is declined.
template <Lanes V>
NDFN_LANE V decline_infinite(V a) {
  return mul_add(a, 0.0, a);
}

}  // namespace ndfn::math
