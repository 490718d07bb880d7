#include "job/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::job {
namespace {

using Arguments = std::vector<Operand>;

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

Dims result_shape(const Arguments& operands) {
  Dims shape;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (broadcasts_to(operands[i].source->shape(), shape)) continue;
    for (std::size_t j = 0; j < i; ++j) require_compatible(operands[j], operands[i]);
    shape = broadcast_shapes(shape, operands[i].source->shape());
  }
  element_count(shape);
  return shape;
}

DType natural_dtype(const Arguments& operands) {
  bool has_short_float = false;
  for (const Operand& operand : operands) {
    if (!operand.sets_type) continue;
    if (operand.source->dtype() == DType::float64) return DType::float64;
    has_short_float = has_short_float || is_floating(operand.source->dtype());
  }
  return has_short_float ? DType::float32 : DType::float64;
}

Order natural_order(const Arguments& operands, const Dims& shape) {
  bool has_f = false;
  for (const Operand& operand : operands) {
    if (operand.source->shape().size() != shape.size()) continue;
    const auto order = order_of(operand.source->storage().layout);
    if (order == Order::c) return Order::c;
    has_f = has_f || order == Order::f;
  }
  return has_f ? Order::f : Order::c;
}

// The earliest axes of `space` along which the shape would fit, if it fits at all.
std::optional<Dims> earliest_axes(const Dims& shape, const Dims& space) {
  Dims axes;
  for (std::size_t axis = 0; axis < space.size() && axes.size() < shape.size(); ++axis) {
    const std::int64_t length = shape[axes.size()];
    if (length == 1 || length == space[axis]) axes.push_back(static_cast<std::int64_t>(axis));
  }
  return axes.size() == shape.size() ? std::optional(axes) : std::nullopt;
}

// The index that puts an operand's axes at these.
std::string index_for(const Dims& axes, std::size_t rank) {
  std::string index;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const bool own = std::count(axes.begin(), axes.end(), static_cast<std::int64_t>(axis)) > 0;
    index.append(axis == 0 ? "[" : ",").append(own ? ":" : "None");
  }
  return index + "]";
}

std::string name_of_axes(const Dims& axes) {
  return axes.size() == 1 ? fmt::format("axis {}", axes[0]) : "axes " + to_string(axes);
}

std::optional<std::string> ambiguity(const Operand& operand, const Dims& shape, const Dims& space) {
  const Dims& own = operand.source->shape();
  Dims taken = own;
  std::iota(taken.begin(), taken.end(), static_cast<std::int64_t>(shape.size() - own.size()));
  const Dims other = earliest_axes(own, space).value_or(taken);
  bool moves = false;
  for (std::size_t axis = 0; axis < own.size(); ++axis)
    moves |= own[axis] > 1 && other[axis] != taken[axis];
  if (!moves) return std::nullopt;
  return fmt::format(
      "{}: its shape {} is taken along {} of {}, but would also fit {}; write {} after it for "
      "that, or {} to keep this",
      operand.label(), to_string(own), name_of_axes(taken), to_string(shape), name_of_axes(other),
      index_for(other, shape.size()), index_for(taken, shape.size()));
}

}  // namespace

Plan plan_of(const Recipe& recipe, std::span<const Operand> operands) {
  Arguments arguments;
  for (const std::size_t i : recipe.arguments()) arguments.push_back(operands[i]);
  const Dims shape = result_shape(arguments);
  for (const std::size_t i : recipe.companions) require_fit(operands[i], shape);
  return {shape, natural_dtype(arguments), natural_order(arguments, shape)};
}

void require_fit(const Operand& operand, const Dims& shape) {
  if (broadcasts_to(operand.source->shape(), shape)) return;
  throw Error(fmt::format("{}: its shape {} does not broadcast to the result's shape {}",
                          operand.label(), to_string(operand.source->shape()), to_string(shape)));
}

// An axis that only an index such as [:,None] has made is no rival: that is how a grid is written.
std::vector<std::string> ambiguities(const Recipe& recipe, std::span<const Operand> operands,
                                     const Dims& shape) {
  const std::vector<std::size_t> arguments = recipe.arguments();
  Dims space = Dims::filled(shape.size(), 1);
  for (const std::size_t i : arguments) {
    if (!operands[i].placed_by_hand) space = broadcast_shapes(space, operands[i].source->shape());
  }
  std::map<std::size_t, const Dims*> spaces;
  for (const std::size_t i : recipe.companions) spaces[i] = &shape;
  for (const std::size_t i : arguments) spaces[i] = &space;
  std::vector<std::string> warnings;
  for (const auto& [i, its_space] : spaces) {
    if (operands[i].placed_by_name) continue;
    if (auto warning = ambiguity(operands[i], shape, *its_space))
      warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace ndfn::job
