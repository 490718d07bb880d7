// The passes over a recipe that need its operands' types and shapes.
#pragma once

#include <span>

#include "formula/passes/reductions.hpp"
#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

// Types the graph, picks its overloads, and rounds the numbers that are compared with float32 or
// float16 operands. It gives each value its extent, and applies the mask to the values and terms
// that it fits. The operands' axes are in their final places. Calls on numbers run with `isa`.
Recipe typed(const Recipe& parsed, std::span<const Operand> operands, math::Isa isa,
             const formula::AxisNames& names = {});

// The same for values without reductions, which are to have this shape. All operands fit it.
Recipe typed_for(const Dims& shape, const Recipe& parsed, std::span<const Operand> operands,
                 math::Isa isa);

// An operand without names that adapts to a reduced result lies along that result's own axes,
// wherever those are among the job's. The recipe must then be typed again.
void place_on_result(Operand& operand, const Extent& result);

// Gives the fill to the elements of which the mask has left no term.
void fill_empty_reductions(Recipe& typed, std::span<const Operand> operands);

}  // namespace ndfn::job
