#include "io/hdf5/write/new_dataset.hpp"

#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/write/new_array.hpp"
#include "io/hdf5/write/scales.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Returns the path of the last, with a slash at its end.
std::string create_groups(hid_t file, const std::string& name) {
  for (auto end = name.find('/', 1); end != std::string::npos; end = name.find('/', end + 1)) {
    const std::string parent = name.substr(0, end);
    if (check(H5Lexists(file, parent.c_str(), H5P_DEFAULT), writing) > 0) continue;
    own(H5Gcreate2(file, parent.c_str(), link_properties(), group_properties(H5P_GROUP_CREATE),
                   H5P_DEFAULT),
        writing);
  }
  return name.substr(0, name.rfind('/') + 1);
}

void remove_link(hid_t file, const std::string& name) {
  if (is_hard_link(file, name)) {
    const Handle old = own(H5Oopen(file, name.c_str(), H5P_DEFAULT));
    if (basic_info(old).rc == 1) detach_scales(old);
  }
  check(H5Ldelete(file, name.c_str(), H5P_DEFAULT), writing);
}

}  // namespace

NewDataset::NewDataset(const OverlaidFile& file, const Result& result, GridWriter& grids)
    : file_(file), result_(result), dataset_(H5I_INVALID_HID) {
  GridWriter::Stored grid =
      grids.store(create_groups(file.id(), result.destination.name.value()), result);
  scales_ = std::move(grid.scales);
  for (const Attribute& link : grid.links) {
    if (find_attribute(result.attributes, link.name) == nullptr) result_.attributes.push_back(link);
  }
  std::vector<bool> grows;
  grows.reserve(scales_.size());
  for (const Handle& scale : scales_) grows.push_back(is_unlimited(scale));
  dataset_ = create_array(file, result_, grows);
}

std::unique_ptr<Sink> NewDataset::sink() {
  return array_sink(file_, dataset_, result_);
}

void NewDataset::free_name() {
  const std::string& name = result_.destination.name.value();
  if (check(H5Lexists(file_.id(), name.c_str(), H5P_DEFAULT)) > 0) remove_link(file_.id(), name);
}

void NewDataset::link() {
  const std::string& name = result_.destination.name.value();
  if (check(H5Lexists(file_.id(), name.c_str(), H5P_DEFAULT)) > 0)
    throw Error("two outputs would go to the same place, through a link");
  check(H5Olink(dataset_, file_.id(), name.c_str(), link_properties(), H5P_DEFAULT), writing);
  attach_scales(dataset_, scales_);
  dataset_.close(writing);
  scales_.clear();
}

}  // namespace ndfn::io::hdf5
