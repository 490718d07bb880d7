// An outer product is often meant, also of axes with equal coordinates, as in hypot(x, y). So two
// axes count as one only if their attributes say so, or they have one length and like names, or
// whole arrays of several axes differ in nothing else.
#include "job/operands/twin_axes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/cf/disagreement.hpp"
#include "io/cf/units.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// How strongly two axes look like one.
enum class Likeness { none, length, coordinates, meaning };

struct Twins {
  std::size_t earlier_axis;
  std::size_t later_axis;
  Likeness likeness;
  bool is_reversed = false;
  bool differs = false;  // in its coordinates
};

// By their attributes. Empty if those do not tell.
std::optional<bool> are_one_quantity(const io::Variable& a, const io::Variable& b) {
  const auto verdict = [](std::string_view ours, std::string_view theirs) {
    return ours.empty() || theirs.empty() ? std::nullopt : std::optional(ours == theirs);
  };
  const std::string_view quantity = io::quantity_of(a.attributes);
  const std::optional<bool> by_units = verdict(quantity, io::quantity_of(b.attributes));
  if (by_units && quantity != "time") return by_units;
  for (const char* name : {"axis", "standard_name"}) {
    if (const auto same =
            verdict(io::lower_case(io::text_attribute(a.attributes, name).value_or("")),
                    io::lower_case(io::text_attribute(b.attributes, name).value_or(""))))
      return same;
  }
  return by_units;
}

bool have_like_names(const io::Variable& a, const io::Variable& b) {
  std::string shorter = io::lower_case(a.name);
  std::string longer = io::lower_case(b.name);
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  return shorter == longer || (shorter.size() >= 3 && longer.find(shorter) != std::string::npos);
}

Twins compare_axes(const Operand& earlier, std::size_t i, const Operand& later, std::size_t j) {
  const io::Dimension& a = earlier.grid.dimensions[i];
  io::Dimension b = later.grid.dimensions[j];
  Twins twins{i, j, Likeness::none};
  const std::int64_t length = earlier.source->shape()[i];
  const std::optional<bool> is_one_quantity = are_one_quantity(a, b);
  if (length != later.source->shape()[j]) {
    // Two grids of the same place, of which one must be regridded.
    if (length > 1 && is_one_quantity == true) twins.likeness = Likeness::meaning;
    twins.differs = true;
    return twins;
  }
  if (is_one_quantity == false) return twins;
  twins.likeness = Likeness::length;
  if (a.values && b.values) {
    if (io::disagreement(a, b)) {
      b.values = sliced_source(b.values, {Slice{.step = -1}});
      b.origin.clear();
      twins.differs = io::disagreement(a, b).has_value();
      twins.is_reversed = !twins.differs;
    }
    twins.likeness = twins.differs ? Likeness::none : Likeness::coordinates;
  }
  if (have_one_meaning(a, b)) twins.likeness = Likeness::meaning;
  return twins;
}

// The likeliest pairs among the axes that only one of the two has.
std::vector<Twins> twins_of(const Operand& earlier, const Dims& its_own, const Operand& later,
                            const Dims& own) {
  std::vector<Twins> candidates;
  for (const std::int64_t i : its_own) {
    for (const std::int64_t j : own) candidates.push_back(compare_axes(earlier, i, later, j));
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Twins& a, const Twins& b) { return a.likeness > b.likeness; });
  std::vector<Twins> chosen;
  for (const Twins& twins : candidates) {
    const auto overlaps = [&](const Twins& other) {
      return other.earlier_axis == twins.earlier_axis || other.later_axis == twins.later_axis;
    };
    if (twins.likeness != Likeness::none && std::none_of(chosen.begin(), chosen.end(), overlaps))
      chosen.push_back(twins);
  }
  return chosen;
}

}  // namespace

bool have_one_meaning(const io::Variable& a, const io::Variable& b) {
  return are_one_quantity(a, b).value_or(have_like_names(a, b));
}

void require_no_twin_axes(const Operand& earlier, const Operand& later, const AxisNames& common) {
  const AxisNames theirs = axis_names(earlier);
  AxisNames own = axis_names(later);
  const Dims only_theirs = places_in(theirs, without(theirs, own));
  const Dims only_own = places_in(own, without(own, common));
  std::vector<Twins> twins = twins_of(earlier, only_theirs, later, only_own);
  const auto count_from = [&](Likeness least) {
    return std::count_if(twins.begin(), twins.end(), [&](const Twins& pair) {
      return pair.likeness >= least && later.source->shape()[pair.later_axis] > 1;
    });
  };
  const bool pairs_all = twins.size() == std::min(only_theirs.size(), only_own.size());
  const bool are_fields = theirs.size() > 1 && own.size() > 1;
  const bool is_one_grid =
      count_from(Likeness::meaning) > 0 || count_from(Likeness::coordinates) > 1 ||
      (pairs_all && are_fields &&
       (count_from(Likeness::coordinates) > 0 || count_from(Likeness::length) > 1));
  if (!is_one_grid) return;

  std::sort(twins.begin(), twins.end(),
            [](auto& a, auto& b) { return a.later_axis < b.later_axis; });
  std::string pairs;
  std::vector<bool> reversed(own.size());
  bool differs = false;
  bool is_guess = false;
  for (const Twins& pair : twins) {
    pairs += fmt::format("{}'{}' and '{}'", pairs.empty() ? "" : ", ",
                         theirs[pair.earlier_axis].name, own[pair.later_axis].name);
    own[pair.later_axis] = theirs[pair.earlier_axis];
    reversed[pair.later_axis] = pair.is_reversed;
    differs = differs || pair.differs;
    const Dims& shape = later.source->shape();
    is_guess = is_guess || (pair.likeness == Likeness::length &&
                            std::count(shape.begin(), shape.end(), shape[pair.later_axis]) > 1);
  }
  // By position nothing is checked, so that is offered only where all has been.
  const bool is_checked = !differs && !is_guess && twins.size() == own.size() &&
                          earlier.grid.dimensions.size() == common.size();
  const auto index =
      is_checked ? placing_index(places_in(common, own), common.size(), reversed) : std::nullopt;
  throw Error(fmt::format(
      "{} and {} seem to have the same axes under different names ({}), and would give an outer "
      "product; {}{}; for the outer product, place the operands by an index with None",
      earlier.label(), later.label(), pairs,
      differs ? "their coordinates differ too, so regrid one to the other's, under its names"
              : "rename them in one operand as NAME:AXES=OPERAND, or in its file as ncrename does",
      index ? ", or add " + *index + " to " + later.label() : ""));
}

}  // namespace ndfn::job
