#include "io/hdf5/read/read_grid.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <numeric>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/checks/global_heap.hpp"
#include "io/hdf5/open_file.hpp"
#include "io/hdf5/read/conventions.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/types.hpp"
#include "tensor/copy.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::array array_links{cf::coordinates, cf::grid_mapping, cf::cell_measures};
constexpr std::array part_links{cf::bounds, cf::climatology, cf::formula_terms};

Handle reopened(hid_t object) {
  return own(H5Oopen(object, ".", H5P_DEFAULT));
}

std::string group_of(hid_t object) {
  const std::string path = path_name(object);
  return path.empty() ? "/" : path.substr(0, path.rfind('/') + 1);
}

// netCDF numbers its dimensions through the whole file, and a variable sees those of its own group
// and the groups above.
Handle scale_numbered(hid_t dataset, std::int64_t id) {
  for (std::string group = group_of(dataset);;
       group.resize(group.rfind('/', group.size() - 2) + 1)) {
    H5G_info_t info{};
    check(H5Gget_info_by_name(dataset, group.c_str(), &info, H5P_DEFAULT));
    for (hsize_t i = 0; i < info.nlinks; ++i) {
      Handle object(
          H5Oopen_by_idx(dataset, group.c_str(), H5_INDEX_NAME, H5_ITER_NATIVE, i, H5P_DEFAULT));
      if (object >= 0 && whole_attribute(object, dimension_id) == std::vector{id} &&
          is_scale(object))
        return object;
    }
    if (group == "/") return Handle(H5I_INVALID_HID);
  }
}

struct Named {
  std::string name;
  std::string key{};
};

// From "lat lon", from "area: cell_area", or from a grid mapping's long form, "crs: x y".
std::vector<Named> names_in(hid_t object, std::string_view link) {
  std::string text = text_of_attribute(object, std::string(link).c_str());
  const bool has_keys = link == cf::cell_measures || link == cf::formula_terms ||
                        (link == cf::grid_mapping && text.find(':') != std::string::npos);
  for (std::size_t at = 0; has_keys && (at = text.find(':', at)) != std::string::npos;)
    text.insert(++at, " ");
  std::vector<Named> names;
  std::string key;
  for (std::string& word : words_of(text)) {
    if (has_keys && word.ends_with(':')) {
      key = word.substr(0, word.size() - 1);
      if (link == cf::grid_mapping) names.push_back({key});
    } else if (has_keys && link == cf::grid_mapping) {
      if (!names.empty()) names.back().key.append(" ").append(word);
    } else {
      names.push_back({std::move(word), key});
    }
  }
  return names;
}

// As section 2.7 of the CF conventions searches: by a path, or else in the groups above.
Handle named_dataset(hid_t holder, const std::string& name) {
  const std::string group = group_of(holder);
  const std::optional<std::string> path =
      name.find('/') != std::string::npos
          ? (std::filesystem::path(group) / name).lexically_normal().string()
          : visible_link(holder, group, name);
  if (path && H5Lexists(holder, path->c_str(), H5P_DEFAULT) > 0)
    require_sound_mappings(holder, *path);
  Handle object(path ? H5Oopen(holder, path->c_str(), H5P_DEFAULT) : H5I_INVALID_HID);
  return object >= 0 && H5Iget_type(object) == H5I_DATASET ? std::move(object)
                                                           : Handle(H5I_INVALID_HID);
}

