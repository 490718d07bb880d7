#include "job/plan/missing_outputs.hpp"

#include "formula/passes/missing.hpp"

namespace ndfn::job {
namespace {

formula::Reasons reasons_of_operands(formula::Graph& graph, const std::vector<bool>& flags) {
  formula::Reasons reasons;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (flags[i]) reasons.insert(graph.call("ismissing", {graph.input(i)}));
  }
  return reasons;
}

}  // namespace

// A masked element stays missing, unless the mask or the formula tests the operand that is.
formula::NodeIds find_missing_outputs(Recipe& recipe, const std::vector<bool>& can_be_missing) {
  formula::Graph& graph = recipe.graph;
  formula::Reasons of_mask;
  std::vector<bool> stays_missing = can_be_missing;
  if (recipe.condition && graph[*recipe.condition].is_call()) {
    for (const std::size_t i : graph.inputs_of(formula::tested_values(graph, *recipe.condition)))
      stays_missing[i] = false;
    const formula::Traced mask = formula::trace_missing(graph, *recipe.condition, can_be_missing);
    recipe.condition = mask.value;
    of_mask = mask.all();
  }

  const formula::Reasons of_any_operand = reasons_of_operands(graph, can_be_missing);
  bool needs_program = false;
  formula::NodeIds missing;
  for (formula::NodeId& value : recipe.values) {
    formula::Reasons always = of_mask;
    formula::Reasons if_kept;
    const auto trace = [&](formula::NodeId root) {
      const formula::Traced traced = formula::trace_missing(graph, root, can_be_missing);
      (recipe.condition ? if_kept : always).merge(traced.all());
      if (recipe.condition)
        always.merge(formula::trace_missing(graph, root, stays_missing).untested);
      return traced.value;
    };
    value = trace(value);
    if (recipe.upstream) trace(graph.input(*recipe.upstream));
    if_kept = formula::without(if_kept, always);
    if (recipe.condition && !if_kept.empty())
      always.insert(graph.call("and", {*recipe.condition, formula::any_of(graph, if_kept)}));
    needs_program = needs_program || always != of_any_operand;
    missing.push_back(formula::any_of(graph, always));
  }
  return needs_program ? missing : formula::NodeIds{};
}

}  // namespace ndfn::job
