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

struct Date {
  std::int64_t year = 0;
  std::int64_t month = 1;
  std::int64_t day = 1;
  std::int64_t second = 0;  // from the day's start

  // As in 2020-01-31 or 2020-01-31T06:00.
  [[nodiscard]] std::string text() const;
};

// From `start` up to but without `end`.
struct Period {
  Date start;
  Date end;
};

// The year, month, day, hour, minute or second that a user names, as in 2020-01 or 2020-01-31T06.
std::optional<Period> parse_period(std::string_view text);

// Between dates and the numbers of a time coordinate.
class TimeAxis {
 public:
  // The calendar must be known, and `step` is in nanoseconds.
  TimeAxis(const std::string& calendar, Instant epoch, long double step);

  [[nodiscard]] const std::string& calendar() const { return calendar_; }
  // Whether the calendar has that day.
  [[nodiscard]] bool has(const Date& date) const;
  [[nodiscard]] long double value_at(const Date& date) const;
  // To the nearest second. Nothing for a value that is not finite, or is millions of years away.
  [[nodiscard]] std::optional<Date> date_at(long double value) const;

 private:
  std::string calendar_;
  Instant epoch_;
  long double step_;
};

}  // namespace ndfn::io
