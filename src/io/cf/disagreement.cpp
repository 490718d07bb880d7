#include "io/cf/disagreement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "io/cf/meaning.hpp"
#include "io/cf/packing.hpp"
#include "io/cf/units.hpp"
#include "io/chunks/shape.hpp"
#include "io/print/text_sink.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io {
namespace {

// The least distance between neighbours that rise or fall throughout. Others, such as the places of
// stations, may lie as close as they like, and give infinity.
Exact least_step(std::span<const Exact> values) {
  Exact step = INFINITY;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Exact rise = (values[i] - values[i - 1]) * (values.back() < values[0] ? -1 : 1);
    if (!(rise > 0)) return INFINITY;
    step = std::min(step, rise);
  }
  return step;
}

// Two numbers are one coordinate if only rounding parts them, and it could not hide a neighbour.
struct Sameness {
  bool is_exact;          // for two lists of whole numbers in one unit
  bool is_rounded;        // whether either list has float32's precision
  bool may_become_float;  // from float32; a round time is a float32 number by chance
  Exact step;
  Exact shift;  // that converted one of them, and so sets the size of its rounding error

  bool operator()(Exact x, Exact y) const {
    if (x == y || (std::isnan(x) && std::isnan(y))) return true;
    const Exact distance = std::fabs(x - y);
    if (is_exact || !std::isfinite(distance) || distance >= step / 2) return false;
    // As between linspace and arange, which may also miss a zero.
    if (distance <= 8 * DBL_EPSILON * (std::fabs(x) + std::fabs(shift))) return true;
    if (std::isfinite(step) && distance <= 1e-9 * step) return true;
    if (std::fmax(std::fabs(x), std::fabs(y)) > FLT_MAX) return false;
    const auto single = [](Exact value) -> Exact { return static_cast<float>(value); };
    if (is_rounded) return single(x) == single(y);
    // A float32 grid is often saved again as float64.
    return may_become_float && (x != std::rint(x) || y != std::rint(y)) && distance < step / 100 &&
           (single(x) == y || single(y) == x);
  }
};

std::string at_index(const Dims& position) {
  return position.empty()       ? ""
         : position.size() == 1 ? fmt::format("at index {} ", position[0])
                                : fmt::format("at index {} ", to_string(position));
}

std::optional<std::string> disagreement_of_numbers(const Variable& a, const Variable& b) {
  const Meaning ours(a);
  const Meaning theirs(b);
  // Rounding is judged in the units in which it happened.
  const bool converts_ours = theirs.is_rounded();
  const auto relation = conversion_between(a.attributes, b.attributes);
  if (const auto* reason = std::get_if<std::string>(&relation)) return *reason;
  const auto [scale, shift] = std::get<Conversion>(
      converts_ours ? conversion_between(b.attributes, a.attributes) : relation);
  const auto positive = [](const Variable& variable) {
    return lower_case(text_attribute(variable.attributes, "positive").value_or(""));
  };
  if (!positive(a).empty() && !positive(b).empty() && positive(a) != positive(b))
    return fmt::format("they are positive '{}' and '{}'", positive(a), positive(b));
  const bool are_times = quantity_of(a.attributes) == "time";
  const auto shown = [&](const Variable& variable, const Meaning& meaning, Exact value) {
    return meaning.text_of(value) +
           (are_times ? " " + text_attribute(variable.attributes, "units").value_or("") : "");
  };

  const Dims& shape = a.values->shape();
  std::optional<std::string> found;
  const auto compare = [&, scale = scale, shift = shift](const Box& box, const Dims& /*at*/) {
    if (found) return;
    const std::vector<Exact> x = ours.values_in(box);
    const std::vector<Exact> y = theirs.values_in(box);
    const std::vector<Exact>& kept = converts_ours ? y : x;
    const std::vector<Exact>& converted = converts_ours ? x : y;
    const Sameness same{
        ours.is_whole() && theirs.is_whole() && scale == 1,
        ours.is_rounded() || theirs.is_rounded(), element_count(shape) > 1 && !are_times,
        shape.size() == 1 ? std::min(least_step(kept), least_step(converted) * scale) : INFINITY,
        shift};
    for (std::size_t i = 0; i < x.size() && !found; ++i) {
      if (same(kept[i], converted[i] * scale + shift)) continue;
      found = fmt::format("{}they are {} and {}", at_index(position_at(box, i)),
                          shown(a, ours, x[i]), shown(b, theirs, y[i]));
    }
  };
  if (shape.empty()) {
    compare(Box::whole(shape), {});
  } else if (element_count(shape) > 0) {
    for_parts(Box::whole(shape), default_chunks(shape, a.values->storage().chunks), 1, compare);
  }
  return found;
}

