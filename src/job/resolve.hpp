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
  std::optional<std::size_t> variable;  // these two are the operands that as_gradient is to take
  std::optional<std::size_t> upstream;
  // For each output. Its step is empty for the formula's own value, and its name only if it has
  // none.
  std::vector<io::Destination> destinations;
  std::vector<std::string> steps;
  std::vector<std::string> names;
  std::vector<formula::Place> places;  // of a list's results

  [[nodiscard]] bool prints_a_list() const {
    return destinations.size() > 1 && destinations[0].is_printed();
  }
};

Resolved resolve(const Request& request, const Log& log);

}  // namespace ndfn::job
