#include "job/operands/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/options.hpp"
#include "base/suggestions.hpp"
#include "formula/syntax/number.hpp"
#include "io/cf/meaning.hpp"
#include "io/cf/units.hpp"
#include "io/listing.hpp"
#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

using io::Exact;

// The positions that match.
struct Matches {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::int64_t count = 0;
  bool is_date = false;

  void add(std::int64_t position) {
    first = count == 0 ? position : std::min(first, position);
    last = count++ == 0 ? position : std::max(last, position);
  }
  [[nodiscard]] bool are_consecutive() const { return count == last - first + 1; }
};

// What one written value covers: a number, or a period without its end.
struct Covered {
  Exact low;
  Exact high;
  bool is_date = false;
};

Covered covered_by(const std::string& text, const io::Variable& coordinates) {
  const std::optional<io::TimeAxis> times = io::time_axis_of(coordinates.attributes);
  const std::optional<io::Period> period = io::parse_period(text);
  if (times && period) {
    if (!times->has(period->start))
      throw Error(fmt::format("the {} calendar has no day {}", times->calendar(), text));
    return {times->value_at(period->start), times->value_at(period->end), true};
  }
  Exact value = NAN;
  if (formula::is_number(text)) {
    std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(),
                    value);
  }
  if (std::isnan(value)) {
    throw Error(fmt::format(
        "'{}' is not a {}", text,
        times    ? "date such as 2020-01-31"
        : period ? "number, and the coordinates have no units from which to tell their dates"
        : text.find(':') != std::string::npos ? "number; a range is written FROM..TO"
                                              : "number"));
  }
  return {value, value};
}

// Coordinates have often been rounded to float32, or added up step by step. So they match within
// float32's precision, if that is a small part of the distance to a neighbour. Times in float64 are
// far more exact, and one may lie a second before a period's end.
class Tolerance {
 public:
  Tolerance(const io::Meaning& meaning, bool is_for_dates) {
    if (meaning.is_whole()) return;
    Exact previous = NAN;
    Exact step = INFINITY;
    meaning.for_each([&](std::int64_t /*position*/, Exact value) {
      if (const Exact apart = std::fabs(value - std::exchange(previous, value)); apart > 0)
        step = std::min(step, apart);
    });
    share_ = is_for_dates && !meaning.is_rounded() ? 0x1p-44L : 0x1p-24L;
    most_ = step / (meaning.is_rounded() ? 4 : 1024);
    if (std::isfinite(step))
      least_ = step * (meaning.is_rounded() && !is_for_dates ? 0x1p-14L : share_);
  }

  [[nodiscard]] Exact at(Exact value) const {
    return std::isinf(value) ? 0 : std::clamp(std::fabs(value) * share_, least_, most_);
  }

 private:
  Exact share_ = 0;
  Exact least_ = 0;
  Exact most_ = 0;
};

std::string nearest_to(Exact wanted, const io::Meaning& meaning) {
  Exact nearest = INFINITY;
  meaning.for_each([&](std::int64_t /*position*/, Exact value) {
    if (std::fabs(value - wanted) < std::fabs(nearest - wanted)) nearest = value;
  });
  return std::isfinite(nearest) ? ", and the nearest is " + meaning.text_of(nearest) : "";
}

// A longitude also matches a whole turn away, unless it only repeats a meridian that matches.
Matches matching_numbers(const io::Variable& coordinates, const Selector& selector) {
  const auto end_of = [&](const std::string& text, Exact open) {
    return text.empty() ? Covered{open, open} : covered_by(text, coordinates);
  };
  Covered from = end_of(selector.from, -INFINITY);
  Covered to = end_of(selector.to.value_or(selector.from), INFINITY);
  const bool wraps =
      io::quantity_of(coordinates.attributes) == "longitude" && std::isfinite(to.high - from.low);
  if (wraps && to.high < from.low)
    throw Error("a range of longitudes runs from west to east, and so cannot end below its start");
  if (to.high <= from.low) std::swap(from, to);
  const io::Meaning meaning(coordinates);
  const Tolerance tolerance(meaning, from.is_date || to.is_date);
  const Exact low = from.low - tolerance.at(from.low);
  const Exact high = to.high + (to.is_date ? -1 : 1) * tolerance.at(to.high);
  const auto holds = [&](Exact value) {
    return value >= low && (to.is_date ? value < high : value <= high);
  };
  std::array<Exact, 2> matched{INFINITY, -INFINITY};
  Matches matches{.is_date = from.is_date};
  const auto take = [&](std::int64_t position, Exact value) {
    if (!holds(value)) return;
    matches.add(position);
    matched = {std::min(matched[0], value), std::max(matched[1], value)};
  };
  meaning.for_each(take);
  const std::int64_t unturned = matches.count;
  const auto take_turned = [&](std::int64_t position, Exact value) {
    const auto is_new = [&](Exact other) {
      const Exact slack = tolerance.at(360);
      return holds(other) && (other < matched[0] - slack || other > matched[1] + slack);
    };
    if (!holds(value) && (is_new(value + 360) || is_new(value - 360))) matches.add(position);
  };
  if (wraps) meaning.for_each(take_turned);
  const std::string ends = io::ends_of(coordinates).text();
  if (matches.count > unturned && !matches.are_consecutive()) {
    throw Error(
        fmt::format("the longitudes run from {}, and the range crosses their end; take it in two "
                    "parts, or use a condition",
                    ends));
  }
  if (matches.count > 0) return matches;
  throw Error(fmt::format("nothing matches; {} runs from {}{}", selector.name, ends,
                          selector.to || from.is_date ? "" : nearest_to(from.low, meaning)));
}

