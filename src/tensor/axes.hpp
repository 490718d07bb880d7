// A set of an array's axes.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

#include "ndfn/layout.hpp"

namespace ndfn {

// Axes are counted from the last, so a set means the same in all shapes that broadcast together.
class Axes {
 public:
  Axes() = default;

  static Axes last(std::size_t count) {
    return Axes(static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1));
  }
  // The one that has so many after it.
  static Axes from_last(std::size_t after) { return Axes(std::uint32_t{1} << after); }
  // Those along which the array has more than one distinct element.
  static Axes varying_in(const Layout& layout);
  // Those that broadcasting from `shape` to `target` adds or stretches.
  static Axes broadcast_between(const Dims& shape, const Dims& target);

  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] std::uint32_t bits() const { return bits_; }
  [[nodiscard]] std::size_t count() const { return std::popcount(bits_); }
  // The least rank of a shape that has them all.
  [[nodiscard]] std::size_t reach() const { return std::bit_width(bits_); }
  [[nodiscard]] bool has_from_last(std::size_t after) const { return (bits_ >> after & 1) != 0; }
  // `axis` is counted from the first of a shape of this rank.
  [[nodiscard]] bool has(std::size_t axis, std::size_t rank) const {
    return has_from_last(rank - 1 - axis);
  }
  // A set for each, from the first to the last.
  [[nodiscard]] std::vector<Axes> each() const;

  // The shape with length 1 along all other axes.
  [[nodiscard]] Dims part_of(Dims shape) const;

  [[nodiscard]] Axes without(Axes other) const { return Axes(bits_ & ~other.bits_); }
  Axes operator|(Axes other) const { return Axes(bits_ | other.bits_); }
  Axes operator&(Axes other) const { return Axes(bits_ & other.bits_); }
  bool operator==(const Axes&) const = default;
  bool operator<(Axes other) const { return bits_ < other.bits_; }

 private:
  static_assert(max_rank <= 32);

  explicit Axes(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

}  // namespace ndfn
