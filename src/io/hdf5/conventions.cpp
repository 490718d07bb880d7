#include "io/hdf5/conventions.hpp"

#include <numeric>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/dataset.hpp"
#include "io/packing.hpp"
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

// Files from before netCDF 4.4.1 have no _NCProperties.
bool is_netcdf(hid_t dataset, std::span<const Handle> scales) {
  const Handle root = own(H5Gopen2(dataset, "/", H5P_DEFAULT));
  return has_attribute(root, "_NCProperties") || has_attribute(root, "_nc3_strict") ||
         std::any_of(scales.begin(), scales.end(),
                     [](hid_t scale) { return has_attribute(scale, "_Netcdf4Dimid"); });
}

// Every byte is a likely value, so those count as unwritten only if netCDF filled the variable.
bool uses_default_fill(hid_t dataset, DType dtype) {
  H5D_fill_value_t fill = H5D_FILL_VALUE_UNDEFINED;
  check(H5Pfill_value_defined(own(H5Dget_create_plist(dataset)), &fill));
  return size_of(dtype) > 1 || fill == H5D_FILL_VALUE_USER_DEFINED;
}

}  // namespace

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
  array.dimensions = dimensions_from(scales, shape);
  if (raw) return;

  const DType stored = array.source->dtype();
  const Packing packing = packing_of(
      attributes, stored, is_netcdf(dataset, scales) && uses_default_fill(dataset, stored));
  if (!packing.ignored.empty()) {
    array.caveat = "its " + packing.ignored[0] + " attribute is not applied, since it is no " +
                   (packing.ignored[0].ends_with("factor") || packing.ignored[0] == "add_offset"
                        ? "number"
                        : std::string(name_of(stored)));
  }
  if (!packing.has_gaps() && !packing.is_scaled() && packing.dtype == stored) return;
  array.source = unpacked_source(array.source, packing);
  array.has_gaps = packing.has_gaps();
  array.holds_integers = !is_floating(stored) && !packing.is_scaled();
}

}  // namespace ndfn::io::hdf5
