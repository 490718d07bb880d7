// The result's shape, type and order, from the operands.
#pragma once

#include <span>

#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

struct Plan {
  Dims shape;
  DType dtype;  // float32 if some array is floating and none is wider than that; otherwise float64
  Order order;  // F if every operand of full rank is stored that way; otherwise C
};

// Throws unless the arguments broadcast together, and their companions to the result.
Plan plan_of(const Recipe& recipe, std::span<const Operand> operands);

// For an operand that adapts to the result, and never changes its shape.
void require_fit(const Operand& operand, const Dims& shape);

// A warning for each operand of lower rank that would also fit other axes than the last.
std::vector<std::string> ambiguities(const Recipe& recipe, std::span<const Operand> operands,
                                     const Dims& shape);

}  // namespace ndfn::job
