#include "io/hdf5/write/dimension_numbers.hpp"

#include <algorithm>
#include <map>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/links.hpp"
#include "io/hdf5/read/dimensions.hpp"

namespace ndfn::io::hdf5 {
namespace {

// netCDF takes a group's datasets and then its groups, each in the order of their creation if that
// is tracked, and otherwise by name.
std::vector<std::string> paths_in_netcdf_order(hid_t file) {
  using Steps = std::vector<std::int64_t>;
  std::map<std::string, Steps> ways{{"", {}}};
  std::map<std::pair<Steps, std::int64_t>, std::string> sorted;
  for (const auto& [path, hard] : links_of(file)) {
    H5L_info_t link{};
    if (!hard || H5Lget_info(file, path.c_str(), &link, H5P_DEFAULT) < 0) continue;
    const std::int64_t rank = link.corder_valid ? link.corder : std::ssize(ways);
    Steps way = ways.at(path.substr(0, path.rfind('/')));
    sorted.emplace(std::pair(way, rank), path);
    way.push_back(rank);
    ways.emplace(path, std::move(way));
  }
  std::vector<std::string> paths;
  paths.reserve(sorted.size());
  for (const auto& entry : sorted) paths.push_back(entry.second);
  return paths;
}

}  // namespace

std::optional<std::int64_t> next_dimension_number(hid_t file) {
  std::int64_t next = 0;
  bool has_numbers = false;
  bool has_lists = false;
  std::vector<std::pair<Handle, std::int64_t>> counted;
  for (const std::string& path : paths_in_netcdf_order(file)) {
    Handle object(H5Oopen(file, path.c_str(), H5P_DEFAULT));
    if (object < 0) continue;
    has_lists = has_lists || H5Aexists(object, dimension_ids) > 0;
    if (const auto number = whole_attribute(object, dimension_id); number.size() == 1) {
      has_numbers = true;
      next = std::max(next, number[0] + 1);
    } else if (is_scale(object)) {
      counted.emplace_back(std::move(object), next++);
    }
  }
  for (const auto& [scale, number] : counted) {
    if (has_lists) write_attribute(scale, {dimension_id, {number}, true, DType::int32});
  }
  return has_numbers || has_lists ? std::optional(next) : std::nullopt;
}

}  // namespace ndfn::io::hdf5
