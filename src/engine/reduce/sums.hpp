// Sums of doubles whose bits do not depend on the order of their terms.
//
// The range of exponents is cut into fixed bins of 48 bits, and each term is split among them.
// Bins are added as integers, and only the highest four are kept. Which those are depends on
// the largest term alone, and what a term loses is at most 2^-144 of that one. The scheme is that
// of Demmel and Nguyen's reproducible sums.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/message.hpp"
#include "math/kernel/block_buffer.hpp"

namespace ndfn::engine {

// A row of sums, which vectors add to side by side. A term with the mark of a missing element is
// skipped.
class Sums {
 public:
  static constexpr std::size_t bin_count = 4;
  static constexpr std::int64_t bytes_each = 8 * (bin_count + 2);

  // Rows of bins start on cache lines, and an odd number of those apart, so that they share no
  // sets.
  static std::size_t pitch_of(std::size_t size) { return ((size + 7) / 8 | 1) * 8; }

  explicit Sums(std::size_t size);

  // Sum i gets terms[r * stride + i] from each row r.
  void add_rows(const double* terms, std::size_t rows, std::size_t stride);
  // One sum gets them all.
  void add_run(std::size_t i, std::span<const double> terms);
  Sums& operator+=(const Sums& other);

  [[nodiscard]] std::size_t size() const { return scales_.size(); }
  [[nodiscard]] std::int64_t count(std::size_t i) const;
  [[nodiscard]] bool has_finite_terms(std::size_t i) const;
  // It does not overflow, so a mean can be finite although its sum is not.
  [[nodiscard]] long double value(std::size_t i) const;
  // The same without the terms that are not finite.
  [[nodiscard]] long double finite_part(std::size_t i) const;

  void put_in(Message& message) const;
  void take_from(MessageReader& message);

 private:
  __extension__ using Int128 = __int128;
  template <class T>
  using Aligned = std::vector<T, math::CacheLineAllocator<T>>;

  template <std::size_t Rows>
  void add_few_rows(const double* terms, std::size_t stride);
  void add_piece(std::size_t i, std::span<const double> terms);
  void make_room(std::size_t i, double term);
  void rescale(std::size_t i, double scale);
  void relieve(std::size_t i);
  std::int64_t* bin(std::size_t depth) { return &bins_[depth * pitch_of(size())]; }
  [[nodiscard]] const std::int64_t* bin(std::size_t depth) const {
    return &bins_[depth * pitch_of(size())];
  }

  Aligned<double> scales_;          // the reciprocal of the highest bin's unit
  Aligned<std::int64_t> bins_;      // a row for each depth, the highest first
  Aligned<std::uint64_t> tallies_;  // how many terms, and in the top bits which infinities
  // What the bins had no room for. It is empty until one of them is nearly full.
  std::vector<std::array<Int128, bin_count>> excess_;
  std::size_t unchecked_rows_ = 0;
  bool is_new_ = true;
};

}  // namespace ndfn::engine
