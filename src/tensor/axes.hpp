// A set of an array's axes.
#pragma once

#include <compare>
#include <cstdint>

#include "ndfn/layout.hpp"

namespace ndfn {

// Axes are counted from the last, so a set means the same in all shapes that broadcast together.
class Axes {
 public:
  Axes() = default;

  // Those along which the array has more than one distinct element.
  static Axes varying_in(const Layout& layout);
  // Those that broadcasting from `shape` to `target` adds or stretches.
  static Axes broadcast_between(const Dims& shape, const Dims& target);

  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] std::uint32_t bits() const { return bits_; }
  // `axis` is counted from the first of a shape of this rank.
  [[nodiscard]] bool has(std::size_t axis, std::size_t rank) const {
    return (bits_ >> (rank - 1 - axis) & 1) != 0;
  }

  // The shape with length 1 along all other axes.
  [[nodiscard]] Dims part_of(Dims shape) const;

  [[nodiscard]] Axes without(Axes other) const { return Axes(bits_ & ~other.bits_); }
  Axes operator|(Axes other) const { return Axes(bits_ | other.bits_); }
  bool operator==(const Axes&) const = default;
  bool operator<(Axes other) const { return bits_ < other.bits_; }

 private:
  static_assert(max_rank <= 32);

  explicit Axes(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

}  // namespace ndfn
