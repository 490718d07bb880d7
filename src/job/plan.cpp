#include "job/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// Slices keep their order. An array that is long in only one axis has none.
std::optional<Order> order_of(const Layout& layout) {
  std::vector<std::int64_t> strides;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
    if (layout.shape[axis] != 1) strides.push_back(std::abs(layout.strides[axis]));
  }
  if (strides.size() < 2) return std::nullopt;
  return std::is_sorted(strides.begin(), strides.end(), std::greater{}) ? Order::c : Order::f;
}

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

Dims result_shape(std::span<const Operand> operands) {
  Dims shape;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) require_compatible(operands[j], operands[i]);
    shape = broadcast_shapes(shape, operands[i].source->shape());
  }
  element_count(shape);
  return shape;
}

void require_fit(const Operand& operand, const Dims& shape) {
  if (broadcasts_to(operand.source->shape(), shape)) return;
  throw Error(fmt::format("{}: its shape {} does not broadcast to the result's shape {}",
                          operand.label(), to_string(operand.source->shape()), to_string(shape)));
}

DType natural_dtype(std::span<const Operand> operands) {
  bool has_narrow_float = false;
  for (const Operand& operand : operands) {
    if (operand.number) continue;
    if (operand.source->dtype() == DType::float64) return DType::float64;
    has_narrow_float = has_narrow_float || is_floating(operand.source->dtype());
  }
  return has_narrow_float ? DType::float32 : DType::float64;
}

Order natural_order(std::span<const Operand> operands, const Dims& shape) {
  bool has_f = false;
  for (const Operand& operand : operands) {
    if (operand.source->shape().size() != shape.size()) continue;
    const auto order = order_of(operand.source->storage().layout);
    if (order == Order::c) return Order::c;
    has_f = has_f || order == Order::f;
  }
  return has_f ? Order::f : Order::c;
}

}  // namespace ndfn::job
