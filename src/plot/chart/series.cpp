#include "plot/chart/series.hpp"

#include <fmt/core.h>

#include "io/cf/meaning.hpp"
#include "io/listing.hpp"
#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::plot {
namespace {

constexpr std::int64_t most_lines = 256;

// The operand with all but these two axes taken at 0, quoted for a shell.
std::string slice_hint(const job::Operand& operand, std::size_t rows, std::size_t columns) {
  std::string hint = operand.text;
  for (std::size_t axis = 0; axis < operand.source->shape().size(); ++axis)
    hint.append(axis == 0 ? "[" : ",").append(axis == rows || axis == columns ? ":" : "0");
  return io::shell_quoted(hint + "]");
}

std::vector<std::size_t> long_axes(const job::Operand& operand) {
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

job::Operand sliced(job::Operand operand, const Indices& indices) {
  const AxisMap map = AxisMap::slicing(operand.source->shape(), indices);
  operand.grid = io::mapped_grid(operand.grid, map);
  operand.source = mapped_source(job::seekable(operand.source), map);
  return operand;
}

job::Operand only_along(job::Operand operand, std::size_t axis) {
  if (operand.source->shape().size() == 1) return operand;
  Indices indices(operand.source->shape().size(), 0);
  indices[axis] = Slice{};
  return sliced(std::move(operand), indices);
}

std::string name_of_row(const job::Operand& matrix, std::size_t axis, std::int64_t row) {
  if (!matrix.names_axis(axis)) return fmt::format("row {}", row);
  const job::Operand one = part_along(matrix, axis, Slice{row, row + 1});
  const io::Dimension& dimension = one.grid.dimensions[axis];
  if (!dimension.values) return fmt::format("{}[{}]", dimension.name, row);
  const io::Ends ends = io::ends_of(dimension);
  return dimension.name + " = " + ends.first + (ends.units.empty() ? "" : " " + ends.units);
}

}  // namespace

std::vector<std::size_t> axes_to_draw(const job::Operand& operand) {
  return with_context(operand.label(), [&] { return long_axes(operand); });
}

job::Operand part_along(job::Operand operand, std::size_t axis, const Index& index) {
  Indices indices(operand.source->shape().size(), Slice{});
  indices[axis] = index;
  return sliced(std::move(operand), indices);
}

job::Operand placed_at(job::Operand operand, std::size_t axis, const job::Operand& x) {
  const Dims& shape = operand.source->shape();
  if (x.source->shape()[0] != shape[axis]) {
    throw Error(fmt::format("{} has {} elements, but {} has {} along its horizontal axis",
                            x.label(), x.source->shape()[0], operand.label(), shape[axis]));
  }
  operand.grid.dimensions.resize(shape.size());
  operand.grid.dimensions[axis] = {{.name = x.array_name.empty() ? x.text : x.array_name,
                                    .values = x.source,
                                    .axes = {{"", static_cast<std::int64_t>(axis)}},
                                    .attributes = x.attributes_of_units()}};
  return operand;
}

job::Operand as_vector(job::Operand operand) {
  const std::vector<std::size_t> axes = axes_to_draw(operand);
  if (axes.size() > 1 || is_complex(operand.source->dtype())) {
    throw Error(fmt::format("{}: it is {} {}, and a horizontal axis needs one row of real numbers",
                            operand.label(), name_of(operand.source->dtype()),
                            to_string(operand.source->shape())));
  }
  operand.source = with_context(operand.label(), [&] { return job::seekable(operand.source); });
  return only_along(std::move(operand), axes[0]);
}

std::vector<Series> series_of(std::span<const job::Operand> operands, bool by_rows) {
  const std::size_t shared = shared_file_of(operands).size();
  std::vector<Series> all;
  for (job::Operand operand : operands) {
    const std::vector<std::size_t> axes = axes_to_draw(operand);
    const std::int64_t rows = axes.size() == 1 ? 1 : operand.source->shape()[axes[0]];
    if (rows > 1 && !by_rows) {
      throw Error(operand.label() +
                  ": a heat map cannot share its plot; draw its rows as lines, or slice it");
    }
    if (std::ssize(all) + rows > most_lines) {
      throw Error(
          fmt::format("{}: that is over the limit of {} lines", operand.label(), most_lines));
    }
    std::string name =
        operands.size() == 1 ? "" : operand.text.substr(shared == 0 ? 0 : shared + 1);
    const auto has_other_units = [&](const job::Operand& other) {
      return other.units != operand.units;
    };
    if (!operand.units.empty() && std::ranges::any_of(operands, has_other_units))
      name += " (" + operand.units + ")";
    if (rows == 1) {
      all.push_back({only_along(std::move(operand), axes[0]), name});
      continue;
    }
    operand.source = with_context(operand.label(), [&] { return job::seekable(operand.source); });
    for (std::int64_t row = 0; row < rows; ++row) {
      all.push_back({only_along(part_along(operand, axes[0], Slice{row, row + 1}), axes[1]),
                     (name.empty() ? "" : name + ", ") + name_of_row(operand, axes[0], row)});
    }
  }
  return all;
}

std::string shared_file_of(std::span<const job::Operand> operands) {
  const std::string& first = operands[0].text;
  const std::size_t colon = first.substr(0, first.find('[')).rfind(':');
  if (colon == std::string::npos) return "";
  const auto shares = [&](const job::Operand& one) {
    return one.text.starts_with(first.substr(0, colon + 1));
  };
  return std::ranges::all_of(operands, shares) ? first.substr(0, colon) : "";
}

}  // namespace ndfn::plot
