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
  // The unit of a distance, where the reference is 0, and how many of them are allowed.
  [[nodiscard]] double least_unit() const { return is_exact() || ulp ? 1 : absolute; }
  [[nodiscard]] double limit() const { return ulp.value_or(is_exact() ? 0 : 1); }
};

struct Mismatch {
  Dims position;
  // Long double holds every element type exactly.
  std::complex<long double> value;
  std::complex<long double> reference;
  // The distance in units of the tolerance; with none, or one in steps, the distance itself.
  long double badness;
};

// NaN equals NaN, and a missing element. NaN or infinity against anything else is infinitely far.
// Complex numbers are as far apart as the modulus of their difference, and their steps are those at
// the reference's modulus.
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

  [[nodiscard]] long double steps_between(std::complex<long double> value,
                                          std::complex<long double> reference) const;

 private:
  template <class Real>
  void add_as(const ScannedTile& tile, Order order);
  void add_complex(const ScannedTile& tile, Order order);
  // Of the elements from `first` on. `pair_at` gives the value and the reference of one of them.
  template <class Real, class PairAt>
  void consider_worst(std::span<const Real> badness, const ScannedTile& tile, Order order,
                      std::size_t first, PairAt pair_at);
  [[nodiscard]] bool has_complex() const { return is_complex(values_) || is_complex(references_); }
  void consider(const Mismatch& mismatch);

  DType values_;
  DType references_;
  bool are_whole_;
  Tolerance tolerance_;
  std::int64_t beyond_ = 0;
  std::optional<Mismatch> worst_;
};

}  // namespace ndfn::engine
