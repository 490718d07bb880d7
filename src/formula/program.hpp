// What the engine runs on each block: calls of functions over numbered registers.
#pragma once

#include <array>
#include <vector>

#include "formula/graph.hpp"

namespace ndfn::formula {

using Register = std::size_t;

// A step's result is never one of its arguments, which a declined lane still needs.
struct Step {
  const math::Function* function;
  math::Grade grade;
  std::array<Register, math::max_arity> arguments;
  Register result;
};

// The registers hold the inputs, then the constants, then the temporaries that steps write.
struct Program {
  std::vector<std::size_t> inputs;  // the index of each among the task's
  std::vector<double> constants;
  std::size_t register_count = 0;
  std::vector<Step> steps;
  std::vector<Register> results;
};

// With a result for each root. A temporary is reused once its last reader has run.
Program compile(const Graph& graph, std::span<const NodeId> roots);

}  // namespace ndfn::formula
