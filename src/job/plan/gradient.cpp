#include "job/plan/gradient.hpp"

namespace ndfn::job {

Recipe as_gradient(Recipe recipe, std::size_t upstream, std::span<const Operand> operands,
                   const Dims& shape) {
  const Dims& own_shape = operands[recipe.variable.value()].source->shape();
  const formula::Reduction sum{formula::Accumulator::sum,
                               Axes::broadcast_between(own_shape, shape)};
  formula::Graph& graph = recipe.graph;
  for (formula::NodeId& value : graph.roots.values)
    value = graph.add({formula::Reduce{sum, {value, graph.input(upstream)}}});
  recipe.shaped_like = recipe.variable;
  recipe.fill.reset();  // since the sum skips masked terms
  return recipe;
}

}  // namespace ndfn::job
