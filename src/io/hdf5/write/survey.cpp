#include "io/hdf5/write/survey.hpp"

#include <map>
#include <set>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/open_file.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/read/model.hpp"
#include "io/hdf5/write/spent.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

// A soft link may lead on through an external one.
void require_own_group(hid_t file, const std::string& name) {
  const Handle access = own(H5Pcreate(H5P_LINK_ACCESS));
  const auto refuse = [](const char*, const char*, const char*, const char*, unsigned*, hid_t,
                         void*) noexcept { return herr_t{-1}; };
  check(H5Pset_elink_cb(access, refuse, nullptr));
  const Handle object(H5Oopen(file, name.c_str(), access));
  if (object < 0 || H5Iget_type(object) != H5I_GROUP)
    throw Error(name + " is not a group in this file");
}

void require_replaceable(hid_t file, const std::string& name) {
  const Handle object = own(H5Oopen(file, name.c_str(), H5P_DEFAULT));
  if (H5Iget_type(object) != H5I_DATASET)
    throw Error(name + " is not a dataset, and is never replaced");
  if (is_scale(object)) throw Error(name + " is a dimension, and is never replaced");
}

}  // namespace

Survey survey(const std::string& path, std::span<const std::string> names) {
  const Lock lock(path.c_str());
  const Handle file = open_file(path);
  hsize_t user_block = 0;
  hsize_t page_size = 0;
  const Handle properties = own(H5Fget_create_plist(file));
  check(H5Pget_userblock(properties, &user_block));
  check(H5Pget_file_space_page_size(properties, &page_size));
  hbool_t persists = false;
  check(H5Pget_file_space_strategy(properties, nullptr, &persists, nullptr));
  Survey found{.has_other = user_block > 0,
               .user_block = static_cast<std::int64_t>(user_block),
               .page_size = static_cast<std::int64_t>(page_size),
               .records_free_space = persists,
               .model = model_of_file(file)};

  // For each group on the way to a name, its links that are on the way too.
  std::map<std::string, std::set<std::string>> expected{{"/", {}}};
  for (const std::string& name : names) {
    std::string group = "/";
    for (std::size_t end = 0; end != std::string::npos;) {
      end = name.find('/', end + 1);
      const std::string step = name.substr(0, end);
      if (check(H5Lexists(file, step.c_str(), H5P_DEFAULT)) == 0) break;
      expected[group].insert(step);
      const bool hard = is_hard_link(file, step);
      found.has_other = found.has_other || !hard;
      if (end != std::string::npos) {
        require_own_group(file, step);
        expected[group = step];
      } else {
        found.has_name = true;
        if (hard) require_replaceable(file, step);
      }
    }
  }
  if (found.has_name) found.spent = spent_coordinates(file, names);
  for (const std::string& spent : found.spent)
    expected[spent.substr(0, std::max<std::size_t>(spent.rfind('/'), 1))].insert(spent);
  for (const auto& [name, links] : expected) {
    const Handle group = own(H5Gopen2(file, name.c_str(), H5P_DEFAULT));
    H5G_info_t info{};
    check(H5Gget_info(group, &info));
    found.has_other =
        found.has_other || info.nlinks > links.size() || !attribute_names(group).empty();
  }
  return found;
}

}  // namespace ndfn::io::hdf5
