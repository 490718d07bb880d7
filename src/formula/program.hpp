// What the engine runs on each block: calls of functions over numbered registers.
#pragma once

#include <array>
#include <vector>

#include "formula/graph.hpp"

namespace ndfn::formula {

using Register = std::size_t;

// One or more results from the same arguments. No result goes to the register of an argument, which
// a declined lane or a later result still needs.
struct Step {
  struct Result {
    const math::Function* function;
    Register out;
  };

  math::Grade grade;
  std::array<Register, math::max_arity> arguments{};
  std::vector<Result> results{};
};

// The registers hold the inputs, then the constants, then the temporaries that steps write.
struct Program {
  std::vector<std::size_t> inputs;  // the index of each among the task's
  std::vector<double> constants;
  std::size_t register_count = 0;
  std::vector<Step> steps;
  std::vector<Register> results;

  // The function of each result of each step.
  [[nodiscard]] std::vector<const math::Function*> functions() const;
};

// With a result for each of `roots`, which depend on no reduction. A temporary is reused once its
// last reader has run.
Program compile(const Graph& graph, std::span<const NodeId> roots);

}  // namespace ndfn::formula
