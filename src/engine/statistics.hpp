// The counts, extremes, mean and deviation of an array, gathered tile by tile.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "math/quad.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::engine {

// Of finite values. Groups are joined in 113 bits, so that their order does not show in a double.
struct Moments {
  std::int64_t count = 0;
  // Long double holds every element type exactly.
  long double min = std::numeric_limits<long double>::infinity();
  long double max = -std::numeric_limits<long double>::infinity();
  math::quad::Real sum = 0;
  math::quad::Real squares = 0;  // of the distances from the mean

  Moments& operator+=(const Moments& other);

  // NaN without any values. The deviation divides by the count.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double deviation() const;
};

struct Statistics {
  std::int64_t missing = 0;
  std::int64_t nan = 0;  // other than missing elements
  std::int64_t inf = 0;
  Moments finite;

  // With `has_gaps`, the mark of a missing element is one.
  void add(DType dtype, const std::byte* data, std::size_t count, bool has_gaps);
  Statistics& operator+=(const Statistics& other);

  [[nodiscard]] std::int64_t count() const { return missing + nan + inf + finite.count; }
};

}  // namespace ndfn::engine
