// How two arrays differ, gathered tile by tile.
#pragma once

#include "engine/scan.hpp"

namespace ndfn::engine {

// A value may be `absolute` plus `relative` times the reference's size away from it, or else so
// many steps of the coarser floating type. Steps between integers are 1.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  std::optional<double> ulp{};

  [[nodiscard]] bool is_exact() const { return !ulp && absolute == 0 && relative == 0; }
};

struct Mismatch {
  Dims position;
  // Long double holds every element type exactly.
  long double value;
  long double reference;
  // The distance in units of the tolerance; with none, or one in steps, the distance itself.
  long double badness;
};

// NaN equals NaN, and a missing element. NaN or infinity against anything else is infinitely far.
class Comparison {
 public:
  // `are_whole` if both hold integers, in whatever type.
  Comparison(DType values, DType references, bool are_whole, const Tolerance& tolerance);

  // The tile's first input has the values, and its second the references.
  void add(const ScannedTile& tile, Order order);
  Comparison& operator+=(const Comparison& other);

  [[nodiscard]] std::int64_t beyond_tolerance() const { return beyond_; }
  // Of all unequal elements; the first in C order among equally bad ones.
  [[nodiscard]] const std::optional<Mismatch>& worst() const { return worst_; }

  [[nodiscard]] long double steps_between(long double value, long double reference) const;

 private:
  template <class Real>
  void add_as(const ScannedTile& tile, Order order);
  void consider(const Mismatch& mismatch);

  DType values_;
  DType references_;
  bool are_whole_;
  Tolerance tolerance_;
  std::int64_t beyond_ = 0;
  std::optional<Mismatch> worst_;
};

}  // namespace ndfn::engine
