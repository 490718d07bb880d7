// The result's shape, type and order, from the operands.
#pragma once

#include <span>

#include "job/operand.hpp"

namespace ndfn::job {

Dims result_shape(std::span<const Operand> operands);

// A mask or a fill adapts to the result, and never changes its shape.
void require_fit(const Operand& operand, const Dims& shape);

// float32 if some array is floating and none is wider than that; otherwise float64.
DType natural_dtype(std::span<const Operand> operands);

// F if every operand of full rank is stored that way; otherwise C.
Order natural_order(std::span<const Operand> operands, const Dims& shape);

}  // namespace ndfn::job
