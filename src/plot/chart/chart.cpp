#include "plot/chart/chart.hpp"

#include <fmt/core.h>

#include "io/listing.hpp"
#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"

namespace ndfn::plot {
namespace {

// The operand with all but these two axes taken at 0, quoted for a shell.
std::string slice_hint(const job::Operand& operand, std::size_t rows, std::size_t columns) {
  std::string hint = operand.text;
  for (std::size_t axis = 0; axis < operand.source->shape().size(); ++axis)
    hint.append(axis == 0 ? "[" : ",").append(axis == rows || axis == columns ? ":" : "0");
  return io::shell_quoted(hint + "]");
}

std::vector<std::size_t> axes_to_draw(const job::Operand& operand) {
  const Dims& shape = operand.source->shape();
  if (shape.empty()) throw Error("it is a single number, and a plot needs an array");
  if (element_count(shape) == 0)
    throw Error(fmt::format("it has the shape {}, so there is nothing to plot", to_string(shape)));
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1) axes.push_back(axis);
  }
  if (axes.size() > 2) {
    throw Error(
        fmt::format("it has the shape {}, and a plot has one or two axes; slice it, as in {}",
                    to_string(shape), slice_hint(operand, axes.end()[-2], axes.back())));
  }
  if (axes.empty()) axes.push_back(shape.size() - 1);
  return axes;
}

Scale value_scale(const Tally& tally, const Request& request, bool whole, Real padding) {
  if (const auto range = request.range)
    return Scale::spanning((*range)[0], (*range)[1], request.log, false);
  if (!tally.has_values()) return request.log ? Scale{1, 10, true} : Scale{};
  return Scale::spanning(tally.low, tally.high, request.log, whole).padded(padding);
}

std::vector<Key> keys_for(const Tally& tally, const Request& request, bool is_map) {
  constexpr std::array names{"NaN or missing", "≤ 0, off the log scale", "−inf", "+inf"};
  std::vector<Key> keys;
  for (const Apart kind : {missing, not_positive, minus_infinity, plus_infinity}) {
    if (tally.apart[kind] > 0)
      keys.push_back({shade_of(kind), fmt::format("{} ({})", names[kind], tally.apart[kind])});
  }
  if (is_map && request.range) {
    const auto [low, high] = *request.range;
    if (tally.low < low) keys.push_back({0, fmt::format("also below {}", low)});
    if (tally.high > high) keys.push_back({levels - 1, fmt::format("also above {}", high)});
  }
  return keys;
}

}  // namespace

Size Chart::frame_within(Size room) const {
  constexpr Real most_oblong = 4;
  if (!map || !across.is_measured_like(map->rows)) return room;
  const Real ratio = across.span() / map->rows.span();
  if (ratio > most_oblong || ratio < 1 / most_oblong) return room;
  const auto within = [](Real length, int most) {
    return std::clamp(static_cast<int>(std::lround(length)), 1, most);
  };
  return {within(room.height * ratio, room.width), within(room.width / ratio, room.height)};
}

Chart chart_of(const job::Inspection& inspection, job::Operand operand, const Request& request,
               int columns) {
  const auto axes = with_context(operand.label(), [&] { return axes_to_draw(operand); });
  const bool is_map = axes.size() == 2;
  const bool whole = operand.is_whole();
  const auto axis = [&](std::size_t number, Axis::Role role) {
    return Axis(operand, number, role, inspection.log);
  };
  Chart chart{shortened(printable(request.title), HUGE_VAL, columns_of), printable(operand.units),
              axis(axes.back(), is_map ? Axis::Role::columns : Axis::Role::along_line)};
  if (request.log) chart.quantity += chart.quantity.empty() ? "log scale" : ", log scale";

  Tally tally;
  if (is_map) {
    operand.source = with_context(operand.label(), [&] { return job::seekable(operand.source); });
    tally = tally_all(inspection, operand, request.log);
    chart.values = value_scale(tally, request, whole, 0);
    chart.map = HeatMap{inspection, operand, axis(axes[0], Axis::Role::rows), request.log,
                        request.are_angles};
  } else {
    const Bins bins = chart.across.bins(columns);
    const auto reduced = reduce_to_columns(inspection, operand, axes[0], bins, request.log);
    for (const Column& column : reduced) tally.add(column.tally);
    chart.values = value_scale(tally, request, whole, 0.04);
    chart.line = line_through(reduced, bins, chart.values);
  }
  chart.keys = keys_for(tally, request, is_map);
  return chart;
}

}  // namespace ndfn::plot
