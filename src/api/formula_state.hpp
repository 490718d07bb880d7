#pragma once

#include "formula/text.hpp"
#include "job/recipe.hpp"
#include "job/syntax/declaration.hpp"
#include "ndfn/formula.hpp"

namespace ndfn {

struct Formula::State {
  job::Recipe recipe;
  std::vector<job::Declaration> inputs;

  State(formula::Text text, const std::vector<std::string>& names);

  // Whether it has one result, whose elements each come from those of the inputs at its position.
  [[nodiscard]] bool is_plain() const;
};

}  // namespace ndfn
