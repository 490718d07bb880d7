// Finds the NaNs and infinities of a block that came from finite operands.
#pragma once

#include <span>
#include <vector>

#include "math/kernel/block_data.hpp"
#include "tensor/buffer.hpp"

namespace ndfn::engine {

class NewNonFinite {
 public:
  struct Tally {
    std::int64_t nans = 0;
    std::int64_t infinities = 0;
  };

  // `values` are floats or doubles. It keeps a reference to them, and to the causes' elements.
  Tally find(math::BlockInput values, std::span<const math::BlockInput> causes, std::size_t count);

  // Whether an element of the last block is a new NaN, or else a new infinity.
  [[nodiscard]] bool is_new(std::size_t i, bool nan) const;

 private:
  math::BlockInput values_;
  std::vector<math::BlockInput> causes_;  // those that are not finite by their format
  Buffer cleared_;
};

}  // namespace ndfn::engine
