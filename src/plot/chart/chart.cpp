#include "plot/chart/chart.hpp"

#include <fmt/core.h>

#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"
#include "plot/chart/series.hpp"
#include "plot/reduce/dots.hpp"
#include "plot/reduce/orientation.hpp"

namespace ndfn::plot {
namespace {

Scale value_scale(Tally tally, const Request& request, bool whole, Real padding) {
  if (const auto range = request.range)
    return Scale::spanning((*range)[0], (*range)[1], request.log, false);
  if (const auto centre = request.centre) {
    const auto mirrored = [&](Real value) {
      return request.log ? *centre / value * *centre : *centre + (*centre - value);
    };
    if (!tally.has_values()) tally.low = tally.high = *centre;
    tally.add({mirrored(tally.high), mirrored(tally.low)});
  }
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
    if (tally.low < low) keys.push_back({Shade{0}, fmt::format("also below {}", low)});
    if (tally.high > high) keys.push_back({Shade{levels - 1}, fmt::format("also above {}", high)});
  }
  return keys;
}

Chart chart_along(Axis across, const std::string& units, const Request& request) {
  Chart chart{shortened(printable(request.title), HUGE_VAL, columns_of), printable(units),
              std::move(across)};
  if (request.log) chart.quantity += chart.quantity.empty() ? "log scale" : ", log scale";
  if (request.x_label) chart.across.set_label(*request.x_label);
  return chart;
}

void remark_on_unplaced(Chart& chart, std::int64_t count, const Request& request) {
  if (count > 0) {
    chart.keys.push_back(
        {{},
         fmt::format("x is {}, so not drawn ({})",
                     request.log_x ? "≤ 0 or missing" : "missing or infinite", count)});
  }
}

// Returns how many elements that leaves out.
std::int64_t keep_shown(job::Operand& operand, const Axis& axis) {
  const Dims shape = operand.source->shape();
  if (axis.length() < shape[axis.number()])
    operand = part_along(operand, axis.number(), axis.shown());
  return element_count(shape) - element_count(operand.source->shape());
}

Chart map_chart(const job::Inspection& inspection, job::Operand operand, const Request& request) {
  std::vector<std::size_t> axes = axes_to_draw(operand);
  const io::Grid grid = operand.grid;
  if (request.x) {
    operand = placed_at(operand, axes[1], as_vector(*request.x));
  } else if (with_context(operand.label(),
                          [&] { return is_stored_sideways(grid, axes[0], axes[1]); })) {
    std::swap(axes[0], axes[1]);
  }
  Chart chart =
      chart_along(Axis(operand, axes[1], Axis::Role::columns, request.log_x, inspection.log),
                  operand.units, request);
  Axis rows(operand, axes[0], Axis::Role::rows, false, inspection.log);
  if (request.y_label) rows.set_label(*request.y_label);
  with_context(operand.label(), [&] {
    if (!request.x) orient(grid, rows, chart.across);
    operand.source = job::seekable(operand.source);
  });
  const std::int64_t unplaced = keep_shown(operand, chart.across);
  const Tally tally = tally_all(inspection, operand, request.log);
  chart.values = value_scale(tally, request, operand.is_whole(), 0);
  if (request.centre)
    chart.colours = ColourMap(static_cast<double>(chart.values.position(*request.centre)));
  chart.map = HeatMap{inspection, operand, rows, request.log, request.are_angles};
  chart.keys = keys_for(tally, request, true);
  remark_on_unplaced(chart, unplaced, request);
  return chart;
}

// More lines than there are colours for take theirs from the colour map, in order, and the key has
// some of them.
void tell_apart(Chart& chart, std::span<const Series> series) {
  constexpr Shade lone_shade = 84;
  constexpr std::size_t lightest_shade = 224;
  constexpr std::string_view signs = "*+#@%&=$";
  static_assert(signs.size() == line_shades);
  const std::size_t count = series.size();
  chart.lines[0].shade = lone_shade;
  for (std::size_t i = 0; count > 1 && i < count; ++i) {
    chart.lines[i].shade =
        count <= line_shades ? first_line_shade + i : i * lightest_shade / (count - 1);
  }
  const std::size_t keys = std::min(count, line_shades);
  for (std::size_t k = 0; count > 1 && k < keys; ++k) {
    const std::size_t i = k * (count - 1) / (keys - 1);
    chart.lines[i].sign = signs[k];
    chart.keys.push_back({chart.lines[i].shade, printable(series[i].name), chart.lines[i].sign});
  }
}

Chart line_chart(const job::Inspection& inspection, std::vector<Series> series,
                 const Request& request, int columns) {
  const std::optional<job::Operand> x =
      request.x ? std::optional(as_vector(*request.x)) : std::nullopt;
  std::vector<Axis> axes;
  std::string units = series[0].operand.units;
  bool whole = true;
  for (auto& [operand, name] : series) {
    if (x) operand = placed_at(operand, 0, *x);
    // Rows of one matrix have one axis, about which one warning is enough.
    const bool repeats =
        !axes.empty() && (x || operand.text == series[axes.size() - 1].operand.text);
    axes.push_back(repeats ? axes.back()
                           : Axis(operand, 0, x ? Axis::Role::line_or_dots : Axis::Role::along_line,
                                  request.log_x, inspection.log));
    if (operand.units != units) units.clear();
    whole = whole && operand.is_whole();
  }
  Axis::unite(axes);
  Chart chart = chart_along(axes[0], units, request);
  if (request.y_label) chart.quantity = printable(*request.y_label);

  Tally tally;
  std::int64_t unplaced = 0;
  std::vector<std::pair<Bins, std::vector<Column>>> reduced;
  for (std::size_t i = 0; i < series.size(); ++i) {
    job::Operand& operand = series[i].operand;
    if (!chart.across.is_ordered()) {
      operand.source = with_context(operand.label(), [&] { return job::seekable(operand.source); });
      tally.add(tally_all(inspection, operand, request.log));
      continue;
    }
    unplaced += keep_shown(operand, axes[i]);
    const Bins bins = axes[i].bins(columns);
    reduced.emplace_back(bins, reduce_to_columns(inspection, operand, 0, bins, request.log));
    for (const Column& column : reduced.back().second) tally.add(column.tally);
  }
  chart.values = value_scale(tally, request, whole, 0.04);
  for (const auto& [bins, values] : reduced)
    chart.lines.push_back(line_through(values, bins, chart.values));
  for (std::size_t i = 0; reduced.empty() && i < series.size(); ++i) {
    chart.lines.push_back(dots_of(inspection, std::array{x.value(), series[i].operand},
                                  chart.across.scale(), chart.values, columns, unplaced));
  }
  tell_apart(chart, series);
  std::ranges::move(keys_for(tally, request, false), std::back_inserter(chart.keys));
  remark_on_unplaced(chart, unplaced, request);
  return chart;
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

Chart chart_of(const job::Inspection& inspection, std::span<const job::Operand> operands,
               const Request& request, int columns) {
  if (operands.size() == 1 && !request.by_rows && axes_to_draw(operands[0]).size() == 2)
    return map_chart(inspection, operands[0], request);
  return line_chart(inspection, series_of(operands, request.by_rows), request, columns);
}

}  // namespace ndfn::plot
