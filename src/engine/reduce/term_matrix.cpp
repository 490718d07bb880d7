#include "engine/reduce/term_matrix.hpp"

#include <algorithm>

#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

// From this length on, the start of a row costs less than a copy of it would.
constexpr std::size_t long_row = 64;

}  // namespace

TermMatrix::TermMatrix(const std::byte* terms, const Dims& shape, Order order, Axes axes,
                       Buffer& buffer)
    : data(reinterpret_cast<const double*>(terms)) {
  const std::size_t rank = shape.size();
  std::vector<std::size_t> slowest_first;
  for (std::size_t i = 0; i < rank; ++i) {
    const std::size_t axis = order == Order::c ? i : rank - 1 - i;
    if (shape[axis] == 1) continue;
    slowest_first.push_back(axis);
    (axes.has(axis, rank) ? reduced : kept) *= static_cast<std::size_t>(shape[axis]);
  }
  if (slowest_first.empty()) return;
  has_runs = axes.has(slowest_first.back(), rank);
  const std::size_t row = has_runs ? reduced : kept;
  if (row < long_row && row < (has_runs ? kept : reduced)) has_runs = !has_runs;

  const auto is_outer = [&](std::size_t axis) { return axes.has(axis, rank) != has_runs; };
  if (std::ranges::is_partitioned(slowest_first, is_outer)) return;
  std::stable_partition(slowest_first.begin(), slowest_first.end(), is_outer);
  const Dims strides = Layout::contiguous(shape, order).strides;
  TileView view{terms, {}};
  Dims turned;
  for (const std::size_t axis : slowest_first) {
    view.strides.push_back(strides[axis]);
    turned.push_back(shape[axis]);
  }
  std::byte* copy = buffer.reserve(kept * reduced * sizeof(double));
  pack_elements(view, turned, sizeof(double), Order::c, copy);
  data = reinterpret_cast<const double*>(copy);
}

}  // namespace ndfn::engine
