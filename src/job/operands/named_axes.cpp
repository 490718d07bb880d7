#include "job/operands/named_axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "job/operands/twin_axes.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

struct Member {
  Operand* operand;
  CommonGrid::Role role;
};

std::size_t rank_of(const Member& member) {
  return member.operand->source->shape().size();
}

// A mask with a reduction may have any axes, as the values may.
std::vector<std::size_t> arguments_of(const Recipe& recipe) {
  const formula::Roots& roots = recipe.graph.roots;
  const bool counts_mask = roots.mask && recipe.reduces({&*roots.mask, 1});
  return counts_mask ? recipe.graph.inputs_of(roots.all()) : recipe.arguments();
}

// Operands with axes of their own come first, and then the argument of highest rank, so that the
// result has its axes and its direction.
std::vector<Member> members_of(const Recipe& recipe, std::span<Operand> operands) {
  std::vector<Member> members;
  for (const std::size_t i : arguments_of(recipe)) {
    if (!operands[i].is_axis) members.push_back({&operands[i], CommonGrid::Role::argument});
  }
  const auto named_rank = [](const Member& member) {
    return is_named(*member.operand) ? rank_of(member) : 0;
  };
  const auto highest = std::max_element(members.begin(), members.end(), [&](auto& a, auto& b) {
    return named_rank(a) < named_rank(b);
  });
  if (highest != members.end()) std::rotate(members.begin(), highest, highest + 1);
  auto own_end = members.begin();
  for (Operand& operand : operands) {
    if (operand.is_axis)
      own_end = members.insert(own_end, {&operand, CommonGrid::Role::argument}) + 1;
  }
  for (const std::size_t i : recipe.companions) {
    const auto is_it = [&](const Member& member) { return member.operand == &operands[i]; };
    if (std::none_of(members.begin(), members.end(), is_it))
      members.push_back({&operands[i], CommonGrid::Role::companion});
  }
  return members;
}

// A companion never adds an axis to the result, but it may name those of an unnamed argument.
void add_companion(AxisNames& common, const Operand& companion, std::size_t own_count,
                   std::size_t rank) {
  const AxisNames own = axis_names(companion);
  const AxisNames added = without(own, common);
  if (added.empty()) return;
  if (common.size() + added.size() > rank) {
    throw Error(
        fmt::format("{}: the result has no dimension '{}'", companion.label(), added[0].name));
  }
  if (own_count == 0 && without(own, added) == common) {
    common = own;
  } else {
    common.insert(common.begin() + own_count, added.begin(), added.end());
  }
}

// The axes of the named members. `rank` is what the others need. Names that were declared are
// taken at their word.
AxisNames common_names(std::span<const Member> named, std::size_t own_count, std::size_t rank) {
  AxisNames common;
  std::vector<const Operand*> earlier;
  for (const auto& [operand, role] : named) {
    for (const Operand* other : earlier) {
      require_clear_repeats(*other, *operand, common);
      if (other->axis_names.empty() && operand->axis_names.empty())
        require_no_twin_axes(*other, *operand, common);
    }
    earlier.push_back(operand);
    if (role == CommonGrid::Role::companion) {
      add_companion(common, *operand, own_count, rank);
    } else {
      for (const AxisName& name : without(axis_names(*operand), common)) common.push_back(name);
    }
  }
  return common;
}

Axes axes_at(const Dims& places, std::size_t rank) {
  Axes axes;
  for (const std::int64_t at : places)
    axes = axes | Axes::from_last(rank - 1 - static_cast<std::size_t>(at));
  return axes;
}

// As broadcasting places it. Its names must not say that it belongs elsewhere.
Dims places_by_position(const Operand& operand, AxisNames& common) {
  const AxisNames own = axis_names(operand);
  Dims places = Dims::filled(own.size(), 0);
  std::iota(places.begin(), places.end(), static_cast<std::int64_t>(common.size() - own.size()));
  for (std::size_t axis = 0; axis < own.size(); ++axis) {
    if (own[axis].name.empty()) continue;
    AxisName& there = common[places[axis]];
    const std::int64_t known = std::find(common.begin(), common.end(), own[axis]) - common.begin();
    if (known < std::ssize(common) && known != places[axis]) {
      throw Error(fmt::format(
          "{}: its dimension '{}' is axis {} of the result, but it falls on axis {}, since only "
          "some "
          "of its axes have names; name the others in the file, or place it by an index with None",
          operand.label(), own[axis].name, known, places[axis]));
    }
    if (there.name.empty()) there = own[axis];
  }
  return places;
}

