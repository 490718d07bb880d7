// What the engine runs on each block: calls of functions over numbered registers of doubles.
#pragma once

#include <array>
#include <vector>

#include "math/function.hpp"
#include "math/grade.hpp"

namespace ndfn::formula {

using Register = std::size_t;

// A step's result is never one of its arguments, which a declined lane still needs.
struct Step {
  const math::Function* function;
  math::Grade grade;
  std::array<Register, math::max_arity> arguments;
  Register result;
};

// The first registers hold the inputs, and no step writes to those.
struct Program {
  std::size_t input_count = 0;
  std::size_t register_count = 0;
  std::vector<Step> steps;
  Register result = 0;

  // One call, with an input for each argument.
  static Program call(const math::Function& function, math::Grade grade) {
    const std::size_t arity = function.arguments.size();
    return {arity, arity + 1, {{&function, grade, {0, 1, 2, 3}, arity}}, arity};
  }
};

}  // namespace ndfn::formula
