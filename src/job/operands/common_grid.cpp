#include "job/operands/common_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "io/cf/disagreement.hpp"
#include "io/cf/units.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// The variable with the axes of `model`, if it has no others.
std::optional<io::Variable> spread_like(io::Variable variable, const io::Variable& model) {
  const std::size_t rank = variable.axes.size();
  AxisMap map{Dims::filled(rank, 0), {}, {}, {}};
  std::size_t found = 0;
  for (const io::Variable::Axis& wanted : model.axes) {
    std::size_t axis = 0;
    while (axis < rank && variable.axes[axis].along != wanted.along) ++axis;
    found += axis < rank ? 1 : 0;
    map.add_axis(model.values->shape()[map.shape.size()],
                 axis < rank ? static_cast<std::int64_t>(axis) : AxisMap::no_axis,
                 axis < rank ? 1 : 0);
  }
  if (found < rank) return std::nullopt;
  if (rank == model.axes.size() && std::is_sorted(map.axes.begin(), map.axes.end()))
    return variable;
  variable.values = mapped_source(variable.values, map);
  variable.axes = model.axes;
  variable.origin.clear();
  return variable;
}

auto is_linked_by(std::string_view link) {
  return [link](const io::Variable& variable) { return variable.link == link; };
}

// By the signs that the CF conventions give.
bool is_horizontal(const io::Dimension& dimension) {
  const auto text = [&](std::string_view name) {
    return io::lower_case(io::text_attribute(dimension.attributes, name).value_or(""));
  };
  const std::string_view quantity = io::quantity_of(dimension.attributes);
  return quantity == "latitude" || quantity == "longitude" || text("axis") == "x" ||
         text("axis") == "y" || text("standard_name").starts_with("projection_") ||
         text("standard_name").starts_with("grid_l");
}

}  // namespace

CommonGrid::CommonGrid(std::size_t rank, const Unchecked& unchecked)
    : grid_{std::vector<io::Dimension>(rank)}, lengths_(Dims::filled(rank, -1)), owners_(rank) {
  for (const std::string& list : unchecked) {
    for (const std::string_view name : split(list, ',')) unchecked_.emplace_back(name);
  }
}

AxisMap CommonGrid::include(const Operand& operand, const Dims& places, Role role) {
  const Dims& own = operand.source->shape();
  const std::size_t rank = lengths_.size();
  AxisMap map{Dims::filled(own.size(), 0), Dims::filled(rank, 1),
              Dims::filled(rank, AxisMap::no_axis), Dims::filled(rank, 0)};
  std::size_t shared_axes = 0;
  for (std::size_t axis = 0; axis < own.size(); ++axis) {
    const auto at = static_cast<std::size_t>(places[axis]);
    const bool is_named = operand.names_axis(axis);
    if (is_named && lengths_[at] >= 0 && lengths_[at] != own[axis]) {
      throw Error(fmt::format(
          "the dimension '{}' has length {} in {} and {} in {}; select the same part of both with "
          "an index, drop an axis with one such as [0], or rename one as NAME:AXES=OPERAND",
          grid_.dimensions[at].name, lengths_[at], owners_[at], own[axis], operand.label()));
    }
    shared_axes += is_named && lengths_[at] >= 0 ? 1 : 0;
    const bool turns = is_named && runs_backwards(operand, axis, at);
    map.origin[axis] = turns ? own[axis] - 1 : 0;
    map.shape[at] = own[axis];
    map.axes[at] = static_cast<std::int64_t>(axis);
    map.steps[at] = turns ? -1 : 1;
  }

  const io::Grid grid = io::mapped_grid(operand.grid, map);
  for (std::size_t at = 0; at < grid.dimensions.size(); ++at) {
    const io::Dimension& dimension = grid.dimensions[at];
    io::Dimension& common = grid_.dimensions[at];
    if (dimension.name.empty() || common.values || (lengths_[at] >= 0 && !dimension.values))
      continue;
    common = {dimension, dimension.is_unlimited || common.is_unlimited};
    lengths_[at] = map.shape[at];
    owners_[at] = operand.label();
  }

  const auto& known = grid_.variables;
  const auto ours = std::find_if(known.begin(), known.end(), is_linked_by(io::cf::grid_mapping));
  const auto theirs = std::find_if(grid.variables.begin(), grid.variables.end(),
                                   is_linked_by(io::cf::grid_mapping));
  // With fewer axes in common, as a field has with a series in time, they are not on one map.
  if (ours != known.end() && theirs != grid.variables.end() && shared_axes >= 2 &&
      is_checked(*ours)) {
    if (const auto reason = io::disagreement_of_mappings(*ours, *theirs)) {
      note_conflict(ours->name,
                    fmt::format("the grid mapping '{}' differs between {} and {}: {}", ours->name,
                                variable_owners_[ours->name], operand.label(), *reason));
    }
  }
  add_variables(operand, grid, role);
  return map;
}

