#include "job/plan/gradient.hpp"

#include "formula/passes/reductions.hpp"
#include "job/plan/plan.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

using formula::NodeId;

NodeId weighted(NodeId value, std::size_t upstream, formula::Graph& graph) {
  if (graph[value].type.is_test) throw Error("a condition has no derivative");
  return graph.call(formula::Operator::multiply,
                    {graph.add({formula::Held{{graph.input(upstream)}}}), value});
}

}  // namespace

Recipe as_weighted_derivative(Recipe recipe, std::size_t variable, std::size_t upstream) {
  formula::Graph& graph = recipe.graph;
  for (NodeId& value : graph.roots.values)
    value = graph.add({formula::Derive{variable, {weighted(value, upstream, graph)}}});
  return recipe;
}

Recipe as_gradient(Recipe recipe, std::size_t variable, std::size_t upstream,
                   std::span<const Operand> operands) {
  const Extent own(operands[variable].source->shape());
  const std::vector<Extent> extents = recipe.extents;
  for (const Extent& extent : extents) require_fit(operands[upstream], extent);
  recipe.extents.assign(extents.size(), own);
  recipe.gradient_in = variable;
  recipe.fill.reset();
  // With nothing to add up, the mask stays where it spares the most work.
  if (!recipe.has_own_shapes && own.covers(extents[0]))
    return as_weighted_derivative(std::move(recipe), variable, upstream);

  formula::Graph& graph = recipe.graph;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    NodeId& value = graph.roots.values[i];
    const NodeId sum = formula::add_reduce(
        {formula::Accumulator::sum, extents[i].axes(), true}, extents[i],
        weighted(value, upstream, graph),
        recipe.is_masked[i] ? graph.roots.mask.value() : graph.constant(1), graph);
    value = graph.add({formula::Derive{variable, {sum}}});
    recipe.is_masked[i] = false;
  }
  graph.roots.mask.reset();
  return recipe;
}

}  // namespace ndfn::job
