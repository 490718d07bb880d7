#include "job/plan/typing.hpp"

#include "formula/passes/comparisons.hpp"
#include "formula/passes/operators.hpp"

namespace ndfn::job {
namespace {

formula::Type formula_type_of(const Operand& operand) {
  using Precision = formula::Type::Precision;
  const DType dtype = operand.holds_float16 ? DType::float16 : operand.source->dtype();
  if (dtype == DType::boolean)
    return {formula::Type::Kind::condition, Precision::float64, operand.number};
  const Precision precision = dtype == DType::float16   ? Precision::float16
                              : dtype == DType::float32 ? Precision::float32
                                                        : Precision::float64;
  if (operand.number) return formula::Type::of_number(*operand.number, precision);
  return {operand.is_whole() ? formula::Type::Kind::whole : formula::Type::Kind::real, precision};
}

}  // namespace

void apply_operand_types(Recipe& recipe, std::span<const Operand> operands) {
  std::vector<formula::Type> types;
  for (const Operand& operand : operands) types.push_back(formula_type_of(operand));
  formula::NodeIds roots = formula::resolve_operators(recipe.graph, recipe.roots(), types);
  roots = formula::round_compared_numbers(recipe.graph, roots, types);
  if (recipe.condition) recipe.condition = roots.back();
  roots.resize(recipe.values.size());
  recipe.values = roots;
}

}  // namespace ndfn::job
