// The results' shapes, types and order, from the operands.
#pragma once

#include <span>

#include "job/operands/named_axes.hpp"

namespace ndfn::job {

// For a parsed recipe whose values have one shape. Throws unless the arguments broadcast together,
// and their companions to that.
Extent shared_extent(const Recipe& recipe, std::span<const Operand> operands);

// Of one value, or of its parts if it is complex: float32 if some array is floating and none is
// wider than that, unless it is reduced to one number. Otherwise float64.
DType natural_dtype(const Recipe& parsed, const Recipe& typed, std::span<const Operand> operands,
                    std::size_t value);

// F if every argument of the highest rank is stored that way; otherwise C.
Order natural_order(const Recipe& recipe, std::span<const Operand> operands);

// For an operand that adapts to a result, and never changes its shape.
void require_fit(const Operand& operand, const Extent& result);

}  // namespace ndfn::job
