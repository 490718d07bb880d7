#pragma once

#include <cstdint>
#include <limits>

#include "math/precise/quad.hpp"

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

}  // namespace ndfn::engine