// Axes go by their names, then by their meanings, and the rest in their order.
Dims places_for_comparison(const Operand& first, const Operand& second, const Log& log) {
  Dims places = places_in(axis_names(first), axis_names(second));
  for (const bool by_meaning : {true, false}) {
    for (std::size_t axis = 0; axis < places.size(); ++axis) {
      for (std::size_t at = 0; at < places.size() && places[axis] == AxisMap::no_axis; ++at) {
        if (std::count(places.begin(), places.end(), static_cast<std::int64_t>(at)) > 0) continue;
        const bool are_named = first.names_axis(at) && second.names_axis(axis);
        if (by_meaning && !(are_named && have_one_meaning(first.grid.dimensions[at],
                                                          second.grid.dimensions[axis])))
          continue;
        places[axis] = static_cast<std::int64_t>(at);
        if (!are_named) continue;
        log.warn(fmt::format("one operand has '{}' where the other has '{}'; they are taken as one",
                             first.grid.dimensions[at].name, second.grid.dimensions[axis].name));
      }
    }
  }
  return places;
}

}  // namespace

std::map<std::string, Axes, std::less<>> Frame::axes_by_name() const {
  std::map<std::string, Axes, std::less<>> axes;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (const std::string& name = names[at].name; !name.empty())
      axes[name] = axes[name] | Axes::from_last(names.size() - 1 - at);
  }
  return axes;
}

Frame match_named_axes(const Recipe& recipe, std::span<Operand> operands,
                       const Unchecked& unchecked) {
  std::vector<Member> members = members_of(recipe, operands);
  const auto unnamed =
      std::stable_partition(members.begin(), members.end(),
                            [](const Member& member) { return is_named(*member.operand); });
  const auto own_count =
      static_cast<std::size_t>(std::ranges::count(operands, true, &Operand::is_axis));
  std::size_t rank = own_count;
  for (const Member& member : std::span(unnamed, members.end())) {
    if (member.role == CommonGrid::Role::argument)
      rank = std::max(rank, own_count + rank_of(member));
  }
  AxisNames common = common_names({members.begin(), unnamed}, own_count, rank);
  const std::size_t named_rank = common.size();
  rank = std::max(rank, named_rank);
  if (rank > max_rank)
    throw Error(fmt::format("the operands have over {} axes together", max_rank));
  common.insert(common.begin() + own_count, rank - named_rank, AxisName{});

  CommonGrid grid(rank, unchecked);
  for (const Member& member : members) {
    Operand& operand = *member.operand;
    if (own_count > 0 && !is_named(operand) && rank_of(member) > rank - own_count) {
      throw Error(fmt::format(
          "{}: its axes have no names, so none can lie along '{}'; declare it as NAME:AXES=OPERAND",
          operand.label(), common[own_count - 1].name));
    }
    if (operand.grid.empty() || rank_of(member) > rank) continue;
    const Dims places = is_named(operand) ? places_in(common, axis_names(operand))
                                          : places_by_position(operand, common);
    const AxisMap map = grid.include(operand, places, member.role);
    // Names do not say how all the named axes lie among those of an unnamed operand.
    const bool could_lie_elsewhere = named_rank < rank &&
                                     rank_of(member) == named_rank - own_count &&
                                     operand.axis_names.empty();
    operand.placed_by_name = is_named(operand) && !could_lie_elsewhere;
    if (rank_of(member) > 0) rearrange(operand, map);
    operand.axes = axes_at(places, rank);
    operand.is_transposed = !std::ranges::is_sorted(places);
  }
  if (const auto conflict = grid.conflict()) throw Error(*conflict);
  for (const Member& member : std::span(unnamed, members.end())) {
    if (recipe.has_own_shapes && member.role == CommonGrid::Role::argument)
      grid.require_lengths(*member.operand);
  }
  return {std::move(common), own_count, std::move(grid)};
}

std::optional<std::string> match_for_comparison(std::span<Operand, 2> pair,
                                                const Unchecked& unchecked, const Log& log) {
  const AxisNames first = axis_names(pair[0]);
  const AxisNames second = axis_names(pair[1]);
  if (first.size() != second.size() || pair[0].grid.empty() || pair[1].grid.empty())
    return std::nullopt;
  const Dims places = places_for_comparison(pair[0], pair[1], log);
  CommonGrid grid(first.size(), unchecked);
  Dims in_order = places;
  std::sort(in_order.begin(), in_order.end());
  grid.include(pair[0], in_order, CommonGrid::Role::compared);
  AxisMap turned = AxisMap::slicing(pair[1].source->shape(), {});
  for (std::size_t axis = 0; axis < places.size(); ++axis) {
    turned.shape[places[axis]] = pair[1].source->shape()[axis];
    turned.axes[places[axis]] = static_cast<std::int64_t>(axis);
  }
  if (turned.shape == pair[0].source->shape())
    turned = grid.include(pair[1], places, CommonGrid::Role::compared);
  rearrange(pair[1], turned);
  return grid.conflict();
}

}  // namespace ndfn::job
