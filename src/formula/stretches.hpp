// Joins consecutive cheap steps of a program into stretches, each of which runs in one pass.
#pragma once

#include <variant>

#include "formula/program.hpp"
#include "math/kernel/stretch.hpp"

namespace ndfn::formula {

struct FusedSteps {
  math::Stretch stretch{};
  std::vector<Register> inputs{};   // in the order of their places
  std::vector<Register> outputs{};  // those that it writes and that are read after it
};

using Launch = std::variant<Step, FusedSteps>;

// What to run, in order. Unlike a step, a stretch may write to the register of one of its inputs.
std::vector<Launch> launches_of(const Program& program);

}  // namespace ndfn::formula
