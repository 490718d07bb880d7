#pragma once

#include "formula/text.hpp"
#include "job/recipe.hpp"
#include "ndfn/formula.hpp"

namespace ndfn {

struct Formula::State {
  job::Recipe recipe;
  std::vector<std::string> names;

  State(formula::Text text, std::vector<std::string> input_names);

  void require_no_derivative() const;
};

}  // namespace ndfn
