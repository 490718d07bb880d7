#include "io/hdf5/read/dimensions.hpp"

#include <algorithm>
#include <array>

#include "io/cf/links.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/read/dataset.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Of the longest axis that the scale is attached to.
std::int64_t length_in_use(hid_t scale) {
  struct Use {
    hobj_ref_t dataset;
    unsigned axis;
  };
  if (H5Aexists(scale, "REFERENCE_LIST") <= 0) return 0;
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

// netCDF numbers its dimensions through the whole file, and a variable sees those of its own group
// and the groups above.
Handle scale_numbered(hid_t dataset, std::int64_t id) {
  for (std::string group = group_of(path_name(dataset));;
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

}  // namespace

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

Dims shape_in_netcdf(std::span<const Handle> scales, Dims shape) {
  for (std::size_t axis = 0; axis < scales.size(); ++axis) {
    if (scales[axis] >= 0 && is_unlimited(scales[axis]))
      shape[axis] = std::max(shape[axis], length_of(scales[axis]));
  }
  return shape;
}

std::vector<std::int64_t> whole_attribute(hid_t object, const char* name) {
  if (H5Aexists(object, name) <= 0) return {};
  const Handle attribute = open_sound_attribute(object, name);
  std::vector<std::int64_t> values(
      check(H5Sget_simple_extent_npoints(own(H5Aget_space(attribute)))));
  if (values.empty() || H5Aread(attribute, H5T_NATIVE_INT64, values.data()) < 0) return {};
  return values;
}

}  // namespace ndfn::io::hdf5
