#include "io/dimension.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/packing.hpp"
#include "tensor/convert.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {
namespace {

constexpr std::int64_t coordinates_at_a_time = 1 << 16;

// 64-bit integers, such as times in nanoseconds, need more than a double.
std::vector<long double> exact_values(const SourcePtr& source, std::int64_t first) {
  const SourcePtr part =
      load_source(*sliced_source(source, {Slice{first, first + coordinates_at_a_time}}));
  Buffer unused;
  const std::byte* data = part->read(Box::whole(part->shape()), unused).data;
  const auto count = static_cast<std::size_t>(part->shape()[0]);
  const auto all_as = [&]<class T>(const T* values) {
    return std::vector<long double>(values, values + count);
  };
  if (part->dtype() == DType::int64) return all_as(reinterpret_cast<const std::int64_t*>(data));
  if (part->dtype() == DType::uint64) return all_as(reinterpret_cast<const std::uint64_t*>(data));
  std::vector<double> values(count);
  widen(part->dtype(), data, count, values.data());
  return all_as(values.data());
}

SourcePtr meaning_of(const Dimension& dimension) {
  const Packing packing = packing_of(dimension.attributes, dimension.coordinates->dtype(), false);
  return packing.is_scaled() ? unpacked_source(dimension.coordinates, packing)
                             : dimension.coordinates;
}

// Equal numbers from different epochs are different times.
std::string epoch_of(const Dimension& dimension) {
  const std::string units = text_attribute(dimension.attributes, "units").value_or("");
  return units.find(" since ") != std::string::npos ? units : "";
}

}  // namespace

std::vector<Dimension> sliced(const std::vector<Dimension>& dimensions, const AxisMap& map) {
  std::vector<Dimension> kept;
  for (std::size_t axis = 0; axis < map.shape.size(); ++axis) {
    const std::int64_t from = map.axes[axis];
    if (dimensions.empty() || from == AxisMap::no_axis) return {};
    Dimension& dimension = kept.emplace_back(dimensions[from]);
    if (!dimension.coordinates) continue;
    dimension.coordinates = mapped_source(
        dimension.coordinates, {{map.origin[from]}, {map.shape[axis]}, {0}, {map.steps[axis]}});
  }
  return kept;
}

bool same_coordinates(const Dimension& a, const Dimension& b) {
  if (!a.coordinates || !b.coordinates) return !a.coordinates && !b.coordinates;
  if (a.labels || b.labels) return a.labels && b.labels && labels_of(a) == labels_of(b);
  if (!epoch_of(a).empty() && !epoch_of(b).empty() && epoch_of(a) != epoch_of(b)) return false;
  const SourcePtr ours = meaning_of(a);
  const SourcePtr theirs = meaning_of(b);
  const auto same = [](long double x, long double y) {
    return x == y || (std::isnan(x) && std::isnan(y));
  };
  for (std::int64_t first = 0; first < ours->shape()[0]; first += coordinates_at_a_time) {
    const std::vector<long double> values = exact_values(ours, first);
    if (!std::equal(values.begin(), values.end(), exact_values(theirs, first).begin(), same))
      return false;
  }
  return true;
}

std::vector<std::string> labels_of(const Dimension& dimension) {
  std::vector<std::string> labels;
  for (std::int64_t first = 0; first < dimension.coordinates->shape()[0];
       first += coordinates_at_a_time) {
    for (const long double position : exact_values(dimension.coordinates, first)) {
      labels.push_back(dimension.labels->at(static_cast<std::size_t>(position)));
    }
  }
  return labels;
}

}  // namespace ndfn::io
