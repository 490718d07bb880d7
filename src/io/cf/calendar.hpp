// Dates in the calendars of section 4.4 of the CF conventions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ndfn::io {

// Instants compare only between calendars that count the same days.
struct Instant {
  std::int64_t day;
  long double second;  // from that day's start in UTC

  [[nodiscard]] long double seconds_after(const Instant& other) const {
    return static_cast<long double>(day - other.day) * 86400 + (second - other.second);
  }
};

// True of two names for one calendar, and of the standard and the proleptic Gregorian one.
bool count_the_same_days(const std::string& calendar, const std::string& other);

// From lower-case text such as "1850-1-1" or "2001-02-03t04:05:06.5 -6:00". Empty for other text,
// or for a calendar that is not known.
std::optional<Instant> parse_instant(std::string_view text, const std::string& calendar);

}  // namespace ndfn::io