void CommonGrid::require_lengths(const Operand& operand) const {
  const Dims shape = operand.extent().spread(lengths_.size());
  for (std::size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] == 1 || lengths_[at] < 0 || lengths_[at] == 1 || lengths_[at] == shape[at])
      continue;
    throw Error(fmt::format(
        "{}: its shape {} does not broadcast, since it falls on the dimension '{}' of length {}; "
        "name its axes, as in {}:AXES=OPERAND",
        operand.label(), to_string(operand.source->shape()), grid_.dimensions[at].name,
        lengths_[at], operand.name));
  }
}

bool CommonGrid::runs_backwards(const Operand& operand, std::size_t axis, std::size_t at) {
  const io::Dimension& common = grid_.dimensions[at];
  io::Variable own = operand.grid.dimensions[axis];
  if (!common.values || !own.values || !is_checked(common)) return false;
  const std::optional<std::string> reason = io::disagreement(common, own);
  if (!reason) return false;
  const bool is_opposite = io::run_opposite_ways(common, own);
  own.values = sliced_source(own.values, {Slice{.step = -1}});
  own.origin.clear();
  if (!io::disagreement(common, own)) return true;
  note_conflict(
      common.name,
      fmt::format("the coordinates of '{}' differ between {} and {}: {}{}", common.name,
                  owners_[at], operand.label(), *reason,
                  is_opposite
                      ? ", and they run opposite ways, so first turn one round with an index ::-1"
                      : ""));
  return false;
}

// The first operand that has a grid mapping gives it, and likewise each cell measure.
void CommonGrid::add_variables(const Operand& operand, const io::Grid& grid, Role role) {
  std::vector<io::Variable>& known = grid_.variables;
  const bool has_mapping =
      std::any_of(known.begin(), known.end(), is_linked_by(io::cf::grid_mapping));
  for (const io::Variable& variable : grid.variables) {
    const auto is_its_measure = [&](const io::Variable& other) {
      return other.link == variable.link && other.key == variable.key;
    };
    if (variable.link == io::cf::coordinates) {
      add_coordinates(operand, variable, role);
    } else if (variable.link == io::cf::grid_mapping
                   ? !has_mapping
                   : std::none_of(known.begin(), known.end(), is_its_measure)) {
      known.push_back(variable);
      variable_owners_[variable.name] = operand.label();
    }
  }
}

// Two times, levels or rows are often combined on purpose, as in t[1] - t[0]. The result then has
// the coordinates of neither.
void CommonGrid::add_coordinates(const Operand& operand, const io::Variable& variable, Role role) {
  if (role == Role::companion && variable.axes.empty()) return;
  std::vector<io::Variable>& known = grid_.variables;
  const auto other = std::find_if(known.begin(), known.end(), [&](const io::Variable& some) {
    return some.link == variable.link && some.name == variable.name;
  });
  if (other == known.end()) {
    if (dropped_.contains(variable.name) && (variable.axes.empty() || variable.is_indexed)) return;
    known.push_back(variable);
    variable_owners_[variable.name] = operand.label();
    return;
  }
  const bool is_higher = variable.axes.size() > other->axes.size();
  const bool has_equal_rank = variable.axes.size() == other->axes.size();
  const io::Variable& lower = is_higher ? *other : variable;
  const std::optional<io::Variable> spread = spread_like(lower, is_higher ? variable : *other);
  const bool is_indexed = variable.is_indexed || other->is_indexed;
  const bool may_differ =
      !spread || (is_indexed && variable.stored_at == other->stored_at) ||
      (lower.axes.empty() && (role != Role::compared || is_indexed || !has_equal_rank));
  std::optional<std::string> reason;
  if (is_checked(*other) && (has_equal_rank || !may_differ)) {
    reason = !spread     ? ""
             : is_higher ? io::disagreement(*spread, variable)
                         : io::disagreement(*other, *spread);
  }
  if (reason && !may_differ) {
    note_conflict(variable.name,
                  fmt::format("the coordinates '{}' differ between {} and {}: {}", variable.name,
                              variable_owners_[variable.name], operand.label(), *reason));
  } else if (reason && role != Role::companion) {
    dropped_.insert(variable.name);
    known.erase(other);
  } else if (is_higher) {
    *other = variable;
    variable_owners_[variable.name] = operand.label();
  }
}

