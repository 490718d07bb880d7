#include "job/plan/typing.hpp"

#include "formula/passes/comparisons.hpp"
#include "formula/passes/types.hpp"

namespace ndfn::job {
namespace {

formula::Type formula_type_of(const Operand& operand) {
  using formula::Kind;
  const DType dtype = operand.holds_float16 ? DType::float16 : operand.source->dtype();
  const formula::Precision precision = formula::precision_of(dtype);
  const Axes axes = Axes::varying_in(operand.source->storage().layout);
  if (dtype == DType::boolean) return {Kind::condition, precision, operand.number, axes};
  if (operand.number) return formula::Type::of_number(*operand.number, precision);
  return {operand.is_whole() ? Kind::whole : Kind::real, precision, std::nullopt, axes};
}

}  // namespace

Recipe typed(const Recipe& parsed, std::span<const Operand> operands, math::Isa isa) {
  std::vector<formula::Type> types;
  for (const Operand& operand : operands) types.push_back(formula_type_of(operand));
  return {formula::with_compared_numbers_rounded(
              formula::with_types(parsed.graph, std::move(types), isa)),
          parsed.fill, parsed.variable, parsed.companions, parsed.shaped_like};
}

}  // namespace ndfn::job
