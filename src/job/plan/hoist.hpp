// Computes once the calls that depend only on broadcast operands, instead of for each element.
#pragma once

#include "engine/task.hpp"

namespace ndfn::job {

struct Hoisted {
  std::int64_t values = 0;  // arrays that it computed
  std::int64_t bytes = 0;
  std::int64_t careful = 0;
};

// Turns such calls under the roots into new inputs, held in memory, within half of the memory
// allowed. Their bits do not change. The inputs are all broadcast to `shape`, which is not empty.
Hoisted hoist(formula::Graph& graph, const formula::NodeIds& roots,
              std::vector<engine::Input>& inputs, const Dims& shape,
              const engine::Settings& settings);

}  // namespace ndfn::job
