#include "job/computation.hpp"

#include <algorithm>

#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "formula/passes/grade.hpp"
#include "formula/passes/missing.hpp"
#include "formula/passes/origin.hpp"
#include "formula/passes/types.hpp"
#include "formula/passes/weights.hpp"
#include "job/plan/main_pass.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// An operand that is not in use is never read. A missing element of a plain mask counts as false,
// and one of a fill is stored as NaN, so neither leaves a result missing.
std::vector<engine::Input> inputs_for(const Recipe& recipe, std::span<const Operand> operands) {
  std::vector<engine::Input> inputs;
  for (const Operand& operand : operands) inputs.push_back({operand.label(), number_source(0)});
  const formula::Graph& graph = recipe.graph;
  for (const std::size_t i : graph.inputs_of(graph.roots.all()))
    inputs[i].source = operands[i].source;
  if (recipe.fill) inputs[*recipe.fill].source = operands[*recipe.fill].source;

  formula::NodeIds computed = graph.roots.values;
  if (const auto& mask = graph.roots.mask; mask && graph[*mask].is_call())
    computed.push_back(*mask);
  for (const std::size_t i : graph.inputs_of(computed))
    inputs[i].has_missing = operands[i].has_missing;
  return inputs;
}

// The passes between typing and folding, in their order, and the checks that need their results.
formula::Graph lowered(Recipe recipe, std::span<const engine::Input> inputs,
                       std::span<const DType> stored) {
  formula::Graph graph = std::move(recipe.graph);
  for (const formula::NodeId id : graph.terms()) {
    if (recipe.variable && graph[id].type.is_test) throw Error("a condition has no derivative");
  }
  const auto floating = std::find_if(stored.begin(), stored.end(), is_floating);
  if (floating != stored.end() && *floating != DType::float64)
    graph = formula::stored_in(formula::precision_of(*floating), graph);
  const formula::NodeIds written = graph.roots.all();

  std::vector<bool> can_be_missing;
  for (const engine::Input& input : inputs) can_be_missing.push_back(input.has_missing);
  graph = formula::with_missing_traced(std::move(graph), can_be_missing);
  if (recipe.variable) graph = formula::differentiated(std::move(graph), *recipe.variable);
  formula::require_whole_numbers(graph, written);
  return formula::with_float32_kernels(formula::with_weights_applied(std::move(graph)), stored);
}

engine::MissingValue missing_value_for(const Output& output, DType dtype) {
  if (output.missing.element || !is_floating(dtype)) return output.missing;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  ElementBytes element{};
  store_as(&nan, 1, dtype, element.data());
  return {element, false};
}

}  // namespace

Computation::Computation(Recipe recipe, std::span<const Operand> operands, const Dims& shape,
                         std::span<const DType> stored, engine::Settings settings)
    : settings_(std::move(settings)),
      shape_(shape),
      stored_(stored.begin(), stored.end()),
      inputs_(inputs_for(recipe, operands)),
      fill_(recipe.fill),
      output_shape_(shape) {
  if (recipe.shaped_like) {
    output_shape_ = operands[*recipe.shaped_like].source->shape();
    output_axes_ = operands[*recipe.shaped_like].own_axes;
  }
  for (const formula::NodeId& value : recipe.graph.roots.values)
    causes_.push_back(recipe.graph.inputs_of({&value, 1}));
  unfolded_ = std::make_shared<formula::Graph>(lowered(std::move(recipe), inputs_, stored));
  folded_ = std::make_shared<formula::Graph>(formula::folded(*unfolded_));
}

Stages Computation::plan(const std::vector<Output>& outputs, const Log& log) const {
  std::vector<engine::Output> for_engine;
  for (std::size_t i = 0; i < outputs.size(); ++i) for_engine.push_back(output_for(i, outputs[i]));
  return plan_stages(
      {folded_, shape_, inputs_, fill_, std::move(for_engine), output_shape_, output_axes_},
      settings_, log);
}

engine::Output Computation::output_for(std::size_t index, const Output& output) const {
  engine::Output for_engine{output.label, output.sink, causes_[index]};
  if (const formula::Reduce* reduce = (*folded_)[folded_->roots.values[index]].reduce()) {
    for_engine.reduction = reduce->reduction;
  } else {
    for_engine.missing = missing_value_for(output, stored_[index]);
  }
  for_engine.explain = [graph = unfolded_, index,
                        causes = causes_[index]](std::span<const double> values) {
    std::map<std::size_t, double> inputs;
    for (std::size_t i = 0; i < causes.size(); ++i) inputs[causes[i]] = values[i];
    return formula::explain_non_finite(*graph, index, inputs);
  };
  return for_engine;
}

}  // namespace ndfn::job
