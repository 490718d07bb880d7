// NumPy's basic indexing.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace ndfn {

// start:stop:step, with Python's meanings. Slice{} is a whole axis.
struct Slice {
  std::optional<std::int64_t> start{};
  std::optional<std::int64_t> stop{};
  std::int64_t step = 1;
};

struct NewAxis {};
struct Ellipsis {};

using Index = std::variant<std::int64_t, Slice, NewAxis, Ellipsis>;
using Indices = std::vector<Index>;

}  // namespace ndfn