// netCDF's characters are joined along their last axis.
void read_labels(hid_t dataset, Dims shape, Variable& variable) {
  Labels labels{read_texts(dataset)};
  const Handle type = own(H5Dget_type(dataset));
  if (H5Tis_variable_str(type) == 0 && H5Tget_size(type) == 1) labels.width = 1;
  if (labels.width > 0 && shape.size() > (is_scale(dataset) ? 1 : 0)) {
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
  return !is_structural(name) && !name.starts_with("ndfn_") && name != "ancillary_variables" &&
         std::count(array_links.begin(), array_links.end(), name) == 0 &&
         std::count(part_links.begin(), part_links.end(), name) == 0;
}

// That is the order in which netCDF lists them.
void sort_by_creation(hid_t dataset, std::vector<Attribute>& attributes) {
  std::map<std::string, std::uint32_t> ranks;
  for (const Attribute& attribute : attributes) {
    H5A_info_t info{};
    check(H5Aget_info_by_name(dataset, ".", attribute.name.c_str(), &info, H5P_DEFAULT));
    ranks[attribute.name] = info.corder_valid ? info.corder : 0;
  }
  std::stable_sort(
      attributes.begin(), attributes.end(),
      [&](const Attribute& a, const Attribute& b) { return ranks[a.name] < ranks[b.name]; });
}

// Along no axis of an array.
Variable without_parts(hid_t dataset) {
  Variable variable{base_name(dataset)};
  const ArrayInfo info = describe(dataset);
  for (std::string& name : dimension_names(dataset)) variable.axes.push_back({std::move(name)});
  variable.axes.resize(info.shape.size());
  if (H5Sget_simple_extent_type(own(H5Dget_space(dataset))) == H5S_NULL) return variable;
  if (info.type == "string") {
    read_labels(dataset, info.shape, variable);
  } else if (!info.unreadable) {
    variable.values = dataset_array(reopened(dataset), {.cache_bytes = 1 << 20}, {}).source;
  }
  if (!variable.values || variable.values->shape().size() != variable.axes.size())
    return {variable.name};
  variable.origin = variable.stored_at = file_name(dataset) + ":" + path_name(dataset);
  variable.attributes = read_attributes(dataset);
  std::erase_if(variable.attributes, std::not_fn(is_carried));
  sort_by_creation(dataset, variable.attributes);
  return variable;
}

// Coordinates that end before their unlimited dimension does go on with their fill value.
SourcePtr with_unwritten(hid_t scale, const SourcePtr& written) {
  const auto length = static_cast<std::size_t>(length_of(scale));
  const Dims& shape = written->shape();
  if (length <= static_cast<std::size_t>(shape[0])) return written;
  const std::size_t size = size_of(written->dtype());
  const auto owner = std::make_shared<Buffer>();
  std::byte* values = owner->reserve(length * size);
  check(H5Pget_fill_value(own(H5Dget_create_plist(scale)), native_type(written->dtype()), values));
  repeat_element(values, length, size, values);
  if (Buffer buffer; shape[0] > 0)
    pack_elements(written->read(Box::whole(shape), buffer), shape, size, Order::c, values);
  return memory_source(written->dtype(), values,
                       Layout::contiguous({static_cast<std::int64_t>(length)}), owner);
}

class GridReader {
 public:
  GridReader(std::span<const Handle> scales, const Dims& shape) : scales_(scales), shape_(shape) {
    for (const Handle& scale : scales) names_.push_back(scale < 0 ? "" : base_name(scale));
  }

  Grid read(hid_t dataset) {
    Grid grid;
    for (std::size_t axis = 0; axis < scales_.size(); ++axis)
      grid.dimensions.push_back(dimension(axis));
    for (const std::string_view link : array_links) add_named(dataset, link, grid.variables);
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
  Variable placed(hid_t dataset) {
    Variable variable = without_parts(dataset);
    if (!variable.values) return variable;
    const std::int64_t own_axis =
        variable.axes.size() == 1 ? axis_named(variable.name, variable) : -1;
    if (own_axis >= 0 && variable.values->shape()[0] < shape_[own_axis] && !variable.labels &&
        is_scale(dataset) && is_unlimited(dataset))
      variable.values = with_unwritten(dataset, variable.values);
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
    for (const std::string_view link : part_links) add_named(dataset, link, variable.parts);
    owners_.pop_back();
    return variable;
  }

 private:
  Dimension dimension(std::size_t axis) {
    const Handle& scale = scales_[axis];
    if (scale < 0) return {};
    first_choice_ = axis;
    Variable variable = placed(scale);
    first_choice_ = 0;
    if (!variable.values || variable.axes.size() != 1) variable = {names_[axis]};
    return {std::move(variable), is_unlimited(scale)};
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

  void add_named(hid_t holder, std::string_view link, std::vector<Variable>& variables) {
    for (const auto& [name, key] : names_in(holder, link)) {
      const Handle dataset = named_dataset(holder, name);
      if (dataset < 0) continue;
      guard_linked_file(dataset, holder);
      Variable variable = placed(dataset);
      variable.link = link;
      variable.key = key;
      if (variable.values) variables.push_back(std::move(variable));
    }
  }

  std::span<const Handle> scales_;
  Dims shape_;
  std::vector<std::string> names_;
  std::size_t first_choice_ = 0;
  std::vector<std::string> owners_;  // of the parts being read, by origin
};

}  // namespace

std::vector<std::int64_t> whole_attribute(hid_t object, const char* name) {
  if (H5Aexists(object, name) <= 0) return {};
  const Handle attribute = open_sound_attribute(object, name);
  std::vector<std::int64_t> values(
      check(H5Sget_simple_extent_npoints(own(H5Aget_space(attribute)))));
  if (values.empty() || H5Aread(attribute, H5T_NATIVE_INT64, values.data()) < 0) return {};
  return values;
}

std::optional<std::string> visible_link(hid_t file, std::string group, const std::string& name) {
  for (;; group.resize(group.rfind('/', group.size() - 2) + 1)) {
    if (check(H5Lexists(file, (group + name).c_str(), H5P_DEFAULT)) > 0) return group + name;
    if (group == "/") return std::nullopt;
  }
}

// A coordinate variable is its own first dimension. HDF5 lets no scale have scales, so netCDF lists
// any others by number.
std::vector<Handle> scales_of(hid_t dataset) {
  const std::size_t rank = shape_of(own(H5Dget_space(dataset))).size();
  if (rank == 0 || !is_scale(dataset)) return first_scales(dataset, rank);
  const std::vector<std::int64_t> ids = whole_attribute(dataset, dimension_ids);
  if (rank > 1 && ids.size() != rank) return {};
  std::vector<Handle> scales;
  scales.push_back(reopened(dataset));
  while (scales.size() < rank) scales.push_back(scale_numbered(dataset, ids[scales.size()]));
  return scales;
}

std::vector<std::string> dimension_names(hid_t dataset) {
  std::vector<std::string> names;
  for (const Handle& scale : scales_of(dataset)) names.push_back(scale < 0 ? "" : base_name(scale));
  return names;
}

std::vector<Handle> describers_of(hid_t dataset) {
  std::vector<Handle> all = scales_of(dataset);
  for (const auto& links : {array_links, part_links}) {
    for (const std::string_view link : links) {
      for (const Named& named : names_in(dataset, link))
        all.push_back(named_dataset(dataset, named.name));
    }
  }
  std::erase_if(all, [](const Handle& object) { return object < 0; });
  return all;
}

Grid read_grid(hid_t dataset, std::span<const Handle> scales, const Dims& shape) {
  return GridReader(scales, shape).read(dataset);
}

Variable read_variable(hid_t dataset) {
  return GridReader({}, {}).placed(dataset);
}

}  // namespace ndfn::io::hdf5
