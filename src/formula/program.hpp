// What the engine runs on each block: calls of functions over numbered registers.
#pragma once

#include <array>
#include <vector>

#include "formula/graph.hpp"

namespace ndfn::formula {

using Register = std::size_t;

// No result goes to the register of an argument, which a declined lane still needs.
struct Step {
  const math::Function* function;
  math::Grade grade;
  std::array<Register, math::max_arity> arguments{};
  std::vector<Register> results{};  // two for a complex result
};

// What a register holds of one of the task's inputs.
struct Load {
  std::size_t input;
  std::size_t part = 0;
};

// The registers hold the inputs, then the constants, then the temporaries that steps write.
struct Program {
  std::vector<Load> inputs;
  std::vector<double> constants;
  std::size_t register_count = 0;
  std::vector<Step> steps;
  std::vector<Register> results;
};

// With a result for each of `roots`, which are real and depend on no reduction. A temporary is
// reused once its last reader has run.
Program compile(const Graph& graph, std::span<const NodeId> roots);

}  // namespace ndfn::formula
