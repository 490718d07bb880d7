#include "io/cf/grid.hpp"

#include <algorithm>

#include "tensor/copy.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {

bool Variable::lies_along(std::size_t axis) const {
  return std::any_of(axes.begin(), axes.end(),
                     [&](const Axis& own) { return own.along == static_cast<std::int64_t>(axis); });
}

// Its axes keep their order.
Variable mapped_variable(Variable variable, const AxisMap& map) {
  if (!variable.values) return variable;
  const Dims shape = variable.values->shape();
  AxisMap own{Dims::filled(shape.size(), 0), {}, {}, {}};
  std::vector<Variable::Axis> axes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto& [name, along] = variable.axes[axis];
    if (along == AxisMap::no_axis) {
      own.add_axis(shape[axis], static_cast<std::int64_t>(axis), 1);
      axes.push_back({name});
      continue;
    }
    own.origin[axis] = map.origin[along];
    const std::int64_t to = std::find(map.axes.begin(), map.axes.end(), along) - map.axes.begin();
    if (to == std::ssize(map.axes)) continue;
    own.add_axis(map.shape[to], static_cast<std::int64_t>(axis), map.steps[to]);
    axes.push_back({name, to});
  }
  variable.is_indexed = variable.is_indexed || axes.size() < shape.size();
  variable.axes = std::move(axes);
  for (Variable& part : variable.parts) part = mapped_variable(std::move(part), map);
  if (own.shape == shape && own.origin == Dims::filled(shape.size(), 0)) return variable;
  variable.values = mapped_source(variable.values, own);
  for (const Dims& dims : {own.origin, own.shape, own.axes, own.steps})
    variable.origin += to_string(dims);
  if (own.shape != shape) {
    std::erase_if(variable.attributes,
                  [](const Attribute& attribute) { return attribute.name == "actual_range"; });
  }
  return variable;
}

Grid mapped_grid(const Grid& grid, const AxisMap& map) {
  Grid mapped;
  for (const Variable& variable : grid.variables)
    mapped.variables.push_back(mapped_variable(variable, map));
  if (grid.dimensions.empty()) return mapped;
  for (const std::int64_t from : map.axes) {
    mapped.dimensions.push_back(from == AxisMap::no_axis
                                    ? Dimension{}
                                    : Dimension{mapped_variable(grid.dimensions[from], map),
                                                grid.dimensions[from].is_unlimited});
  }
  for (const Dimension& dimension : grid.dimensions) {
    const auto has_its_name = [&](const Variable& other) { return other.name == dimension.name; };
    if (!dimension.values ||
        std::any_of(mapped.dimensions.begin(), mapped.dimensions.end(), has_its_name) ||
        std::any_of(mapped.variables.begin(), mapped.variables.end(), has_its_name))
      continue;
    mapped.variables.push_back(mapped_variable(dimension, map));
    mapped.variables.back().link = cf::coordinates;
  }
  return mapped;
}

std::vector<std::string> labels_of(const Variable& variable) {
  const Dims& shape = variable.values->shape();
  std::vector<double> positions(static_cast<std::size_t>(element_count(shape)));
  if (positions.empty()) return {};
  Buffer buffer;
  pack_elements(variable.values->read(Box::whole(shape), buffer), shape, sizeof(double), Order::c,
                reinterpret_cast<std::byte*>(positions.data()));
  std::vector<std::string> labels;
  labels.reserve(positions.size());
  for (const double position : positions)
    labels.push_back(variable.labels->texts.at(static_cast<std::size_t>(position)));
  return labels;
}

}  // namespace ndfn::io
