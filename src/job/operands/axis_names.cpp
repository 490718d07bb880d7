#include "job/operands/axis_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

int count_of(const AxisNames& names, const std::string& name) {
  return static_cast<int>(std::count_if(names.begin(), names.end(),
                                        [&](const AxisName& axis) { return axis.name == name; }));
}

}  // namespace

bool is_named(const Operand& operand) {
  const std::vector<io::Dimension>& dimensions = operand.grid.dimensions;
  return !dimensions.empty() &&
         std::none_of(dimensions.begin(), dimensions.end(),
                      [](const auto& dimension) { return dimension.name.empty(); });
}

AxisNames axis_names(const Operand& operand) {
  if (operand.grid.dimensions.empty()) return AxisNames(operand.source->shape().size());
  AxisNames names;
  for (const io::Dimension& dimension : operand.grid.dimensions)
    names.push_back({dimension.name, count_of(names, dimension.name)});
  return names;
}

AxisNames without(AxisNames names, const AxisNames& removed) {
  std::erase_if(names, [&](const AxisName& name) {
    return std::count(removed.begin(), removed.end(), name) > 0;
  });
  return names;
}

Dims places_in(const AxisNames& all, const AxisNames& names) {
  Dims places;
  for (const AxisName& name : names) {
    const auto found = std::find(all.begin(), all.end(), name);
    places.push_back(found == all.end() || name.name.empty() ? AxisMap::no_axis
                                                             : found - all.begin());
  }
  return places;
}

std::optional<std::string> placing_index(const Dims& places, std::size_t rank,
                                         const std::vector<bool>& reversed) {
  if (!std::is_sorted(places.begin(), places.end()) || places[0] == AxisMap::no_axis)
    return std::nullopt;
  std::string index;
  for (std::size_t at = 0, axis = 0; at < rank; ++at) {
    const bool is_own = axis < places.size() && places[axis] == static_cast<std::int64_t>(at);
    const bool turns = is_own && axis < reversed.size() && reversed[axis];
    index.append(at == 0 ? "[" : ",").append(turns ? "::-1" : is_own ? ":" : "None");
    axis += is_own ? 1 : 0;
  }
  return index + (places.size() == rank ? "][None][0]" : "]");
}

void require_clear_repeats(const Operand& earlier, const Operand& later, const AxisNames& common) {
  const AxisNames theirs = axis_names(earlier);
  const AxisNames own = axis_names(later);
  for (const AxisName& axis : own) {
    const int there = count_of(theirs, axis.name);
    const int here = count_of(own, axis.name);
    if (there == 0 || there == here) continue;
    const auto index =
        here < there ? placing_index(places_in(common, own), common.size()) : std::nullopt;
    throw Error(
        fmt::format("{} has the dimension '{}' on several axes, so {} could lie along any of them; "
                    "place that by "
                    "an index with None{}",
                    (here < there ? earlier : later).label(), axis.name,
                    (here < there ? later : earlier).label(),
                    index ? ", such as " + *index + " for the first" : ""));
  }
}

}  // namespace ndfn::job
