#include "io/hdf5/scales.hpp"

#include <H5DSpublic.h>
#include <fmt/core.h>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/conventions.hpp"
#include "io/hdf5/types.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr const char* dimension_id = "_Netcdf4Dimid";

// The path of the nearest link of this name in the group or above it.
std::optional<std::string> visible_link(hid_t file, std::string group, const std::string& name) {
  for (;; group.resize(group.rfind('/', group.size() - 2) + 1)) {
    if (check(H5Lexists(file, (group + name).c_str(), H5P_DEFAULT)) > 0) return group + name;
    if (group == "/") return std::nullopt;
  }
}

bool serves(hid_t object, const Dimension& dimension, std::int64_t length) {
  if (H5Iget_type(object) != H5I_DATASET || H5DSis_scale(object) <= 0) return false;
  const Dims shape = shape_of(own(H5Dget_space(object)));
  if (shape.size() != 1 || (dimension.coordinates ? shape[0] : length_of(object)) != length)
    return false;
  return same_coordinates(dimension_of(object), dimension);
}

// netCDF gives a dimension without a number the next one, which a later group may claim too.
std::int64_t unused_dimension_id(hid_t file) {
  std::int64_t next = 0;
  const auto consider = [](hid_t root, const char* name, const H5L_info_t* link,
                           void* to) noexcept {
    if (link->type != H5L_TYPE_HARD ||
        H5Aexists_by_name(root, name, dimension_id, H5P_DEFAULT) <= 0)
      return herr_t{0};
    const Handle attribute(H5Aopen_by_name(root, name, dimension_id, H5P_DEFAULT, H5P_DEFAULT));
    std::int64_t id = 0;
    if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1)
      H5Aread(attribute, H5T_NATIVE_INT64, &id);
    auto& least = *static_cast<std::int64_t*>(to);
    least = std::max(least, id + 1);
    return herr_t{0};
  };
  check(H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, consider, &next));
  return next;
}

void write_coordinates(const OverlaidFile& file, hid_t scale, const SourcePtr& coordinates) {
  constexpr std::int64_t at_a_time = 1 << 17;
  for (std::int64_t first = 0; first < coordinates->shape()[0]; first += at_a_time) {
    const SourcePtr part =
        load_source(*sliced_source(coordinates, {Slice{first, first + at_a_time}}));
    const Handle place = own(H5Dget_space(scale));
    check(H5Sselect_hyperslab(place, H5S_SELECT_SET, sizes_of({first}).data(), nullptr,
                              sizes_of(part->shape()).data(), nullptr));
    Buffer unused;
    check(H5Dwrite(scale, native_type(part->dtype()), make_space(part->shape()), place, H5P_DEFAULT,
                   part->read(Box::whole(part->shape()), unused).data),
          writing);
    file.require_written();
  }
}

void write_labels(hid_t scale, const std::vector<std::string>& labels) {
  std::vector<const char*> texts;
  texts.reserve(labels.size());
  for (const std::string& label : labels) texts.push_back(label.c_str());
  if (texts.empty()) return;
  check(H5Dwrite(scale, variable_string_type(H5T_CSET_UTF8), H5S_ALL, H5S_ALL, H5P_DEFAULT,
                 texts.data()),
        writing);
}

Handle create_scale(const OverlaidFile& file, const std::string& group, const std::string& name,
                    const Dimension& dimension, std::int64_t length) {
  const Handle type =
      dimension.labels
          ? variable_string_type(H5T_CSET_UTF8)
          : native_type(dimension.coordinates ? dimension.coordinates->dtype() : DType::float32);
  Handle scale = own(H5Dcreate2(file.id(), (group + name).c_str(), type, make_space({length}),
                                link_properties(), dataset_properties(), H5P_DEFAULT),
                     writing);
  const std::string bare =
      fmt::format("This is a netCDF dimension but not a netCDF variable.{:10}", length);
  check(H5DSset_scale(scale, (dimension.coordinates ? name : bare).c_str()), writing);
  // In a file without such numbers, netCDF's own are consistent.
  if (const std::int64_t id = unused_dimension_id(file.id()); id > 0)
    write_attribute(scale, {dimension_id, {id}, true, DType::int32});
  for (const Attribute& attribute : dimension.attributes) write_attribute(scale, attribute);
  if (dimension.labels) {
    write_labels(scale, labels_of(dimension));
  } else if (dimension.coordinates) {
    write_coordinates(file, scale, dimension.coordinates);
  }
  return scale;
}

}  // namespace

Handle scale_for(const OverlaidFile& file, const std::string& group, const Dimension& dimension,
                 std::int64_t length, std::span<const std::string> reserved) {
  for (int suffix = 0;; ++suffix) {
    const std::string name =
        suffix == 0 ? dimension.name : fmt::format("{}_{}", dimension.name, suffix);
    const std::optional<std::string> taken = visible_link(file.id(), group, name);
    if (std::count(reserved.begin(), reserved.end(), taken.value_or(group + name)) > 0) continue;
    if (!taken) return create_scale(file, group, name, dimension, length);
    if (!is_hard_link(file.id(), *taken)) continue;
    Handle object = own(H5Oopen(file.id(), taken->c_str(), H5P_DEFAULT));
    if (serves(object, dimension, length)) return object;
  }
}

void attach_scales(hid_t dataset, std::span<const Handle> scales) {
  for (unsigned axis = 0; axis < scales.size(); ++axis)
    check(H5DSattach_scale(dataset, scales[axis], axis), writing);
}

void detach_scales(hid_t dataset) {
  const std::size_t rank = shape_of(own(H5Dget_space(dataset))).size();
  for (bool found = true; found;) {
    found = false;
    const std::vector<Handle> scales = first_scales(dataset, rank);
    for (unsigned axis = 0; axis < scales.size(); ++axis) {
      found = (scales[axis] >= 0 && H5DSdetach_scale(dataset, scales[axis], axis) >= 0) || found;
    }
  }
}

}  // namespace ndfn::io::hdf5
