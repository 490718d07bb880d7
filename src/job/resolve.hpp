// Makes sense of a request's formula, names and options, without opening any operand.
#pragma once

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"
#include "job/request.hpp"

namespace ndfn::job {

struct Resolved {
  Recipe recipe;                        // as parsed
  std::vector<Operand> operands;        // with names and texts only
  std::string spelling;                 // of the formula
  std::optional<std::size_t> upstream;  // the operand that as_gradient is to take
  // For each output. A step's name is empty for the formula's own value.
  std::vector<io::Destination> destinations;
  std::vector<std::string> steps;
};

Resolved resolve(const Request& request, const Log& log);

}  // namespace ndfn::job
