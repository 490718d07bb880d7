// Where each output of a recipe is missing, given its formula, its mask and its upstream.
#pragma once

#include "job/recipe.hpp"

namespace ndfn::job {

// Makes the recipe's tests see missing elements, and returns for each output the condition that it
// is missing. Returns none if all are missing just where any operand is, which needs no program.
formula::NodeIds find_missing_outputs(Recipe& recipe, const std::vector<bool>& can_be_missing);

}  // namespace ndfn::job