Matches matching_labels(const io::Variable& coordinates, const Selector& selector) {
  const std::vector<std::string> labels = io::labels_of(coordinates);
  const auto position_of = [&](const std::string& label, std::int64_t open) -> std::int64_t {
    if (label.empty()) return open;
    const auto count = std::ranges::count(labels, label);
    if (count == 0)
      throw Error(fmt::format("there is no '{}' among {}", label, io::short_list(labels)));
    if (count > 1) throw Error(fmt::format("{} elements are called '{}'", count, label));
    return std::ranges::find(labels, label) - labels.begin();
  };
  const std::int64_t from = position_of(selector.from, 0);
  const std::int64_t to = position_of(selector.to.value_or(selector.from), std::ssize(labels) - 1);
  return {std::min(from, to), std::max(from, to), std::abs(to - from) + 1};
}

// A date keeps the axis if it covers several elements.
Index index_for(const io::Variable& coordinates, const Selector& selector) {
  if (!coordinates.values)
    throw Error("that dimension has no coordinates; choose its elements by their index");
  if (coordinates.values->shape()[0] == 0) throw Error("that dimension is empty");
  const Matches matches = coordinates.labels ? matching_labels(coordinates, selector)
                                             : matching_numbers(coordinates, selector);
  if (!matches.are_consecutive()) {
    throw Error(
        "the elements that match are not consecutive, since the coordinates are not in order; use "
        "a condition instead");
  }
  if (selector.to || (matches.is_date && matches.count > 1))
    return Slice{matches.first, matches.last + 1};
  if (matches.count > 1)
    throw Error(fmt::format("{} elements match; write a range to keep them all", matches.count));
  return matches.first;
}

// A dimension, or other coordinates that lie along one, and its axis.
std::vector<std::pair<std::size_t, const io::Variable*>> coordinates_named(
    const io::Grid& grid, const std::string& name) {
  std::vector<std::pair<std::size_t, const io::Variable*>> found;
  for (std::size_t axis = 0; axis < grid.dimensions.size(); ++axis) {
    if (grid.dimensions[axis].name == name) found.emplace_back(axis, &grid.dimensions[axis]);
  }
  for (const io::Variable& variable : grid.variables) {
    if (!found.empty() || variable.name != name || variable.axes.size() != 1) continue;
    if (variable.axes[0].along != AxisMap::no_axis)
      found.emplace_back(variable.axes[0].along, &variable);
  }
  return found;
}

std::string why_absent(std::span<const Operand> operands, const std::string& name) {
  std::vector<std::string> names;
  for (const Operand& operand : operands) {
    for (const io::Variable& variable : operand.grid.variables) {
      if (variable.name == name && variable.axes.size() > 1) {
        return fmt::format(
            "{} varies along several axes, and so picks no box; use a condition instead", name);
      }
    }
    for (const io::Dimension& dimension : operand.grid.dimensions) {
      if (!dimension.name.empty() && std::ranges::count(names, dimension.name) == 0)
        names.push_back(dimension.name);
    }
  }
  if (names.empty()) return "no axis has a name";
  return fmt::format(
      "there is no such dimension; there {} {}{}", names.size() == 1 ? "is" : "are",
      io::short_list(names),
      spelling_hint(name, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace

void select(Operand& operand, const Selector& selector) {
  with_context(selector.text, [&] {
    const auto found = coordinates_named(operand.grid, selector.name);
    if (found.empty()) throw Error(why_absent({&operand, 1}, selector.name));
    const Dims& shape = operand.source->shape();
    Indices indices(shape.size(), Slice{});
    for (const auto& [axis, coordinates] : found) indices[axis] = index_for(*coordinates, selector);
    const AxisMap map = AxisMap::slicing(shape, indices);
    operand.grid = io::mapped_grid(operand.grid, map);
    operand.source = mapped_source(seekable(operand.source), map);
  });
}

void select_in_all(std::span<Operand> operands, std::span<const Selector> selectors) {
  for (const Selector& selector : selectors) {
    bool is_used = false;
    for (Operand& operand : operands) {
      if (coordinates_named(operand.grid, selector.name).empty()) continue;
      is_used = true;
      with_context(operand.label(), [&] { select(operand, selector); });
      if (operand.axis_names.size() == operand.grid.dimensions.size() || operand.axis_names.empty())
        continue;
      operand.axis_names.clear();
      for (const io::Dimension& dimension : operand.grid.dimensions)
        operand.axis_names.push_back(dimension.name);
      operand.is_axis = false;
    }
    if (!is_used) {
      throw Error(fmt::format("{} {}: {}", Option::sel, selector.text,
                              why_absent(operands, selector.name)));
    }
  }
}

}  // namespace ndfn::job
