#include "io/cf/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/cf/calendar.hpp"

namespace ndfn::io {
namespace {

constexpr std::string_view since = " since ";

// Each row has the spellings of one unit, after UDUNITS and section 4 of the CF conventions. Words
// are singular and in lower case.
constexpr std::array<std::string_view, 19> unit_spellings{
    " degree_north degrees_north degree_n degrees_n degreen degreesn ",
    " degree_east degrees_east degree_e degrees_e degreee degreese ",
    " degree deg ",
    " radian rad ",
    " m meter metre ",
    " cm centimeter centimetre ",
    " km kilometer kilometre ",
    " um micron micrometer micrometre ",
    " nm nanometer nanometre ",
    " Pa pa pascal ",
    " hPa hpa hectopascal mb mbar millibar ",
    " K kelvin ",
    " day d ",
    " hour h hr ",
    " minute min ",
    " second s sec ",
    " millisecond ms msec ",
    " microsecond us usec ",
    " nanosecond ns nsec ",
};

constexpr std::array<std::pair<std::string_view, long double>, 8> nanoseconds_in{{
    {"week", 604800e9L},
    {"day", 86400e9L},
    {"hour", 3600e9L},
    {"minute", 60e9L},
    {"second", 1e9L},
    {"millisecond", 1e6L},
    {"microsecond", 1e3L},
    {"nanosecond", 1},
}};

// Without blanks at its ends, and with single ones inside.
std::string tidy_text(std::span<const Attribute> attributes, std::string_view name) {
  std::string text;
  for (const std::string& word : words_of(text_attribute(attributes, name).value_or("")))
    text.append(text.empty() ? "" : " ").append(word);
  return text;
}

// In a symbol, such as Mm or ms, the case and the last letter matter.
std::string usual_spelling(std::string unit) {
  if (unit.size() > 2) unit = lower_case(unit);
  std::replace(unit.begin(), unit.end(), ' ', '_');
  const bool is_plural = unit.size() > 2 && unit.ends_with('s');
  std::string singular = unit.substr(0, unit.size() - (is_plural ? 1 : 0));
  for (const std::string_view row : unit_spellings) {
    if (row.find(" " + singular + " ") != std::string_view::npos)
      return std::string(row.substr(1, row.find(' ', 1) - 1));
  }
  return singular;
}

struct Units {
  std::string text;
  std::string step;                  // in its usual spelling
  std::optional<std::string> epoch;  // of times
  std::string calendar;              // empty if nothing tells it

  explicit Units(std::span<const Attribute> attributes)
      : text(tidy_text(attributes, "units")), calendar(tidy_text(attributes, "calendar")) {
    const std::size_t at = lower_case(text).find(since);
    step = usual_spelling(text.substr(0, at));
    if (at != std::string::npos) epoch = lower_case(text.substr(at + since.size()));
    if (epoch && calendar.empty()) calendar = "standard";
  }

  [[nodiscard]] std::optional<long double> nanoseconds() const {
    for (const auto& [name, count] : nanoseconds_in) {
      if (name == step) return count;
    }
    return std::nullopt;
  }
};

std::optional<Conversion> conversion_of_times(const Units& to, const Units& from) {
  const auto to_epoch = parse_instant(to.epoch.value(), to.calendar);
  const auto from_epoch = parse_instant(from.epoch.value(), from.calendar);
  if (!to_epoch || !from_epoch) {
    return to.step == from.step && to.epoch == from.epoch ? std::optional(Conversion{})
                                                          : std::nullopt;
  }
  const long double seconds = from_epoch->seconds_after(*to_epoch);
  if (to.step == from.step && seconds == 0) return Conversion{};
  const auto to_step = to.nanoseconds();
  const auto from_step = from.nanoseconds();
  if (!to_step || !from_step) return std::nullopt;  // months and years have no one length
  return Conversion{*from_step / *to_step, seconds * 1e9L / *to_step};
}

bool are_one_unit(const std::string& a, const std::string& b) {
  const auto covers = [](const std::string& plain, const std::string& other) {
    return plain.empty() ||
           (plain == "degree" && (other == "degree_north" || other == "degree_east"));
  };
  return a == b || covers(a, b) || covers(b, a);
}

}  // namespace

std::variant<Conversion, std::string> conversion_between(std::span<const Attribute> to,
                                                         std::span<const Attribute> from) {
  const Units a(to);
  const Units b(from);
  if (!a.calendar.empty() && !b.calendar.empty() && !count_the_same_days(a.calendar, b.calendar))
    return fmt::format("their calendars are '{}' and '{}'", a.calendar, b.calendar);
  if (a.epoch && b.epoch) {
    if (const auto conversion = conversion_of_times(a, b)) return *conversion;
  } else if (a.text.empty() || b.text.empty() ||
             (!a.epoch && !b.epoch && are_one_unit(a.step, b.step))) {
    return Conversion{};
  }
  return fmt::format("their units are '{}' and '{}'", a.text, b.text);
}

std::optional<TimeAxis> time_axis_of(std::span<const Attribute> attributes) {
  const Units units(attributes);
  const std::optional<Instant> epoch =
      units.epoch ? parse_instant(*units.epoch, units.calendar) : std::nullopt;
  const bool has_even_months = units.step == "month" && lower_case(units.calendar) == "360_day";
  const std::optional<long double> step = has_even_months ? 30 * 86400e9L : units.nanoseconds();
  if (!epoch || !step) return std::nullopt;
  return TimeAxis(units.calendar, *epoch, *step);
}

std::string_view quantity_of(std::span<const Attribute> attributes) {
  const Units units(attributes);
  return units.epoch                    ? "time"
         : units.step == "degree_north" ? "latitude"
         : units.step == "degree_east"  ? "longitude"
                                        : "";
}

}  // namespace ndfn::io
