#include "job/named_axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "job/plan.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

bool is_scalar(const Operand& operand) {
  return operand.number || operand.source->shape().empty();
}

// A name that stands for two axes cannot say which is meant.
bool has_distinct_names(const Operand& operand) {
  std::set<std::string_view> names;
  for (const io::Dimension& dimension : operand.dimensions) names.insert(dimension.name);
  return !is_scalar(operand) && names.size() == operand.source->shape().size();
}

class NamedAxes {
 public:
  // Only an argument may add an axis.
  void include(const Operand& operand, bool may_add) {
    for (std::size_t axis = 0; axis < operand.dimensions.size(); ++axis) {
      const io::Dimension& dimension = operand.dimensions[axis];
      const std::int64_t length = operand.source->shape()[axis];
      const std::size_t at = index_of(dimension.name);
      if (at < dimensions.size()) {
        merge(at, operand, dimension, length);
      } else if (may_add) {
        dimensions.push_back(dimension);
        lengths_.push_back(length);
        owners_.push_back(operand.label());
      } else {
        throw Error(
            fmt::format("{}: the result has no dimension '{}'", operand.label(), dimension.name));
      }
    }
  }

  void rearrange(Operand& operand) const {
    const Dims own = operand.source->shape();
    const std::size_t rank = dimensions.size();
    AxisMap forth{Dims::filled(own.size(), 0), Dims::filled(rank, 1),
                  Dims::filled(rank, AxisMap::no_axis), Dims::filled(rank, 0)};
    AxisMap back{Dims::filled(rank, 0), {}, {}, {}};
    bool moves = false;
    for (std::size_t axis = 0; axis < own.size(); ++axis) {
      const std::size_t at = index_of(operand.dimensions[axis].name);
      forth.shape[at] = own[axis];
      forth.axes[at] = static_cast<std::int64_t>(axis);
      forth.steps[at] = 1;
      back.add_axis(own[axis], static_cast<std::int64_t>(at), 1);
      moves = moves || rank - at != own.size() - axis;
    }
    operand.placed_by_name = true;
    if (!moves) return;
    operand.source = mapped_source(operand.source, forth);
    operand.own_axes = back;
  }

  std::vector<io::Dimension> dimensions;

 private:
  [[nodiscard]] std::size_t index_of(const std::string& name) const {
    return std::find_if(dimensions.begin(), dimensions.end(),
                        [&](const auto& known) { return known.name == name; }) -
           dimensions.begin();
  }

  void merge(std::size_t at, const Operand& operand, const io::Dimension& dimension,
             std::int64_t length) {
    if (length != lengths_[at]) {
      throw Error(fmt::format("the dimension '{}' has length {} in {} and {} in {}", dimension.name,
                              lengths_[at], owners_[at], length, operand.label()));
    }
    if (!dimension.coordinates) return;
    if (!dimensions[at].coordinates) {
      dimensions[at] = dimension;
      owners_[at] = operand.label();
    } else if (!same_coordinates(dimensions[at], dimension)) {
      throw Error(
          fmt::format("the coordinates of '{}' differ between {} and {}; to match by position "
                      "anyway, add [None][0] to one of them",
                      dimension.name, owners_[at], operand.label()));
    }
  }

  Dims lengths_;
  std::vector<std::string> owners_;
};

}  // namespace

std::vector<io::Dimension> match_named_axes(const Recipe& recipe, std::span<Operand> operands) {
  std::vector<std::size_t> arrays = recipe.arguments();
  std::erase_if(arrays, [&](std::size_t i) { return is_scalar(operands[i]); });
  if (arrays.empty()) return {};
  if (!std::all_of(arrays.begin(), arrays.end(),
                   [&](std::size_t i) { return has_distinct_names(operands[i]); })) {
    const Dims shape = plan_of(recipe, operands).shape;
    const auto full = std::find_if(arrays.begin(), arrays.end(), [&](std::size_t i) {
      return !operands[i].dimensions.empty() && operands[i].source->shape() == shape;
    });
    return full != arrays.end() ? operands[*full].dimensions : std::vector<io::Dimension>{};
  }

  const auto highest =
      std::max_element(arrays.begin(), arrays.end(), [&](std::size_t a, std::size_t b) {
        return operands[a].dimensions.size() < operands[b].dimensions.size();
      });
  std::rotate(arrays.begin(), highest, highest + 1);
  NamedAxes axes;
  for (const std::size_t i : arrays) axes.include(operands[i], true);
  for (const std::size_t i : recipe.companions()) {
    if (!has_distinct_names(operands[i]) || std::count(arrays.begin(), arrays.end(), i) > 0)
      continue;
    axes.include(operands[i], false);
    arrays.push_back(i);
  }
  for (const std::size_t i : arrays) axes.rearrange(operands[i]);
  return axes.dimensions;
}

}  // namespace ndfn::job
