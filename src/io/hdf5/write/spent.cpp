#include "io/hdf5/write/spent.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/links.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/read/variable.hpp"
#include "io/hdf5/write/scales.hpp"

namespace ndfn::io::hdf5 {
namespace {

using Paths = std::set<std::string>;

bool is_result(hid_t dataset) {
  return H5Aexists(dataset, "ndfn_version") > 0;
}

// It is an object's comment, which netCDF's readers do not show.
constexpr std::string_view copy_mark = "ndfn coordinates";

bool tracks_attribute_order(hid_t properties) {
  unsigned flags = 0;
  check(H5Pget_attr_creation_order(properties, &flags));
  return flags != 0;
}

// ndfn 0.1 left no mark, so its files are known by their form: h5py's have another by default, and
// netCDF's have global attributes.
bool has_our_form(hid_t dataset) {
  const Handle root = own(H5Gopen2(dataset, "/", H5P_DEFAULT));
  H5F_info2_t info{};
  check(H5Fget_info2(dataset, &info));
  return info.super.version == 2 && attribute_names(root).empty() && is_scale(dataset) &&
         !text_of_attribute(dataset, "NAME").empty() &&
         tracks_attribute_order(own(H5Gget_create_plist(root))) &&
         tracks_attribute_order(own(H5Dget_create_plist(dataset)));
}

// A dimension that netCDF has numbered stays, since some readers need those numbers to be
// consecutive.
bool is_removable_copy(hid_t dataset) {
  return dataset >= 0 && !is_result(dataset) && H5Aexists(dataset, dimension_id) == 0 &&
         (is_copy(dataset) || has_our_form(dataset));
}

void add_describers(hid_t dataset, Paths& paths) {
  for (const Handle& describer : describers_of(dataset)) {
    if (paths.insert(path_name(describer)).second) add_describers(describer, paths);
  }
}

// "/time" for "/time_2", but not for "/time_2020".
std::string without_number(const std::string& path) {
  const std::size_t mark = path.find_last_not_of("0123456789");
  return path[mark] == '_' && mark + 1 < path.size() && mark + 3 >= path.size()
             ? path.substr(0, mark)
             : path;
}

}  // namespace

void mark_as_copy(hid_t dataset) {
  check(H5Oset_comment(dataset, copy_mark.data()), writing);
}

bool is_copy(hid_t dataset) {
  std::array<char, copy_mark.size() + 2> comment{};
  check(H5Oget_comment(dataset, comment.data(), comment.size()));
  return comment.data() == copy_mark;
}

std::vector<std::string> spent_coordinates(hid_t file, std::span<const std::string> replaced) {
  const auto open = [&](const std::string& path) {
    return Handle(H5Dopen2(file, path.c_str(), H5P_DEFAULT));
  };
  Paths spent;
  for (const std::string& path : replaced) {
    const Handle dataset = open(path);
    if (dataset >= 0 && is_result(dataset)) add_describers(dataset, spent);
  }
  const auto stays = [&](const std::string& path) {
    return !is_removable_copy(open(path)) || std::count(replaced.begin(), replaced.end(), path) > 0;
  };
  if (std::all_of(spent.begin(), spent.end(), stays)) return {};

  // A dimension of an earlier run may be left beside the one that was numbered to avoid it.
  const std::vector<Link> links = links_of(file);
  Paths stems;
  for (const std::string& path : spent) stems.insert(without_number(path));
  for (const auto& [path, hard] : links) {
    if (hard && stems.contains(without_number(path)) && is_scale(open(path))) spent.insert(path);
  }
  std::erase_if(spent, stays);

  Paths used;
  for (const auto& [path, hard] : links) {
    if (!hard) return {};  // It may lead to any of them.
    if (spent.contains(path) || std::count(replaced.begin(), replaced.end(), path) > 0) continue;
    const Handle dataset = open(path);
    if (dataset < 0) continue;
    if (H5Aexists(dataset, dimension_ids) > 0) return {};  // It counts on all the dimensions.
    add_describers(dataset, used);
  }
  std::vector<std::string> unused;
  std::set_difference(spent.begin(), spent.end(), used.begin(), used.end(),
                      std::back_inserter(unused));
  return unused;
}

std::vector<Handle> unlink_all(const OverlaidFile& file, std::span<const std::string> paths) {
  std::vector<Handle> held;
  for (const std::string& path : paths)
    detach_scales(held.emplace_back(own(H5Oopen(file.id(), path.c_str(), H5P_DEFAULT))));
  for (const std::string& path : paths)
    check(H5Ldelete(file.id(), path.c_str(), H5P_DEFAULT), writing);
  return held;
}

}  // namespace ndfn::io::hdf5
