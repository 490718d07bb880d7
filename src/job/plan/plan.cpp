#include "job/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::job {
namespace {

void require_compatible(const Operand& a, const Operand& b) {
  try {
    broadcast_shapes(a.source->shape(), b.source->shape());
  } catch (const Error&) {
    throw Error(fmt::format(
        "the shapes do not broadcast: {} is {} and {} is {}; axes are matched from the last, and "
        "an index such as [:,None] adds one",
        a.label(), to_string(a.source->shape()), b.label(), to_string(b.source->shape())));
  }
}

}  // namespace

Extent shared_extent(const Recipe& recipe, std::span<const Operand> operands) {
  const std::vector<std::size_t> arguments = recipe.arguments();
  Extent extent;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Operand& operand = operands[arguments[i]];
    for (std::size_t j = 0; j < i && !extent.joined(operand.extent()); ++j)
      require_compatible(operands[arguments[j]], operand);
    extent = extent.joined(operand.extent()).value();
  }
  const std::optional<formula::NodeId>& mask = recipe.graph.roots.mask;
  if (mask && recipe.reduces({&*mask, 1})) return extent;
  for (const std::size_t i : recipe.companions) require_fit(operands[i], extent);
  return extent;
}

DType natural_dtype(const Recipe& parsed, const Recipe& typed, std::span<const Operand> operands,
                    std::size_t value) {
  const formula::NodeId root = parsed.graph.roots.values[value];
  if (typed.extents[value].axes().empty() && parsed.reduces({&root, 1})) return DType::float64;
  bool has_short_float = false;
  for (const std::size_t i :
       parsed.has_own_shapes ? parsed.graph.inputs_of({&root, 1}) : parsed.arguments()) {
    if (!operands[i].sets_type) continue;
    const DType part = part_type(operands[i].source->dtype());
    if (part == DType::float64) return DType::float64;
    has_short_float = has_short_float || is_floating(part);
  }
  return has_short_float ? DType::float32 : DType::float64;
}

Order natural_order(const Recipe& recipe, std::span<const Operand> operands) {
  const std::vector<std::size_t> arguments = recipe.arguments();
  std::size_t rank = 0;
  for (const std::size_t i : arguments) rank = std::max(rank, operands[i].source->shape().size());
  bool has_f = false;
  for (const std::size_t i : arguments) {
    if (operands[i].source->shape().size() != rank) continue;
    const auto order = order_of(operands[i].source->storage().layout);
    if (order == Order::c) return Order::c;
    has_f = has_f || order == Order::f;
  }
  return has_f ? Order::f : Order::c;
}

void require_fit(const Operand& operand, const Extent& result) {
  const Extent own = operand.extent();
  if (result.covers(own) && own.axes().reach() <= result.axes().reach()) return;
  throw Error(fmt::format("{}: its shape {} does not broadcast to the result's shape {}",
                          operand.label(), to_string(operand.source->shape()),
                          to_string(result.spread(result.axes().reach()))));
}

}  // namespace ndfn::job
