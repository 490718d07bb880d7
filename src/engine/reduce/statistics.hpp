// The counts, extremes, mean and deviation of an array, gathered tile by tile.
#pragma once

#include "engine/reduce/moments.hpp"
#include "engine/reduce/sums.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::engine {

struct Statistics {
  std::int64_t missing = 0;
  std::int64_t nan = 0;  // other than missing elements
  std::int64_t inf = 0;
  Moments finite;
  Sums floating_sum{1};  // Integers are summed exactly with their moments.

  // With `has_missing`, the mark of a missing element is one.
  void add(DType dtype, const std::byte* data, std::size_t count, bool has_missing);
  Statistics& operator+=(const Statistics& other);

  // Of the finite values, with the bits that a formula's `mean` gives. NaN if there are none.
  [[nodiscard]] double mean() const;
  // The same for `sum`, but 0 if there are none.
  [[nodiscard]] double sum() const;
  [[nodiscard]] std::int64_t count() const { return missing + nan + inf + finite.count; }
};

}  // namespace ndfn::engine
