#include "job/plan/gradient.hpp"

#include "formula/passes/reductions.hpp"
#include "job/plan/plan.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

using formula::NodeId;

// For complex values it is the real part of conj(upstream) times the value.
NodeId weighted(NodeId value, std::size_t upstream, formula::Graph& graph) {
  if (graph[value].type.is_test) throw Error("a condition has no derivative");
  const NodeId weight = graph.add({formula::Held{{graph.input(upstream)}}});
  const auto part = [&](std::string_view name, NodeId z) {
    return graph[z].type.is_complex() ? graph.call(name, {z}) : z;
  };
  const auto product = [&](std::string_view name) {
    return graph.call(formula::Operator::multiply, {part(name, weight), part(name, value)});
  };
  if (!graph[weight].type.is_complex() || !graph[value].type.is_complex()) return product("real");
  return graph.call(formula::Operator::add, {product("real"), product("imag")});
}

// In z = x + iy it is d/dx + i d/dy. For a holomorphic f that is conj(f') times the upstream.
NodeId gradient_of(NodeId real_value, std::size_t variable, formula::Graph& graph) {
  const auto in = [&](formula::PartIndex part) {
    return graph.add({formula::Derive{variable, {real_value}, part}});
  };
  return graph.input_types()[variable].is_complex() ? graph.call("complex", {in(0), in(1)})
                                                    : in({});
}

}  // namespace

Recipe as_weighted_derivative(Recipe recipe, std::size_t variable, std::size_t upstream) {
  formula::Graph& graph = recipe.graph;
  for (NodeId& value : graph.roots.values)
    value = gradient_of(weighted(value, upstream, graph), variable, graph);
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
    value = gradient_of(sum, variable, graph);
    recipe.is_masked[i] = false;
  }
  graph.roots.mask.reset();
  return recipe;
}

}  // namespace ndfn::job
