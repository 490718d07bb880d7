// Sampled cells vote, since models leave zeros or fill values in the coordinates of land.
#include "plot/reduce/orientation.hpp"

#include "io/cf/meaning.hpp"

namespace ndfn::plot {
namespace {

// Its change from each sampled cell to the next row, and to the next column.
using Slopes = std::vector<std::array<Real, 2>>;

Slopes slopes_of(const io::Grid& grid, std::string_view quantity, std::size_t rows,
                 std::size_t columns) {
  constexpr std::int64_t most_samples = 16;
  const auto found = std::ranges::find_if(grid.variables, [&](const io::Variable& variable) {
    return variable.values && !variable.labels && variable.lies_along(rows) &&
           variable.lies_along(columns) && io::quantity_of(variable.attributes) == quantity;
  });
  if (found == grid.variables.end()) return {};
  const Dims& shape = found->values->shape();
  Box box = Box::whole(shape);
  std::array<std::size_t, 2> own{};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto along = static_cast<std::size_t>(found->axes[axis].along);
    box.count[axis] =
        along == rows || along == columns ? std::min(shape[axis] - 1, most_samples) : 1;
    box.step[axis] = std::max<std::int64_t>((shape[axis] - 1) / box.count[axis], 1);
    if (along == rows || along == columns) own[along == rows ? 0 : 1] = axis;
  }
  const io::Meaning meaning(*found);
  const std::vector<Real> here = meaning.values_in(box);
  Slopes slopes(here.size());
  for (std::size_t way = 0; way < 2; ++way) {
    Box next = box;
    next.start[own[way]] = 1;
    const std::vector<Real> there = meaning.values_in(next);
    for (std::size_t i = 0; i < here.size(); ++i)
      slopes[i][way] = std::remainder(there[i] - here[i], 360.0L);
  }
  return slopes;
}

// 1 or -1 if three quarters of the numbers that have a sign have that one, and otherwise 0.
template <class NumberOf>
int verdict(std::size_t count, NumberOf number_of) {
  int positive = 0;
  int negative = 0;
  for (std::size_t i = 0; i < count; ++i) {
    positive += number_of(i) > 0 ? 1 : 0;
    negative += number_of(i) < 0 ? 1 : 0;
  }
  return positive > 3 * negative ? 1 : negative > 3 * positive ? -1 : 0;
}

int trend(const Slopes& slopes, std::size_t way) {
  return verdict(slopes.size(), [&](std::size_t i) { return slopes[i][way]; });
}

}  // namespace

bool is_stored_sideways(const io::Grid& grid, std::size_t first, std::size_t second) {
  if (grid.dimensions.empty()) return false;
  const std::string_view across = io::quantity_of(grid.dimensions[second].attributes);
  if (io::quantity_of(grid.dimensions[first].attributes) == "longitude")
    return across == "latitude";
  if (io::text_attribute(grid.dimensions[second].attributes, "units")) return false;
  const Slopes north = slopes_of(grid, "latitude", first, second);
  const auto lead = [&](std::size_t i) { return std::fabs(north[i][1]) - std::fabs(north[i][0]); };
  return trend(north, 1) != 0 && verdict(north.size(), lead) > 0;
}

void orient(const io::Grid& grid, Axis& rows, Axis& columns) {
  const Slopes north = slopes_of(grid, "latitude", rows.number(), columns.number());
  const Slopes east = slopes_of(grid, "longitude", rows.number(), columns.number());
  if (north.empty() || north.size() != east.size()) return;
  // It is positive if rows that go up and columns that go right make no mirror image.
  const int handedness = verdict(north.size(), [&](std::size_t i) {
    return north[i][0] * east[i][1] - north[i][1] * east[i][0];
  });
  const int northwards = trend(north, 0);
  if (handedness == 0 && northwards == 0) return;
  rows.set_direction(northwards != 0 ? northwards > 0 : (handedness > 0) == columns.is_forwards());
  if (handedness != 0) columns.set_direction((handedness > 0) == rows.is_forwards());
}

}  // namespace ndfn::plot
