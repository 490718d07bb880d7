#include "io/cf/read_grid.hpp"

#include <algorithm>
#include <numeric>

#include "io/cf/links.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {
namespace {

// Characters are joined along their last axis, unless that is the only one of a dimension's own
// coordinates.
void set_labels(StoredVariable::Values values, bool is_own_dimension, Variable& variable) {
  Labels labels{std::move(values.texts.value()), values.are_characters ? 1 : 0};
  Dims shape = values.shape;
  if (values.are_characters && shape.size() > (is_own_dimension ? 1 : 0)) {
    labels.width = shape[shape.size() - 1];
    labels.dimension = variable.axes.back().name;
    variable.axes.pop_back();
    shape = shape.reversed().without_first().reversed();
    std::vector<std::string> joined(static_cast<std::size_t>(element_count(shape)));
    for (std::size_t i = 0; i < labels.texts.size(); ++i)
      joined[i / labels.width] += labels.texts[i];
    labels.texts = std::move(joined);
  }
  const auto positions = std::make_shared<std::vector<double>>(labels.texts.size());
  std::iota(positions->begin(), positions->end(), 0);
  variable.values =
      memory_source(DType::float64, reinterpret_cast<const std::byte*>(positions->data()),
                    Layout::contiguous(shape), positions);
  variable.labels = std::make_shared<const Labels>(std::move(labels));
}

bool is_carried(const Attribute& attribute) {
  const std::string& name = attribute.name;
  return !name.starts_with("ndfn_") && name != "ancillary_variables" &&
         std::count(array_links.begin(), array_links.end(), name) == 0 &&
         std::count(part_links.begin(), part_links.end(), name) == 0;
}

// Along no axis of an array.
Variable without_parts(const StoredVariable& stored) {
  const std::string path = stored.path();
  Variable variable{path.substr(path.rfind('/') + 1)};
  StoredVariable::Values values = stored.values();
  if (!values.numbers && !values.texts) return variable;
  const std::vector<StoredVariable::Axis> axes = stored.axes();
  for (const StoredVariable::Axis& axis : axes) variable.axes.push_back({axis.name});
  variable.axes.resize((values.numbers ? values.numbers->shape() : values.shape).size());
  variable.values = values.numbers;
  if (values.texts) {
    const bool is_own_dimension =
        !axes.empty() && axes[0].coordinates && axes[0].coordinates->path() == path;
    set_labels(std::move(values), is_own_dimension, variable);
  }
  variable.origin = variable.stored_at = stored.file_name() + ":" + path;
  variable.attributes = stored.attributes();
  std::erase_if(variable.attributes, std::not_fn(is_carried));
  return variable;
}

class GridReader {
 public:
  GridReader(std::vector<StoredVariable::Axis> axes, const Dims& shape)
      : axes_(std::move(axes)), shape_(shape) {
    for (const StoredVariable::Axis& axis : axes_) names_.push_back(axis.name);
  }

  Grid read(const StoredVariable& array) {
    Grid grid;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
      grid.dimensions.push_back(dimension(axis));
    for (const std::string_view link : array_links) add_named(array, link, grid.variables);
    std::erase_if(grid.variables, [this](const Variable& variable) {
      const auto is_foreign = [](const Variable::Axis& axis) {
        return axis.along == AxisMap::no_axis;
      };
      return std::count(names_.begin(), names_.end(), variable.name) > 0 ||
             (variable.link != cf::grid_mapping &&
              std::any_of(variable.axes.begin(), variable.axes.end(), is_foreign));
    });
    return grid;
  }

  // Along an unlimited dimension, a variable may be shorter or longer than the array.
  Variable placed(const StoredVariable& stored) {
    Variable variable = without_parts(stored);
    if (!variable.values) return variable;
    const std::int64_t own_axis =
        variable.axes.size() == 1 ? axis_named(variable.name, variable) : -1;
    if (own_axis >= 0 && variable.values->shape()[0] < shape_[own_axis] && !variable.labels)
      variable.values = stored.with_unwritten(variable.values);
    Indices part;
    for (Variable::Axis& axis : variable.axes) {
      if (axis.name.empty()) return {};
      axis.along = axis_named(axis.name, variable);
      const std::int64_t length = variable.values->shape()[part.size()];
      const std::int64_t wanted = axis.along == AxisMap::no_axis ? length : shape_[axis.along];
      if (length < wanted) return {};
      part.emplace_back(Slice{0, wanted});
    }
    const SourcePtr cut = sliced_source(variable.values, part);
    if (cut->shape() != variable.values->shape()) variable.values = cut;
    variable.origin += to_string(cut->shape());
    // A formula term may be the variable itself, and bounds may have terms of their own.
    constexpr std::size_t deepest = 3;
    if (owners_.size() == deepest ||
        std::count(owners_.begin(), owners_.end(), variable.origin) > 0)
      return variable;
    owners_.push_back(variable.origin);
    for (const std::string_view link : part_links) add_named(stored, link, variable.parts);
    owners_.pop_back();
    return variable;
  }

 private:
  Dimension dimension(std::size_t axis) {
    const StoredVariable::Axis& stored = axes_[axis];
    first_choice_ = axis;
    Variable variable = stored.coordinates ? placed(*stored.coordinates) : Variable{};
    first_choice_ = 0;
    if (!variable.values || variable.axes.size() != 1) variable = {names_[axis]};
    return {std::move(variable), stored.is_unlimited};
  }

  // Where the array has a dimension twice, so may a variable.
  [[nodiscard]] std::int64_t axis_named(const std::string& name, const Variable& variable) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::size_t axis = (first_choice_ + i) % names_.size();
      if (names_[axis] == name && !variable.lies_along(axis))
        return static_cast<std::int64_t>(axis);
    }
    return AxisMap::no_axis;
  }

  void add_named(const StoredVariable& holder, std::string_view link,
                 std::vector<Variable>& variables) {
    for (const auto& [path, key] : linked_by(holder, link)) {
      const StoredVariable::Ptr stored = holder.variable_at(path);
      if (!stored) continue;
      Variable variable = placed(*stored);
      variable.link = link;
      variable.key = key;
      if (variable.values) variables.push_back(std::move(variable));
    }
  }

  std::vector<StoredVariable::Axis> axes_;
  Dims shape_;
  std::vector<std::string> names_;
  std::size_t first_choice_ = 0;
  std::vector<std::string> owners_;  // of the parts being read, by origin
};

}  // namespace

Grid read_grid(const StoredVariable& array, const Dims& shape) {
  return GridReader(array.axes(), shape).read(array);
}

Variable read_variable(const StoredVariable& stored) {
  return GridReader({}, {}).placed(stored);
}

}  // namespace ndfn::io
