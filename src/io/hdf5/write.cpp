#include "io/hdf5/write.hpp"

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/types.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view writing = "cannot write the HDF5 file";

// No timestamps, so that a command always writes the same bytes. netCDF needs the link order.
Handle group_properties(hid_t kind) {
  Handle properties = own(H5Pcreate(kind));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  return properties;
}

Handle create_file(const std::string& path) {
  constexpr hsize_t page = 4096;
  constexpr hsize_t aligned_from = 64 << 10;
  const Handle access = own(H5Pcreate(H5P_FILE_ACCESS));
  check(H5Pset_fapl_sec2(access));
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
  check(H5Pset_alignment(access, aligned_from, page));
  return own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, group_properties(H5P_FILE_CREATE), access),
             writing);
}

Handle create_dataset(hid_t file, const std::string& name, const RawArray& array) {
  const Handle links = own(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_char_encoding(links, H5T_CSET_UTF8));
  for (auto end = name.find('/', 1); end != std::string::npos; end = name.find('/', end + 1)) {
    const std::string parent = name.substr(0, end);
    if (check(H5Lexists(file, parent.c_str(), H5P_DEFAULT), writing) > 0) continue;
    const Handle group = own(
        H5Gcreate2(file, parent.c_str(), links, group_properties(H5P_GROUP_CREATE), H5P_DEFAULT),
        writing);
  }
  const Handle properties = own(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_alloc_time(properties, H5D_ALLOC_TIME_EARLY));
  check(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
  return own(H5Dcreate2(file, name.c_str(), native_type(array.dtype), make_space(array.shape),
                        links, properties, H5P_DEFAULT),
             writing);
}

}  // namespace

std::vector<std::int64_t> lay_out_file(const std::string& path,
                                       std::span<const NewDataset> datasets) {
  const Lock lock;
  Handle file = create_file(path);
  std::vector<std::int64_t> offsets;
  for (const auto& [name, array, attributes] : datasets) {
    Handle dataset = create_dataset(file, name, array);
    for (const Attribute& attribute : attributes) write_attribute(dataset, attribute);
    const haddr_t offset = array.bytes() > 0 ? H5Dget_offset(dataset) : 0;
    if (offset == HADDR_UNDEF) fail(writing);
    offsets.push_back(static_cast<std::int64_t>(offset));
    dataset.close(writing);
  }
  file.close(writing);
  return offsets;
}

}  // namespace ndfn::io::hdf5
