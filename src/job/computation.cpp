#include "job/computation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formula/inference.hpp"
#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "formula/passes/missing.hpp"
#include "formula/passes/stages.hpp"
#include "formula/passes/types.hpp"
#include "job/operands/spool.hpp"
#include "job/plan/reduced.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"

namespace ndfn::job {
namespace {

void require_types_that_hold(const Recipe& recipe, std::span<const Operand> operands,
                             std::span<const DType> stored) {
  const bool has_complex_fill = recipe.fill && is_complex(operands[*recipe.fill].source->dtype());
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const bool is_complex_value = recipe.graph[recipe.graph.roots.values[i]].type.is_complex();
    if (is_complex(stored[i]) || !(is_complex_value || has_complex_fill)) continue;
    throw Error(fmt::format("{} cannot hold the complex {}; choose a complex type, or {}",
                            name_of(stored[i]), is_complex_value ? "values" : "fill",
                            formula::take_a_part));
  }
}

// The passes between typing and cutting, in their order, and the checks that need their results.
formula::Graph lowered(const Recipe& recipe, std::span<const Operand> operands,
                       std::span<const DType> stored) {
  require_types_that_hold(recipe, operands, stored);
  formula::Graph graph = recipe.graph;
  const auto floating = std::find_if(stored.begin(), stored.end(), is_inexact);
  if (floating != stored.end() && part_type(*floating) != DType::float64)
    graph = formula::stored_in(formula::precision_of(*floating), graph);
  std::vector<bool> can_be_missing;
  for (const Operand& operand : operands) can_be_missing.push_back(operand.has_missing);
  formula::Graph result = formula::with_derivatives(
      formula::with_missing_traced(graph, can_be_missing, recipe.is_masked));
  formula::require_whole_numbers(graph, graph.roots.all());
  return result;
}

}  // namespace

Computation::Computation(const Recipe& recipe, std::span<const Operand> operands,
                         std::span<const DType> stored, engine::Settings settings)
    : settings_(std::move(settings)),
      stored_(stored.begin(), stored.end()),
      fill_(recipe.fill),
      is_gradient_(recipe.gradient_in.has_value()),
      graph_(lowered(recipe, operands, stored)) {
  for (const Operand& operand : operands)
    operands_.push_back({operand.label(), operand.source, operand.has_missing});
  if (recipe.gradient_in) output_axes_ = operands[*recipe.gradient_in].own_axes;
  cut_into_passes(recipe);
}

// Values of one extent share a pass, if the mask applies to all or to none.
void Computation::cut_into_passes(const Recipe& recipe) {
  const formula::Roots all = graph_.roots;
  std::map<std::pair<Extent, bool>, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < all.values.size(); ++i)
    groups[{recipe.extents[i], recipe.is_masked[i]}].push_back(i);
  formula::NodeIds needed;
  for (const auto& [key, outputs] : groups) {
    formula::Roots roots{.values = {}, .mask = key.second ? all.mask : std::nullopt};
    std::vector<DType> stored;
    for (const std::size_t i : outputs) {
      roots.values.push_back(all.values[i]);
      roots.missing.push_back(all.missing[i]);
      stored.push_back(stored_[i]);
    }
    storing_.push_back({Pass(graph_, roots, key.first, stored), outputs});
    std::ranges::copy(roots.all(), std::back_inserter(needed));
  }
  for (formula::NodeIds& group : formula::reductions_by_stage(graph_, needed)) {
    const formula::Roots roots = formula::add_terms(graph_, group);
    reducing_.push_back({Pass(graph_, roots, graph_[group[0]].reduce()->extent), std::move(group)});
  }
}

Stages Computation::plan(const std::vector<Output>& outputs, const Log& log) const {
  Stages stages;
  const std::vector<engine::Input> operands = inputs_for_all_passes(stages);
  ReducedValues reduced(graph_, settings_);
  for (const auto& [pass, reductions] : reducing_)
    reduced.plan(pass, reductions, operands, log, stages);
  for (const auto& [pass, own] : storing_) {
    MainPass main = pass.main_pass(operands, reduced.inputs());
    for (std::size_t k = 0; k < own.size(); ++k) {
      const Output& output = outputs[own[k]];
      main.outputs.push_back(pass.output(k, output.label, output.sink));
      main.outputs.back().missing = missing_value_for(output, stored_[own[k]]);
      main.outputs.back().packing = output.packing;
    }
    if (pass.has_mask() && is_gradient_) main.fill_with(0);
    if (pass.has_mask() && fill_) {
      main.fill = fill_;
      main.inputs[*fill_].source = pass.fitted(operands[*fill_]).source;
    }
    main.output_axes = output_axes_;
    plan_stages(std::move(main), reduced.settings(), log, stages);
  }
  return stages;
}

// A pipe can be read only once.
std::vector<engine::Input> Computation::inputs_for_all_passes(Stages& stages) const {
  std::vector<engine::Input> inputs = operands_;
  std::vector<int> readers(inputs.size());
  const auto count = [&](const Pass& pass) {
    for (const std::size_t i : pass.operands()) ++readers[i];
  };
  for (const Reducing& stage : reducing_) count(stage.pass);
  for (const Storing& stage : storing_) {
    count(stage.pass);
    if (stage.pass.has_mask() && fill_ &&
        !std::ranges::binary_search(stage.pass.operands(), *fill_))
      ++readers[*fill_];
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (readers[i] > 1) spool_if_piped(inputs[i], stages);
  }
  return inputs;
}

engine::MissingValue Computation::missing_value_for(const Output& output, DType dtype) const {
  if (output.packing) return output.missing;
  if (!is_gradient_ && (output.missing.element || !is_inexact(dtype))) return output.missing;
  const double value = is_gradient_ ? 0 : std::numeric_limits<double>::quiet_NaN();
  ElementBytes element{};
  store_as(&value, 1, dtype, element.data());
  return {element, false};
}

bool Computation::may_be_missing(std::size_t output) const {
  return !is_gradient_ && graph_[graph_.roots.missing[output]].constant() != 0;
}

formula::Program Computation::program() const {
  const formula::Graph& graph = storing_.at(0).pass.folded();
  return formula::compile(graph, graph.roots.values);
}

std::vector<std::size_t> Computation::causes() const {
  return storing_.at(0).pass.output(0, "", nullptr).causes;
}

}  // namespace ndfn::job
