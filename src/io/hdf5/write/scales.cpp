#include "io/hdf5/write/scales.hpp"

#include <H5DSpublic.h>
#include <fmt/core.h>

#include <algorithm>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/links.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/write/dimension_numbers.hpp"
#include "io/hdf5/write/new_array.hpp"
#include "io/hdf5/write/spent.hpp"

namespace ndfn::io::hdf5 {
namespace {

void create_bare(const OverlaidFile& file, const std::string& path, std::int64_t length,
                 bool grows) {
  const Handle properties = dataset_properties();
  if (grows) check(H5Pset_chunk(properties, 1, sizes_of({1}).data()));
  mark_as_copy(
      own(H5Dcreate2(file.id(), path.c_str(), H5T_NATIVE_FLOAT, growing_space({length}, {grows}),
                     link_properties(), properties, H5P_DEFAULT),
          writing));
}

}  // namespace

void make_scale(const OverlaidFile& file, const std::string& path,
                std::optional<std::int64_t> bare_length, bool grows) {
  const std::optional<std::int64_t> number = next_dimension_number(file.id());
  if (bare_length) create_bare(file, path, *bare_length, grows);
  const Handle scale = own(H5Oopen(file.id(), path.c_str(), H5P_DEFAULT));
  const std::string name =
      bare_length
          ? fmt::format("This is a netCDF dimension but not a netCDF variable.{:10}", *bare_length)
          : base_name(scale);
  check(H5DSset_scale(scale, name.c_str()), writing);
  if (number) write_attribute(scale, {dimension_id, {*number}, true, DType::int32});
}

void rename_scale(hid_t file, const std::string& from, const std::string& to) {
  check(H5Lmove(file, from.c_str(), file, to.c_str(), link_properties(), H5P_DEFAULT), writing);
  const Handle scale = own(H5Oopen(file, to.c_str(), H5P_DEFAULT));
  if (text_of_attribute(scale, "NAME") == from.substr(from.rfind('/') + 1))
    check(H5DSset_scale(scale, base_name(scale).c_str()), writing);
}

void number_axes(hid_t scale, hid_t second) {
  write_attribute(scale, {dimension_ids,
                          {whole_attribute(scale, dimension_id).at(0),
                           whole_attribute(second, dimension_id).at(0)},
                          false,
                          DType::int32});
}

bool has_unlimited_scale(hid_t file) {
  const std::vector<Link> links = links_of(file);
  return std::any_of(links.begin(), links.end(), [&](const Link& link) {
    const Handle object(H5Oopen(file, link.name.c_str(), H5P_DEFAULT));
    return is_scale(object) && is_unlimited(object);
  });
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
