#include "io/hdf5/write/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/cf/links.hpp"
#include "io/cf/read_grid.hpp"
#include "io/cf/write_grid.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/read/variable.hpp"
#include "io/hdf5/write/scales.hpp"
#include "io/hdf5/write/spent.hpp"
#include "io/hdf5/write/variable.hpp"

namespace ndfn::io::hdf5 {
namespace {

std::string last_part(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

GridWriter::Stored GridWriter::store(const std::string& group, const Result& result) {
  group_ = group;
  result_ = &result;
  scales_.clear();
  names_.clear();
  const std::vector<Dimension>& dimensions = result.grid.dimensions;
  std::vector<bool> is_new;
  for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
    Dimension dimension = dimensions[axis];
    // netCDF needs a name for every axis or for none.
    if (dimension.name.empty()) dimension.name = fmt::format("dim_{}", axis);
    const Place place = store_dimension(dimension, result.array.shape[axis], axis == 0);
    scales_.push_back(place.path);
    is_new.push_back(place.is_new);
    names_.emplace(dimension.name, last_part(place.path));
    paths_.emplace(std::vector{group_, dimension.origin, place.path}, place.path);
  }
  Stored stored;
  for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
    stored.scales.push_back(open(scales_[axis]));
    if (is_new[axis]) add_links(scales_[axis], dimensions[axis].parts);
  }
  stored.links = store_linked(result.grid.variables);
  return stored;
}

GridWriter::Place GridWriter::place_for(const std::string& name,
                                        const std::function<bool(hid_t)>& serves) const {
  const auto exists = [this](const std::string& path) {
    return check(H5Lexists(file_.id(), path.c_str(), H5P_DEFAULT)) > 0;
  };
  std::string freed;
  for (int suffix = 0;; ++suffix) {
    const std::string tried = suffix == 0 ? name : fmt::format("{}_{}", name, suffix);
    const std::optional<std::string> taken = nearest_above(group_, tried, exists);
    const std::string path = taken.value_or(group_ + tried);
    if (std::count(reserved_.begin(), reserved_.end(), path) > 0) continue;
    if (!taken) {
      if (std::count(freed_.begin(), freed_.end(), path) == 0)
        return {freed.empty() ? path : freed, true};
      if (freed.empty()) freed = path;
      continue;
    }
    if (!is_hard_link(file_.id(), path)) continue;
    const Handle object = open(path);
    if (H5Iget_type(object) == H5I_DATASET && serves(object)) return {path, false, freed};
  }
}

// The classic model has one unlimited dimension at most, and only as a variable's first.
GridWriter::Place GridWriter::store_dimension(const Dimension& dimension, std::int64_t length,
                                              bool is_first) {
  const bool is_classic = model() == Model::classic;
  Place place = place_for(dimension.name, [&](hid_t scale) {
    if (!is_scale(scale) || (is_classic && !is_first && is_unlimited(scale))) return false;
    const Variable stored = read_variable(DatasetVariable(scale));
    if (dimension.values) return holds_the_same(stored, dimension);
    return (!stored.values || stored.axes.size() > 1) && length_of(scale) == length;
  });
  // Formula terms would go on naming it as it was.
  const auto is_term = [](const Variable& part) { return part.link == cf::formula_terms; };
  if (!place.freed.empty() && group_ == "/" && is_copy(open(place.path)) &&
      std::none_of(dimension.parts.begin(), dimension.parts.end(), is_term)) {
    rename_scale(file_.id(), place.path, place.freed);
    place.path = place.freed;
  }
  if (!place.is_new) return place;
  const bool grows =
      dimension.is_unlimited && (!is_classic || (is_first && !has_unlimited_scale(file_.id())));
  Variable coordinates = dimension;
  std::string characters;
  if (dimension.labels) {
    coordinates = as_stored_text(dimension, model(), is_classic);
    if (is_classic) characters = characters_of(coordinates);
  }
  if (!characters.empty() && whole_attribute(open(characters), dimension_id).empty())
    coordinates.values = nullptr;  // Without netCDF's numbers, a scale can have no second axis.
  if (coordinates.values) write_variable(file_, place.path, coordinates, {grows}, *result_);
  make_scale(file_, place.path, coordinates.values ? std::nullopt : std::optional(length), grows);
  if (coordinates.values && !characters.empty()) number_axes(open(place.path), open(characters));
  return place;
}

// One that the array does not have, such as that of a cell's corners. Only its length matters.
std::string GridWriter::further_dimension(const std::string& name, std::int64_t length) {
  const Place place = place_for(name, [&](hid_t scale) {
    return is_scale(scale) && !is_unlimited(scale) && length_of(scale) == length;
  });
  if (place.is_new) make_scale(file_, place.path, length, false);
  return place.path;
}

std::string GridWriter::characters_of(const Variable& text) {
  return further_dimension(text.labels->dimension, text.labels->width);
}

std::string GridWriter::store_variable(Variable variable) {
  std::vector<std::string> scales;
  for (const auto& [name, along] : variable.axes) {
    scales.push_back(along != AxisMap::no_axis
                         ? scales_[along]
                         : further_dimension(name, variable.values->shape()[scales.size()]));
  }
  std::vector key{group_, variable.origin};
  key.insert(key.end(), scales.begin(), scales.end());
  if (const auto known = paths_.find(key); known != paths_.end()) return known->second;

  const Place place = place_for(variable.name, [&](hid_t object) {
    std::vector<std::string> its_scales;
    for (const Handle& scale : scales_of(object))
      its_scales.push_back(scale < 0 ? "" : path_name(scale));
    const Variable stored = read_variable(DatasetVariable(object));
    its_scales.resize(stored.axes.size());
    if (its_scales != scales) return false;
    return variable.link == cf::grid_mapping ? has_the_same_attributes(stored, variable, model())
                                             : holds_the_same(stored, variable);
  });
  paths_.emplace(key, place.path);
  if (!place.is_new) return place.path;
  if (variable.labels) {
    variable = as_stored_text(variable, model(), variable.labels->width > 0);
    if (!variable.labels->dimension.empty()) scales.push_back(characters_of(variable));
  }
  std::vector<Handle> handles;
  std::vector<bool> grows;
  grows.reserve(scales.size());
  for (const std::string& scale : scales)
    grows.push_back(is_unlimited(handles.emplace_back(open(scale))));
  write_variable(file_, place.path, variable, grows, *result_);
  attach_scales(open(place.path), handles);
  add_links(place.path, variable.parts);
  return place.path;
}

void GridWriter::add_links(const std::string& path, std::span<const Variable> parts) {
  for (const Attribute& link : store_linked(parts)) write_attribute(open(path), link);
}

// Returns the attributes that name them.
std::vector<Attribute> GridWriter::store_linked(std::span<const Variable> variables) {
  std::vector<std::string> names;
  for (const Variable& variable : variables) {
    names.push_back(last_part(store_variable(variable)));
    names_.emplace(variable.name, names.back());
  }
  return link_attributes(variables, names, names_);
}

Handle GridWriter::open(const std::string& path) const {
  return own(H5Oopen(file_.id(), path.c_str(), H5P_DEFAULT));
}

}  // namespace ndfn::io::hdf5
