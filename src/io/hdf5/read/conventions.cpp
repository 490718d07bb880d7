#include "io/hdf5/read/conventions.hpp"

#include <algorithm>
#include <array>

#include "io/cf/packing.hpp"
#include "io/cf/padding.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/read/read_grid.hpp"

namespace ndfn::io::hdf5 {
namespace {

bool has_attribute(hid_t object, const char* name) {
  return H5Aexists(object, name) > 0;
}

// Of the longest axis that the scale is attached to.
std::int64_t length_in_use(hid_t scale) {
  struct Use {
    hobj_ref_t dataset;
    unsigned axis;
  };
  if (!has_attribute(scale, "REFERENCE_LIST")) return 0;
  const Handle list = open_sound_attribute(scale, "REFERENCE_LIST");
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

}  // namespace

Model model_of(hid_t object) {
  const Handle root = own(H5Gopen2(object, "/", H5P_DEFAULT));
  if (has_attribute(root, "_nc3_strict")) return Model::classic;
  return has_attribute(root, "_NCProperties") ? Model::netcdf : Model::hdf5;
}

bool is_scale(hid_t object) {
  return H5Iget_type(object) == H5I_DATASET &&
         text_of_attribute(object, "CLASS") == "DIMENSION_SCALE";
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

void apply_conventions(hid_t dataset, bool raw, OpenArray& array) {
  const Dims shape = array.source->shape();
  const std::vector<Attribute> attributes = read_attributes(dataset);
  const std::vector<Handle> scales = scales_of(dataset);
  // Files from before netCDF 4.4.1 are known only by their dimensions.
  const bool is_netcdf = model_of(dataset) != Model::hdf5 ||
                         std::any_of(scales.begin(), scales.end(), [](hid_t scale) {
                           return has_attribute(scale, dimension_id);
                         });
  const Dims full_shape = is_netcdf && !raw ? shape_in_netcdf(scales, shape) : shape;
  array.grid = read_grid(dataset, scales, full_shape);
  if (raw) return;

  array.units = text_attribute(attributes, "units").value_or("");
  const DType stored = array.source->dtype();
  for (const char* name : {"scale_factor", "add_offset"}) {
    if (has_attribute(dataset, name) && find_attribute(attributes, name) == nullptr)
      refuse_factor(name);
  }
  const Packing packing = packing_of(attributes, stored, is_netcdf);
  if (!packing.ignored.empty()) {
    array.caveat = "its " + packing.ignored[0] + " attribute is not applied, since it is no " +
                   std::string(name_of(packing.dtype));
  }
  array.has_missing = packing.has_missing() || full_shape != shape;
  if (!array.has_missing && !packing.is_scaled() && packing.dtype == stored) return;
  array.source = unpacked_source(array.source, packing);
  if (full_shape != shape) array.source = padded_source(array.source, full_shape);
  array.holds_float16 = stored == DType::float16 && !packing.is_scaled();
  array.holds_integers = !is_floating(stored) && !packing.is_scaled();
}

}  // namespace ndfn::io::hdf5
