#include "io/hdf5/conventions.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/dataset.hpp"
#include "io/packing.hpp"
#include "io/padding.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

bool has_attribute(hid_t object, const char* name) {
  return H5Aexists(object, name) > 0;
}

void read_labels(hid_t scale, Dimension& dimension) {
  auto labels = std::make_shared<const std::vector<std::string>>(read_texts(scale));
  const auto positions = std::make_shared<std::vector<double>>(labels->size());
  std::iota(positions->begin(), positions->end(), 0);
  dimension.coordinates =
      memory_source(DType::float64, reinterpret_cast<const std::byte*>(positions->data()),
                    Layout::contiguous({std::ssize(*positions)}), positions);
  dimension.labels = std::move(labels);
}

// A coordinate variable is its own dimension.
std::vector<Handle> scales_for(hid_t dataset, std::span<const Attribute> attributes,
                               std::size_t rank) {
  if (rank != 1 || text_attribute(attributes, "CLASS") != "DIMENSION_SCALE")
    return first_scales(dataset, rank);
  std::vector<Handle> itself;
  itself.push_back(own(H5Oopen(dataset, ".", H5P_DEFAULT)));
  return itself;
}

std::vector<Dimension> dimensions_from(std::span<const Handle> scales, const Dims& shape) {
  std::vector<Dimension> dimensions;
  for (std::size_t axis = 0; axis < scales.size(); ++axis) {
    if (scales[axis] < 0) return {};
    Dimension& dimension = dimensions.emplace_back(dimension_of(scales[axis]));
    if (!dimension.coordinates) continue;
    // Along an unlimited dimension, a variable may be shorter or longer than the coordinates.
    const bool suffices = dimension.coordinates->shape()[0] >= shape[axis];
    dimension = suffices ? sliced({dimension}, AxisMap::slicing(dimension.coordinates->shape(),
                                                                {Slice{0, shape[axis]}}))[0]
                         : Dimension{dimension.name};
  }
  return dimensions;
}

// Of the longest axis that the scale is attached to.
std::int64_t length_in_use(hid_t scale) {
  struct Use {
    hobj_ref_t dataset;
    unsigned axis;
  };
  const Handle list(H5Aopen(scale, "REFERENCE_LIST", H5P_DEFAULT));
  if (list < 0) return 0;
  const Handle type = own(H5Tcreate(H5T_COMPOUND, sizeof(Use)));
  check(H5Tinsert(type, "dataset", offsetof(Use, dataset), H5T_STD_REF_OBJ));
  check(H5Tinsert(type, "dimension", offsetof(Use, axis), H5T_NATIVE_UINT));
  std::vector<Use> uses(check(H5Sget_simple_extent_npoints(own(H5Aget_space(list)))));
  check(H5Aread(list, type, uses.data()));
  std::int64_t longest = 0;
  for (const Use& use : uses) {
    const Handle dataset(H5Rdereference2(scale, H5P_DEFAULT, H5R_OBJECT, &use.dataset));
    const Dims shape = dataset < 0 ? Dims{} : shape_of(own(H5Dget_space(dataset)));
    if (use.axis < shape.size()) longest = std::max(longest, shape[use.axis]);
  }
  return longest;
}

// netCDF gives a variable the length of its unlimited dimensions.
Dims shape_in_netcdf(std::span<const Handle> scales, Dims shape) {
  for (std::size_t axis = 0; axis < scales.size(); ++axis) {
    if (scales[axis] >= 0 && is_unlimited(scales[axis]))
      shape[axis] = std::max(shape[axis], length_of(scales[axis]));
  }
  return shape;
}

// Every byte is a likely value, so those count as unwritten only if netCDF filled the variable.
bool uses_default_fill(hid_t dataset, DType dtype) {
  H5D_fill_value_t fill = H5D_FILL_VALUE_UNDEFINED;
  check(H5Pfill_value_defined(own(H5Dget_create_plist(dataset)), &fill));
  return size_of(dtype) > 1 || fill == H5D_FILL_VALUE_USER_DEFINED;
}

}  // namespace

bool is_in_netcdf(hid_t object) {
  const Handle root = own(H5Gopen2(object, "/", H5P_DEFAULT));
  return has_attribute(root, "_NCProperties") || has_attribute(root, "_nc3_strict");
}

bool is_unlimited(hid_t scale) {
  std::array<hsize_t, H5S_MAX_RANK> most{};
  check(H5Sget_simple_extent_dims(own(H5Dget_space(scale)), nullptr, most.data()));
  return most[0] == H5S_UNLIMITED;
}

std::int64_t length_of(hid_t scale) {
  const std::int64_t own_length = shape_of(own(H5Dget_space(scale)))[0];
  return is_unlimited(scale) ? std::max(own_length, length_in_use(scale)) : own_length;
}

Dimension dimension_of(hid_t scale) {
  Dimension dimension{base_name(scale)};
  const ArrayInfo info = describe(scale);
  if (info.shape.size() != 1) return dimension;
  if (info.type == "string") {
    read_labels(scale, dimension);
  } else if (!info.unreadable) {
    dimension.coordinates =
        dataset_array(own(H5Oopen(scale, ".", H5P_DEFAULT)), {.cache_bytes = 1 << 20}, {}).source;
    if (dimension.coordinates->shape() != info.shape) return {dimension.name};
  }
  if (dimension.coordinates) dimension.attributes = read_attributes(scale);
  // The last two name variables that a result does not carry.
  std::erase_if(dimension.attributes, [](const Attribute& attribute) {
    return is_structural(attribute.name) || attribute.name == "bounds" ||
           attribute.name == "climatology";
  });
  return dimension;
}

void apply_conventions(hid_t dataset, bool raw, OpenArray& array) {
  const Dims shape = array.source->shape();
  const std::vector<Attribute> attributes = read_attributes(dataset);
  const std::vector<Handle> scales = scales_for(dataset, attributes, shape.size());
  // Files from before netCDF 4.4.1 are known only by their dimensions.
  const bool is_netcdf =
      is_in_netcdf(dataset) || std::any_of(scales.begin(), scales.end(), [](hid_t scale) {
        return has_attribute(scale, "_Netcdf4Dimid");
      });
  const Dims full_shape = is_netcdf && !raw ? shape_in_netcdf(scales, shape) : shape;
  array.dimensions = dimensions_from(scales, full_shape);
  if (raw) return;

  array.units = text_attribute(attributes, "units").value_or("");
  const DType stored = array.source->dtype();
  const Packing packing =
      packing_of(attributes, stored, is_netcdf && uses_default_fill(dataset, stored));
  if (!packing.ignored.empty()) {
    array.caveat = "its " + packing.ignored[0] + " attribute is not applied, since it is no " +
                   (packing.ignored[0].ends_with("factor") || packing.ignored[0] == "add_offset"
                        ? "number"
                        : std::string(name_of(stored)));
  }
  array.has_gaps = packing.has_gaps() || full_shape != shape;
  if (!array.has_gaps && !packing.is_scaled() && packing.dtype == stored) return;
  array.source = unpacked_source(array.source, packing);
  if (full_shape != shape) array.source = padded_source(array.source, full_shape);
  array.holds_integers = !is_floating(stored) && !packing.is_scaled();
}

}  // namespace ndfn::io::hdf5
