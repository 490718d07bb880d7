#include "job/operands/widths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "job/operands/spool.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// Half the distance between each coordinate's neighbours, of which one at an end is itself.
class WidthSource final : public Source {
 public:
  explicit WidthSource(SourcePtr coordinates)
      : Source({DType::float64, Layout::contiguous(coordinates->shape()), {}}),
        coordinates_(std::move(coordinates)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    const std::int64_t first = std::max<std::int64_t>(box.start[0] - 1, 0);
    const std::int64_t last =
        std::min(box.start[0] + (box.count[0] - 1) * box.step[0] + 1, shape()[0] - 1);
    const std::vector<double> x = coordinates({{first}, {last - first + 1}, {1}});
    std::byte* bytes = buffer.reserve(static_cast<std::size_t>(box.count[0]) * sizeof(double));
    for (std::int64_t k = 0; k < box.count[0]; ++k) {
      const std::int64_t i = box.start[0] + k * box.step[0];
      reinterpret_cast<double*>(bytes)[k] =
          (x[std::min(i + 1, last) - first] - x[std::max(i - 1, first) - first]) / 2;
    }
    return {bytes, {1}};
  }

 private:
  [[nodiscard]] std::vector<double> coordinates(const Box& box) const {
    std::vector<double> values(static_cast<std::size_t>(box.count[0]));
    const std::size_t size = size_of(coordinates_->dtype());
    Buffer read;
    Buffer packed;
    std::byte* stored = packed.reserve(values.size() * size);
    pack_elements(coordinates_->read(box, read), box.count, size, Order::c, stored);
    to_double(coordinates_->dtype(), stored, values.size(), values.data());
    return values;
  }

  SourcePtr coordinates_;
};

Operand widths_of(const std::string& name, SourcePtr coordinates, Axes axis) {
  const Dims own = coordinates->shape();
  Dims spread = Dims::filled(axis.reach(), 1);
  spread[0] = own[0];
  Operand widths{"", "the widths along " + name};
  widths.source = mapped_source(std::make_shared<WidthSource>(std::move(coordinates)),
                                Extent(spread, axis).map_to(Axes::last(axis.reach())));
  widths.axes = axis;
  widths.sets_type = false;
  widths.placed_by_name = true;
  return widths;
}

Operand widths_of_operand(const formula::Place& name, Operand& operand) {
  if (is_complex(operand.source->dtype())) name.fail("the coordinates must be real");
  const Extent extent = operand.extent();
  const Axes axis = extent.axes().count() == 1 ? extent.axes() : extent.long_axes();
  if (axis.count() != 1) {
    name.fail(fmt::format("the coordinates must lie along one axis, and '{}' is {}", operand.name,
                          to_string(extent.shape())));
  }
  operand.source = seekable(operand.source);
  const AxisMap along = Extent(operand.source->shape()).map_to(axis);
  return widths_of(operand.name, mapped_source(operand.source, along), axis);
}

Operand widths_of_dimension(const formula::Place& name, Axes axis, const Frame& frame) {
  const io::Dimension& dimension = frame.grid.dimension(axis);
  const bool is_packed = io::find_attribute(dimension.attributes, "scale_factor") != nullptr;
  if (!dimension.values || dimension.labels || is_packed || axis.count() != 1) {
    name.fail(fmt::format("the axis '{0}' has no plain coordinates; give them as {0}:=OPERAND",
                          name.spelling()));
  }
  return widths_of(dimension.name, dimension.values, axis);
}

}  // namespace

formula::AxisNames names_for_reductions(const Recipe& recipe, const Frame& frame,
                                        std::vector<Operand>& operands) {
  using formula::WrittenReduce;
  formula::AxisNames names{.axes = frame.axes_by_name()};
  for (const Operand& operand : operands) names.operands.push_back(operand.name);
  const formula::Graph& graph = recipe.graph;
  const std::vector<bool> reached = graph.reached_from(graph.roots.all());
  for (formula::NodeId id = 0; id < graph.size(); ++id) {
    const auto* written = graph[id].as<WrittenReduce>();
    if (!reached[id] || written == nullptr || written->reducer != formula::Reducer::trapezoid ||
        !written->axes)
      continue;
    const formula::Place& name = written->axes->front().place;
    const auto axis = names.axes.find(name.spelling());
    if (written->arguments.size() > WrittenReduce::coordinates) {
      const auto input = graph[written->arguments[WrittenReduce::coordinates]].input();
      operands.push_back(widths_of_operand(name, operands[input.value()]));
    } else if (axis != names.axes.end()) {
      operands.push_back(widths_of_dimension(name, axis->second, frame));
    } else {
      continue;
    }
    names.widths[std::string(name.spelling())] = operands.size() - 1;
  }
  return names;
}

}  // namespace ndfn::job
