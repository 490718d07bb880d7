// The coordinates of a dimension, read a block at a time.
#pragma once

#include "io/cf/grid.hpp"
#include "plot/chart/scale.hpp"

namespace ndfn::plot {

class Coordinates {
 public:
  static constexpr std::int64_t block_length = 1 << 15;

  // Each is its own index.
  Coordinates() = default;
  // Unpacked by the dimension's attributes, with NaN for a missing one.
  explicit Coordinates(const io::Variable& dimension);

  [[nodiscard]] bool are_indices() const { return !source_; }
  [[nodiscard]] bool are_whole() const { return !source_ || !is_floating(source_->dtype()); }

  // For one thread at a time.
  Real operator[](std::int64_t index) const {
    if (!source_) return index;
    if (index / block_length != block_) load(index / block_length);
    return values_[index % block_length];
  }

 private:
  void load(std::int64_t block) const;

  SourcePtr source_;
  std::vector<Real> missing_;
  mutable std::int64_t block_ = -1;
  mutable std::vector<Real> values_;
};

}  // namespace ndfn::plot