std::optional<std::string> disagreement_of_labels(const Variable& a, const Variable& b) {
  if (!a.labels || !b.labels) return "one is text, and the other numbers";
  const std::vector<std::string> ours = labels_of(a);
  const std::vector<std::string> theirs = labels_of(b);
  // Fortran pads its text with blanks.
  const auto unpadded = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
  };
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (unpadded(ours[i]) == unpadded(theirs[i])) continue;
    return fmt::format("{}they are '{}' and '{}'",
                       at_index(position_at(Box::whole(a.values->shape()), i)), ours[i], theirs[i]);
  }
  return std::nullopt;
}

// Of a grid mapping. Its numbers have six digits, since float32 may hold them.
std::optional<std::string> parameter_text(const Variable& mapping, const std::string& name) {
  constexpr std::array<std::string_view, 5> sizes{
      "earth_radius", "semi_major_axis", "semi_minor_axis", "inverse_flattening", "towgs84"};
  constexpr std::array<std::string_view, 4> zero_by_default{"false_easting", "false_northing",
                                                            "north_pole_grid_longitude",
                                                            "longitude_of_prime_meridian"};
  if (name.starts_with('_') || std::count(sizes.begin(), sizes.end(), name) > 0)
    return std::nullopt;
  if (name == "grid_mapping_name") return text_attribute(mapping.attributes, name);
  const Attribute* attribute = find_attribute(mapping.attributes, name);
  if (attribute == nullptr) {
    const bool is_zero = find_attribute(mapping.attributes, "grid_mapping_name") != nullptr &&
                         std::count(zero_by_default.begin(), zero_by_default.end(), name) > 0;
    return is_zero ? std::optional<std::string>("0") : std::nullopt;
  }
  // GDAL's transform tells of the part that a file holds, as the coordinates do.
  if (name == "GeoTransform") return std::nullopt;
  std::string text;
  for (Exact number : numbers_in(*attribute)) {
    if (name.find("longitude") != std::string::npos) number -= 360 * std::floor(number / 360 + 0.5);
    text.append(text.empty() ? "" : ", ")
        .append(fmt::format("{:.6g}", static_cast<double>(number) + 0.0));
  }
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

std::optional<std::string> disagreement(const Variable& a, const Variable& b) {
  const Dims& shape = a.values->shape();
  if (const Dims& other = b.values->shape(); shape != other)
    return fmt::format("their shapes are {} and {}", to_string(shape), to_string(other));
  if (!a.origin.empty() && a.origin == b.origin) return std::nullopt;
  return with_context("the coordinates '" + a.name + "'", [&] {
    return a.labels || b.labels ? disagreement_of_labels(a, b) : disagreement_of_numbers(a, b);
  });
}

std::optional<std::string> disagreement_of_mappings(const Variable& a, const Variable& b) {
  bool shares_parameters = false;
  for (const Variable* mapping : {&a, &b}) {
    for (const Attribute& attribute : mapping->attributes) {
      const auto ours = parameter_text(a, attribute.name);
      const auto theirs = parameter_text(b, attribute.name);
      if (!ours || !theirs) continue;
      shares_parameters = true;
      if (ours != theirs)
        return fmt::format("their {} is {} and {}", attribute.name, *ours, *theirs);
    }
  }
  // One system has many spellings in well-known text, so that counts only where nothing else tells.
  const auto ours = text_attribute(a.attributes, "crs_wkt");
  const auto theirs = text_attribute(b.attributes, "crs_wkt");
  if (shares_parameters || !ours || !theirs || words_of(*ours) == words_of(*theirs))
    return std::nullopt;
  return "their crs_wkt differs";
}

bool run_opposite_ways(const Variable& a, const Variable& b) {
  const auto rise_of = [](const Variable& variable) -> Exact {
    const std::int64_t length = variable.values->shape()[0];
    if (variable.labels || length < 2) return 0;
    const std::vector<Exact> ends = Meaning(variable).values_in({{0}, {2}, {length - 1}});
    return ends[1] - ends[0];
  };
  return rise_of(a) * rise_of(b) < 0;
}

}  // namespace ndfn::io
