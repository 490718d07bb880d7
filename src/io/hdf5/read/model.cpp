#include "io/hdf5/read/model.hpp"

#include <algorithm>

#include "io/hdf5/read/dimensions.hpp"

namespace ndfn::io::hdf5 {
namespace {

// netCDF creates dimensions early, so the search goes by the order of creation where a group has
// one. It is bounded, so that adding to a file of many datasets stays quick.
constexpr std::size_t most_links_searched = 64;

// It looks at headers alone, and opens only the scale that it finds. Damage just ends the search.
std::vector<Handle> first_numbered_scale(hid_t file) {
  struct Search {
    std::size_t left = most_links_searched;
    hid_t found = H5I_INVALID_HID;
  } search;
  const auto visit = [](hid_t root, const char* path, const H5L_info_t* link,
                        void* state) noexcept {
    auto& [left, found] = *static_cast<Search*>(state);
    if (link->type == H5L_TYPE_HARD && H5Aexists_by_name(root, path, dimension_id, H5P_DEFAULT) > 0)
      found = H5Oopen(root, path, H5P_DEFAULT);
    return herr_t{found >= 0 || --left == 0 ? 1 : 0};
  };
  H5Lvisit(file, H5_INDEX_CRT_ORDER, H5_ITER_NATIVE, visit, &search);
  std::vector<Handle> scales;
  scales.emplace_back(search.found);
  return scales;
}

}  // namespace

Model model_of(hid_t object, std::span<const Handle> scales) {
  const Handle root = own(H5Gopen2(object, "/", H5P_DEFAULT));
  if (H5Aexists(root, "_nc3_strict") > 0) return Model::classic;
  const auto is_numbered = [](hid_t scale) { return H5Aexists(scale, dimension_id) > 0; };
  const bool is_netcdf = H5Aexists(root, "_NCProperties") > 0 ||
                         std::any_of(scales.begin(), scales.end(), is_numbered);
  return is_netcdf ? Model::netcdf : Model::plain;
}

Model model_of_file(hid_t file) {
  const Model marked = model_of(file, {});
  return marked != Model::plain ? marked : model_of(file, first_numbered_scale(file));
}

}  // namespace ndfn::io::hdf5
