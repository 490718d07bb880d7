#include "job/overview.hpp"

#include <algorithm>
#include <map>

#include "io/cf/links.hpp"
#include "io/format.hpp"
#include "io/input.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// Through an array that has the dimension, since coordinates of text cannot be opened themselves.
// What cannot be read is for a run that needs it to report.
std::optional<io::Ends> ends_along(const std::string& path, const io::ArrayInfo& array,
                                   std::size_t axis) try {
  const io::Grid grid = io::open_array(path, array.name, {.raw = true}).grid;
  if (axis >= grid.dimensions.size() || !grid.dimensions[axis].values || array.shape[axis] == 0)
    return std::nullopt;
  return io::ends_of(grid.dimensions[axis]);
} catch (const Error&) {
  return std::nullopt;
}

// netCDF-4 stores a dimension without coordinates as a dataset, and renames a variable that has its
// name.
std::vector<io::ArrayInfo> as_variables(std::vector<io::ArrayInfo> arrays,
                                        const io::Format& format) {
  constexpr std::string_view renamed = "_nc4_non_coord_";
  std::erase_if(arrays, [](const io::ArrayInfo& array) { return array.is_only_dimension; });
  for (io::ArrayInfo& array : arrays) {
    std::string& name = array.name.value();
    if (const std::size_t leaf = name.rfind('/') + 1; name.substr(leaf).starts_with(renamed))
      name.erase(leaf, renamed.size());
    std::erase_if(array.attributes, [&](const io::Attribute& one) {
      return format.reserves_attribute != nullptr && format.reserves_attribute(one.name);
    });
  }
  return arrays;
}

}  // namespace

std::optional<Overview> overview_of(const std::string& path,
                                    const std::vector<io::ArrayInfo>& arrays) {
  std::optional<std::vector<io::Attribute>> attributes = io::global_attributes(path);
  if (!attributes) return std::nullopt;
  Overview overview{{},
                    std::move(*attributes),
                    as_variables(arrays, *io::identify(io::InputFile::at(path)).format)};
  std::map<std::string, std::size_t> places;
  std::vector<bool> is_read;
  for (const io::ArrayInfo& array : overview.variables) {
    for (std::size_t axis = 0; axis < std::min(array.dimensions.size(), array.shape.size());
         ++axis) {
      if (array.dimensions[axis].empty()) continue;
      const std::string name =
          (io::group_of(array.name.value()) + array.dimensions[axis]).substr(1);
      const auto [place, is_new] = places.try_emplace(name, places.size());
      if (is_new) overview.dimensions.push_back({name, 0});
      is_read.resize(places.size());
      Overview::Dimension& dimension = overview.dimensions[place->second];
      if (array.shape[axis] > dimension.length) is_read[place->second] = false;
      dimension.length = std::max(dimension.length, array.shape[axis]);
      if (array.unreadable || is_read[place->second]) continue;
      is_read[place->second] = true;
      dimension.ends = ends_along(path, array, axis);
    }
  }
  return overview;
}

}  // namespace ndfn::job
