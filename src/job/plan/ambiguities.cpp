#include "job/plan/ambiguities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace ndfn::job {
namespace {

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

// An axis that only an index such as [:,None] has made is no rival: that is how a grid is written.
std::vector<std::string> of_operands(const Recipe& recipe, Axes positional,
                                     std::span<const Operand> operands) {
  const std::vector<std::size_t> arguments = recipe.arguments();
  Extent all;
  Extent unplaced;
  for (const std::size_t i : arguments) {
    const Extent own = operands[i].extent().only(positional);
    const std::optional<Extent> both = all.joined(own);
    if (!both) return {};  // Some meet only once they are reduced.
    all = *both;
    if (!operands[i].placed_by_hand) unplaced = unplaced.joined(own).value();
  }
  const Dims shape = all.spread(all.axes().reach());
  const Dims space = unplaced.spread(shape.size());
  std::map<std::size_t, const Dims*> spaces;
  for (const std::size_t i : recipe.companions) spaces[i] = &shape;
  for (const std::size_t i : arguments) spaces[i] = &space;
  std::vector<std::string> warnings;
  for (const auto& [i, its_space] : spaces) {
    if (operands[i].placed_by_name || operands[i].source->shape().size() > shape.size()) continue;
    if (auto warning = ambiguity(operands[i], shape, *its_space))
      warnings.push_back(std::move(*warning));
  }
  return warnings;
}

// As in sum(w*f, x), where w was meant to lie along x.
std::vector<std::string> of_vectors(const Recipe& recipe, std::span<const Operand> operands) {
  std::vector<std::string> warnings;
  for (const std::size_t i : recipe.arguments()) {
    const Operand& vector = operands[i];
    const Dims& shape = vector.source->shape();
    if (is_named(vector) || shape.size() != 1 || shape[0] < 2) continue;
    const auto axis = std::ranges::find_if(operands, [&](const Operand& other) {
      return other.is_axis && other.extent().shape() == shape;
    });
    if (axis == operands.end()) continue;
    warnings.push_back(fmt::format(
        "{0} is as long as the axis {1}, but does not lie along it; give it as {0}:{1}={2} to pair "
        "them, or as {0}:={2} to keep them apart",
        vector.name, axis->name, vector.text));
  }
  return warnings;
}

// As in f*g(y, x), where the matrix f was meant to lie along y and x.
std::vector<std::string> of_grids(const Recipe& recipe, std::span<const Operand> operands) {
  std::vector<std::string_view> names;
  std::vector<std::int64_t> lengths;
  for (const Operand& operand : operands) {
    if (!operand.is_axis) continue;
    names.push_back(operand.name);
    lengths.push_back(element_count(operand.source->shape()));
  }
  std::vector<std::string> warnings;
  for (const std::size_t i : recipe.arguments()) {
    const Operand& grid = operands[i];
    const Dims& shape = grid.source->shape();
    if (is_named(grid) || shape.size() < 2 || element_count(shape) < 2) continue;
    const auto found = std::search(lengths.begin(), lengths.end(), shape.begin(), shape.end());
    if (found == lengths.end()) continue;
    const auto axes = std::span(names).subspan(found - lengths.begin(), shape.size());
    warnings.push_back(fmt::format(
        "{0} has the shape of the axes {1}, but does not lie along them; give it as {0}:{1}={2} to "
        "pair them, or name its axes otherwise to keep them apart",
        grid.name, fmt::join(axes, ","), grid.text));
  }
  return warnings;
}

// As in sum(A*x, axis=1) - b, where NumPy would match b with the rows.
void refuse_near_miss(const formula::Node& call, const formula::Graph& graph, Axes positional,
                      std::span<const Operand> operands) {
  for (const formula::NodeId a : call.arguments()) {
    const Extent& reduced = graph[a].type.extent;
    if (graph[a].type.depth == 0 || reduced.axes() == Axes::last(reduced.axes().count()) ||
        !reduced.axes().without(positional).empty())
      continue;
    for (const formula::NodeId b : call.arguments()) {
      const Extent& other = graph[b].type.extent;
      if (graph[b].type.depth > 0 || other != Extent(reduced.shape()) || other.long_axes().empty())
        continue;
      for (const std::size_t i : graph.inputs_of({&b, 1})) {
        if (is_named(operands[i]) || operands[i].extent() != other) continue;
        const std::size_t rank = reduced.axes().reach();
        Dims axes;
        for (const Axes axis : reduced.axes().each())
          axes.push_back(static_cast<std::int64_t>(rank - axis.reach()));
        call.place.fail(fmt::format(
            "{} has the shape {} of the reduced value, but lies along other axes, since those of "
            "that value stay where they were; write {} after its operand to match them, or [None] "
            "for all pairs",
            operands[i].name, to_string(other.shape()), index_for(axes, rank)));
      }
    }
  }
}

// As in max(t, time), which reads like mean(t, time). An operand that was declared plainly is
// surely meant as a value.
void refuse_axis_as_value(const formula::Node& call, const formula::Graph& graph,
                          std::span<const Operand> operands) {
  if (!call.calls({"min", "max"})) return;
  const std::optional<std::size_t> input = graph[call.arguments()[1]].input();
  if (!input) return;
  const Operand& operand = operands[*input];
  const bool is_an_axis = (operand.is_axis || operand.is_supplied) && operand.names_axis(0) &&
                          operand.grid.dimensions[0].name == operand.name;
  if (!is_an_axis ||
      (graph[call.arguments()[0]].type.extent.axes() & operand.extent().axes()).empty())
    return;
  call.place.fail(fmt::format(
      "write a{0}(f, {1}) to reduce along the axis, or {0}(f, 1*{1}) to compare with its values",
      call.call()->function->name, operand.name));
}

}  // namespace

std::vector<std::string> ambiguities(const Recipe& parsed, const Recipe& typed, const Frame& frame,
                                     std::span<const Operand> operands) {
  const formula::Graph& graph = typed.graph;
  for (formula::NodeId id = 0; id < graph.size(); ++id) {
    if (!graph[id].is_call()) continue;
    refuse_axis_as_value(graph[id], graph, operands);
    if (graph[id].type.depth > 0)
      refuse_near_miss(graph[id], graph, frame.positional_axes(), operands);
  }
  std::vector<std::string> warnings = of_operands(parsed, frame.positional_axes(), operands);
  std::ranges::move(of_grids(parsed, operands), std::back_inserter(warnings));
  if (parsed.has_own_shapes)
    std::ranges::move(of_vectors(parsed, operands), std::back_inserter(warnings));
  return warnings;
}

}  // namespace ndfn::job
