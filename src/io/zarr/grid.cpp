#include "io/zarr/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/cf/read_grid.hpp"
#include "io/cf/write_grid.hpp"
#include "io/chunks/shape.hpp"
#include "io/zarr/format.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {

GridWriter::GridWriter(Draft& draft, StorePtr old, std::string group,
                       std::span<const std::string> reserved)
    : draft_(draft),
      old_(std::move(old)),
      new_(folder_store(draft.folder())),
      group_(std::move(group)),
      reserved_(reserved) {
  if (!old_ || Node(*old_, group_).kind != Node::Kind::group) return;
  for (const std::string& name : old_->children(group_)) {
    const std::string key = joined_key(group_, name);
    const auto array =
        std::ranges::count(reserved_, key) == 0 ? StoredArray::at(old_, key) : nullptr;
    for (std::size_t axis = 0; array && axis < array->metadata().dimensions.size(); ++axis)
      lengths_.emplace(array->metadata().dimensions[axis], array->metadata().shape[axis]);
  }
}

Draft::Array GridWriter::array_for(const Result& result) {
  result_ = &result;
  dimensions_.clear();
  names_.clear();
  const Dims& shape = result.array.shape;
  std::vector<Dimension> dimensions = result.grid.dimensions;
  dimensions.resize(shape.size());
  std::vector<bool> is_new;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    Dimension& dimension = dimensions[axis];
    if (dimension.name.empty()) dimension.name = fmt::format("dim_{}", axis);
    const Place place = place_dimension(dimension, shape[axis]);
    is_new.push_back(place.is_new && dimension.values && unfinished_.insert(place.name).second);
    dimensions_.push_back(place.name);
    names_.emplace(dimension.name, place.name);
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (is_new[axis]) write_variable(dimensions_[axis], dimensions[axis], {dimensions_[axis]});
  }
  Draft::Array array{key_of(result.destination.name.value()), shape, dimensions_,
                     result.attributes};
  for (Attribute& link : store_linked(result.grid.variables)) {
    if (find_attribute(array.attributes, link.name) == nullptr)
      array.attributes.push_back(std::move(link));
  }
  if (result.grid.dimensions.empty() && !shape.empty())
    array.attributes.push_back({positional_attribute, {true}, true});
  return array;
}

GridWriter::Place GridWriter::place_for(
    const std::string& name,
    const std::function<bool(const std::string&, const StoredArray*)>& serves) const {
  std::string stem = name;
  std::ranges::replace(stem, '/', '_');
  if (stem.starts_with('.') || stem == "zarr.json") stem.insert(0, "_");
  for (int suffix = 0;; ++suffix) {
    const std::string tried = suffix == 0 ? stem : fmt::format("{}_{}", stem, suffix);
    const std::string key = joined_key(group_, tried);
    const auto is_within = [&](const std::string& result) {
      return (result + "/").starts_with(key + "/");
    };
    if (std::ranges::any_of(reserved_, is_within)) continue;
    std::unique_ptr<StoredArray> array = StoredArray::at(new_, key);
    if (!array && old_ && old_->find(key)) {
      array = StoredArray::at(old_, key);
      if (!array) continue;
    }
    if (serves(tried, array.get())) return {tried, !array};
  }
}

// Coordinates are never given to a dimension that other arrays have without them.
GridWriter::Place GridWriter::place_dimension(const Dimension& dimension, std::int64_t length,
                                              bool needs_only_length) {
  Place place = place_for(dimension.name, [&](const std::string& name, const StoredArray* array) {
    const auto known = lengths_.find(name);
    if (known != lengths_.end() && known->second != length) return false;
    if (array == nullptr)
      return !dimension.values || known == lengths_.end() || unfinished_.contains(name);
    if (array->metadata().dimensions != std::vector{name}) return false;
    return needs_only_length ||
           (dimension.values && holds_the_same(read_variable(*array), dimension));
  });
  lengths_.emplace(place.name, length);
  return place;
}

std::string GridWriter::store_variable(const Variable& variable) {
  std::vector<std::string> dimensions;
  for (const auto& [name, along] : variable.axes) {
    dimensions.push_back(
        along != AxisMap::no_axis
            ? dimensions_[along]
            : place_dimension({{name}}, variable.values->shape()[dimensions.size()], true).name);
  }
  // A formula term may be the very variable that names it.
  if (const auto known = names_.find(variable.name);
      known != names_.end() && unfinished_.contains(known->second))
    return known->second;
  const Place place =
      place_for(variable.name, [&](const std::string& name, const StoredArray* array) {
        if (array == nullptr) return !lengths_.contains(name) && !unfinished_.contains(name);
        if (array->metadata().dimensions != dimensions) return false;
        const Variable stored = read_variable(*array);
        return variable.link == cf::grid_mapping
                   ? has_the_same_attributes(stored, variable, Model::plain)
                   : holds_the_same(stored, variable);
      });
  names_.emplace(variable.name, place.name);
  if (place.is_new) write_variable(place.name, variable, std::move(dimensions));
  return place.name;
}

std::vector<Attribute> GridWriter::store_linked(std::span<const Variable> variables) {
  std::vector<std::string> names;
  for (const Variable& variable : variables) names.push_back(store_variable(variable));
  return link_attributes(variables, names, names_);
}

void GridWriter::write_variable(const std::string& name, const Variable& variable,
                                std::vector<std::string> dimensions) {
  const Source& values = *variable.values;
  Draft::Array array{joined_key(group_, name), values.shape(), std::move(dimensions),
                     variable.attributes};
  std::erase_if(array.attributes,
                [](const Attribute& one) { return reserves_attribute(one.name); });
  array.attributes.push_back({copy_attribute, {name}, true});
  unfinished_.insert(name);
  for (Attribute& link : store_linked(variable.parts)) array.attributes.push_back(std::move(link));
  unfinished_.erase(name);
  with_context("its coordinates '" + variable.name + "'", [&] {
    if (variable.labels) return draft_.add_texts(std::move(array), labels_of(variable));
    Result form{{}, {values.dtype(), values.shape()}, result_->compression};
    if (!values.shape().empty())
      form.chunks = default_chunks(values.shape(), values.storage().chunks);
    copy_numbers(values, *draft_.add_numbers(std::move(array), form));
  });
}

}  // namespace ndfn::io::zarr
