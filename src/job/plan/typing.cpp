#include "job/plan/typing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "formula/inference.hpp"
#include "formula/passes/comparisons.hpp"
#include "formula/passes/types.hpp"
#include "job/operands/spool.hpp"
#include "job/plan/plan.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

formula::Type formula_type_of(const Operand& operand) {
  using formula::Kind;
  const DType dtype = operand.holds_float16 ? DType::float16 : operand.source->dtype();
  const formula::Precision precision = formula::precision_of(dtype);
  if (operand.number && dtype != DType::boolean) {
    formula::Type type = formula::Type::of_number(*operand.number, precision);
    type.extent = operand.extent();
    return type;
  }
  const Kind kind = dtype == DType::boolean ? Kind::condition
                    : is_complex(dtype)     ? Kind::complex
                    : operand.is_whole()    ? Kind::whole
                                            : Kind::real;
  return {.kind = kind,
          .precision = precision,
          .number = operand.number,
          .axes = Axes::varying_in(operand.source->storage().layout),
          .extent = operand.extent(),
          .is_transposed = operand.is_transposed,
          .complex_number = operand.complex_number};
}

Recipe with_types(Recipe recipe, std::span<const Operand> operands, math::Isa isa,
                  const formula::AxisNames& names) {
  std::vector<formula::Type> types;
  for (const Operand& operand : operands) types.push_back(formula_type_of(operand));
  recipe.graph = formula::with_compared_numbers_rounded(
      formula::with_types(recipe.graph, std::move(types), isa, names));
  return recipe;
}

void apply_mask(Recipe& recipe) {
  formula::Graph& graph = recipe.graph;
  recipe.is_masked.assign(recipe.extents.size(), false);
  if (!graph.roots.mask) return;
  if (graph[*graph.roots.mask].type.is_complex())
    throw Error(fmt::format("the mask is complex; {}", formula::take_a_part));
  const Extent mask = graph[*graph.roots.mask].type.extent;
  for (std::size_t i = 0; i < recipe.extents.size(); ++i)
    recipe.is_masked[i] = recipe.extents[i].covers(mask);
  const bool fits_terms = recipe.has_own_shapes && formula::mask_terms(graph);
  if (fits_terms || std::ranges::count(recipe.is_masked, true) > 0) return;
  throw Error(fmt::format("{}: its shape {} fits neither a result nor the terms of a reduction",
                          Option::where, to_string(mask.shape())));
}

bool has_terms_under(const Extent& mask, formula::NodeId value, const formula::Graph& graph) {
  const std::vector<bool> reached = graph.reached_from({&value, 1});
  for (formula::NodeId id = 0; id <= value; ++id) {
    if (reached[id] && graph[id].reduce() != nullptr && graph[id].reduce()->extent.covers(mask))
      return true;
  }
  return false;
}

}  // namespace

Recipe typed(const Recipe& parsed, std::span<const Operand> operands, math::Isa isa,
             const formula::AxisNames& names) {
  // This comes first, since its messages name the operands.
  const std::optional<Extent> shared =
      parsed.has_own_shapes ? std::nullopt : std::optional(shared_extent(parsed, operands));
  Recipe recipe = with_types(parsed, operands, isa, names);
  for (const formula::NodeId value : recipe.graph.roots.values) {
    recipe.extents.push_back(shared.value_or(recipe.graph[value].type.extent));
    element_count(recipe.extents.back().shape());
  }
  apply_mask(recipe);
  for (std::size_t i = 0; i < recipe.extents.size(); ++i) {
    if (recipe.fill && recipe.is_masked[i]) require_fit(operands[*recipe.fill], recipe.extents[i]);
  }
  return recipe;
}

Recipe typed_for(const Dims& shape, const Recipe& parsed, std::span<const Operand> operands,
                 math::Isa isa) {
  Recipe recipe = with_types(parsed, operands, isa, {});
  recipe.extents.assign(recipe.graph.roots.values.size(), Extent(shape));
  apply_mask(recipe);
  return recipe;
}

// Where the mask itself is missing for every term, so is the result.
void fill_empty_reductions(Recipe& typed, std::span<const Operand> operands) {
  formula::Graph& graph = typed.graph;
  if (!graph.roots.mask || !typed.fill) return;
  const formula::NodeId holds = graph.call("not", {graph.call("not", {*graph.roots.mask})});
  const Extent mask = graph[holds].type.extent;
  for (std::size_t i = 0; i < typed.extents.size(); ++i) {
    formula::NodeId& value = graph.roots.values[i];
    const Extent& extent = typed.extents[i];
    const Axes reduced = mask.axes().without(extent.axes());
    if (typed.is_masked[i] || !has_terms_under(mask, value, graph) ||
        !extent.covers(mask.without(reduced)) || !extent.covers(operands[*typed.fill].extent()))
      continue;
    const formula::NodeId kept = formula::add_reduce({formula::Accumulator::sum, reduced}, mask,
                                                     holds, graph.constant(1), graph);
    value = graph.call("where", {kept, value, graph.input(*typed.fill)});
  }
}

void place_on_result(Operand& operand, const Extent& result) {
  const Axes axes = result.axes();
  if (operand.axes || axes == Axes::last(axes.count()) || operand.source->shape().empty() ||
      !broadcasts_to(operand.source->shape(), result.shape()))
    return;
  operand.source = mapped_source(broadcast_source(seekable(operand.source), result.shape()),
                                 result.map_to(Axes::last(axes.reach())));
  operand.axes = axes;
  operand.placed_by_name = true;
}

}  // namespace ndfn::job