// It is left unchecked from then on, so that the remedy lists all that it must, and no more.
void CommonGrid::note_conflict(const std::string& name, const std::string& text) {
  if (conflict_.empty()) conflict_ = text;
  conflicting_names_.append(conflicting_names_.empty() ? "" : ",").append(name);
  unchecked_.push_back(name);
}

bool CommonGrid::is_checked(const io::Variable& variable) const {
  const auto is_listed = [this](const std::string& name) {
    return std::count(unchecked_.begin(), unchecked_.end(), name) > 0;
  };
  return !is_listed(variable.name) &&
         std::none_of(variable.axes.begin(), variable.axes.end(),
                      [&](const io::Variable::Axis& axis) { return is_listed(axis.name); });
}

std::optional<std::string> CommonGrid::conflict() const {
  if (conflict_.empty()) return std::nullopt;
  return fmt::format(
      "{}; select or regrid them to the same places; only if they correspond one to one in the "
      "order in which they are stored, give {} {} to pair them so",
      conflict_, Option::ignore_coords, conflicting_names_);
}

io::Grid CommonGrid::grid(const Extent& extent) const {
  io::Grid grid = grid_;
  const std::size_t rank = lengths_.size();
  const Dims shape = extent.spread(rank);
  const auto lacks = [&](std::size_t axis) { return !extent.axes().has(axis, rank); };
  const auto is_stretched = [&](const io::Variable& variable) {
    return std::any_of(variable.axes.begin(), variable.axes.end(), [&](const auto& axis) {
      return axis.along != AxisMap::no_axis &&
             (lengths_[axis.along] != shape[axis.along] || lacks(axis.along));
    });
  };
  const auto drop_stretched = [&](const auto& self, std::vector<io::Variable>& variables) -> void {
    std::erase_if(variables, is_stretched);
    for (io::Variable& variable : variables) self(self, variable.parts);
  };
  drop_stretched(drop_stretched, grid.variables);
  for (std::size_t axis = 0; axis < rank; ++axis) {
    io::Dimension& dimension = grid.dimensions[axis];
    if (lacks(axis) && (is_horizontal(dimension) || extent.axes().count() < 2))
      std::erase_if(grid.variables, is_linked_by(io::cf::grid_mapping));
    if (lacks(axis)) dimension = {};
    if (is_stretched(dimension)) dimension = {{dimension.name}};
    drop_stretched(drop_stretched, dimension.parts);
    // An operand that an index placed at one latitude now spreads over all of the result's.
    const std::string_view quantity = io::quantity_of(dimension.attributes);
    std::erase_if(grid.variables, [&](const io::Variable& variable) {
      const bool is_spread = variable.is_indexed && variable.axes.empty() && !quantity.empty() &&
                             quantity != "time" && io::quantity_of(variable.attributes) == quantity;
      return variable.link == io::cf::coordinates && (variable.name == dimension.name || is_spread);
    });
  }
  if (extent.axes() != Axes::last(rank))
    grid = io::mapped_grid(grid, Extent(shape).map_to(extent.axes()));
  const auto is_unnamed = [](const io::Dimension& dimension) { return dimension.name.empty(); };
  if (std::all_of(grid.dimensions.begin(), grid.dimensions.end(), is_unnamed))
    grid.dimensions.clear();
  return grid;
}

void rearrange(Operand& operand, const AxisMap& map) {
  const std::size_t rank = map.shape.size();
  const Dims own = operand.source->shape();
  AxisMap back{Dims::filled(rank, 0), own, own, own};
  bool moves = false;
  for (std::size_t at = 0; at < rank; ++at) {
    const std::int64_t axis = map.axes[at];
    if (axis == AxisMap::no_axis) continue;
    back.origin[at] = map.origin[axis];
    back.axes[axis] = static_cast<std::int64_t>(at);
    back.steps[axis] = map.steps[at];
    moves = moves || map.steps[at] < 0 || rank - at != own.size() - axis;
  }
  if (!moves) return;
  operand.source = mapped_source(operand.source, map);
  operand.own_axes = back;
}

}  // namespace ndfn::job
