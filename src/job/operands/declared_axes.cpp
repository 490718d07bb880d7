#include "job/operands/declared_axes.hpp"

#include <fmt/core.h>

#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

void rename_axes(io::Variable& variable, const std::vector<std::string>& names) {
  for (io::Variable::Axis& axis : variable.axes) {
    if (axis.along != AxisMap::no_axis) axis.name = names[axis.along];
  }
  for (io::Variable& part : variable.parts) rename_axes(part, names);
}

// A file's coordinate variable brings its attributes and bounds. Complex values are no coordinates.
void make_own_axis(Operand& operand) {
  operand.source = seekable(operand.source);
  const std::vector<io::Dimension>& stored = operand.grid.dimensions;
  if (!stored.empty() && stored[0].values && stored[0].name == operand.array_name) return;
  operand.grid = {};
  if (is_complex(operand.source->dtype())) return;
  io::Dimension axis{{operand.name, operand.source, {{operand.name, 0}}}};
  axis.origin = "the operand " + operand.name;
  axis.attributes = operand.attributes_of_units();
  operand.grid = {{axis}};
}

}  // namespace

void name_axes(Operand& operand) {
  const std::vector<std::string>& names = operand.axis_names;
  if (names.empty()) return;
  const Dims& shape = operand.source->shape();
  if (operand.is_axis && shape.size() != 1) {
    throw Error(fmt::format("{}: the axis {} needs an array of one dimension, and this is {}",
                            operand.label(), operand.name, to_string(shape)));
  }
  if (names.size() != shape.size()) {
    throw Error(fmt::format("{}: its shape is {}, but {} names {} ax{}s", operand.label(),
                            to_string(shape), operand.declaration().spelling(), names.size(),
                            names.size() == 1 ? 'i' : 'e'));
  }
  if (operand.is_axis) make_own_axis(operand);
  operand.number.reset();
  operand.placed_by_hand = false;
  operand.grid.dimensions.resize(names.size());
  for (std::size_t axis = 0; axis < names.size(); ++axis) {
    operand.grid.dimensions[axis].name = names[axis];
    rename_axes(operand.grid.dimensions[axis], names);
  }
  for (io::Variable& variable : operand.grid.variables) rename_axes(variable, names);
}

}  // namespace ndfn::job
