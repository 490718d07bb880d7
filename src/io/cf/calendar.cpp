#include "io/cf/calendar.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <tuple>

#include "io/attribute.hpp"

namespace ndfn::io {
namespace {

std::string usual_calendar_name(const std::string& calendar) {
  std::string name = lower_case(calendar);
  if (name == "gregorian") return "standard";
  if (name == "365_day" || name == "no_leap") return "noleap";
  if (name == "utc" || name == "tai") return "standard";
  return name == "366_day" ? "all_leap" : name;
}

std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

// The Julian and Gregorian days share one count: Julian 1582-10-04 is followed by 1582-10-15.
std::optional<std::int64_t> day_number(const Date& date, const std::string& calendar) {
  constexpr std::array month_lengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const auto [year, month, day] = std::tuple(date.year, date.month, date.day);
  if (month < 1 || month > 12) return std::nullopt;
  if (calendar == "360_day") return 360 * year + 30 * (month - 1) + day;
  const std::int64_t without_leaps =
      std::accumulate(month_lengths.begin(), month_lengths.begin() + month - 1, 365 * year + day);
  const std::int64_t februaries = month > 2 ? year : year - 1;  // the last year whose one is past
  if (calendar == "noleap") return without_leaps;
  if (calendar == "all_leap") return without_leaps + februaries;
  const std::int64_t julian = without_leaps + floor_quotient(februaries, 4);
  const bool is_before_reform = std::tuple(year, month, day) < std::tuple(1582, 10, 15);
  if (calendar == "julian" || (calendar == "standard" && is_before_reform)) return julian;
  if (calendar != "standard" && calendar != "proleptic_gregorian") return std::nullopt;
  return julian + 2 - floor_quotient(februaries, 100) + floor_quotient(februaries, 400);
}

// The last month that begins on or before the day.
Date date_of_day(std::int64_t number, const std::string& calendar) {
  const auto start_of = [&](std::int64_t months) {
    return day_number({floor_quotient(months, 12), months - 12 * floor_quotient(months, 12) + 1},
                      calendar)
        .value();
  };
  const double days_a_month =
      calendar == "360_day" ? 30 : static_cast<double>(start_of(48000) - start_of(0)) / 48000;
  auto months = static_cast<std::int64_t>(static_cast<double>(number) / days_a_month);
  while (start_of(months) > number) --months;
  while (start_of(months + 1) <= number) ++months;
  const std::int64_t year = floor_quotient(months, 12);
  Date date{year, months - 12 * year + 1, number - start_of(months) + 1};
  if (calendar == "standard" && std::tuple(date.year, date.month) == std::tuple(1582, 10) &&
      date.day > 4)
    date.day += 10;
  return date;
}

class DateReader {
 public:
  explicit DateReader(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

  bool skip(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // Zero if there is none.
  template <class Number>
  Number number() {
    Number value = 0;
    rest_.remove_prefix(std::from_chars(rest_.begin(), rest_.end(), value).ptr - rest_.begin());
    return value;
  }

  Date date() {
    Date date{number<int>()};
    if (date.year > 999999) return {date.year / 10000, date.year / 100 % 100, date.year % 100};
    if (skip("-")) date.month = number<unsigned>();
    if (skip("-")) date.day = number<unsigned>();
    return date;
  }

  // In seconds, from 6, 6:30, 0630 or 6:30:15.5.
  long double time() {
    const auto first = number<unsigned>();
    const unsigned minutes = first >= 100 ? first / 100 * 60 + first % 100 : first * 60;
    long double seconds = 60.0L * minutes;
    if (skip(":")) seconds += 60.0L * number<unsigned>();
    return skip(":") ? seconds + number<double>() : seconds;
  }

 private:
  std::string_view rest_;
};

}  // namespace

bool count_the_same_days(const std::string& calendar, const std::string& other) {
  const auto days_of = [](const std::string& name) {
    const std::string usual = usual_calendar_name(name);
    return usual == "proleptic_gregorian" ? "standard" : usual;
  };
  return days_of(calendar) == days_of(other);
}

std::optional<Instant> parse_instant(std::string_view text, const std::string& calendar) {
  DateReader reader(text);
  const auto day = day_number(reader.date(), usual_calendar_name(calendar));
  long double second = reader.skip(" ") || reader.skip("t") ? reader.time() : 0;
  reader.skip(" ");
  if (!reader.skip("z") && !reader.skip("utc")) reader.skip("gmt");
  const bool is_west = reader.skip("-");
  reader.skip("+");
  second += (is_west ? 1 : -1) * reader.time();
  return day && reader.is_at_end() ? std::optional(Instant{*day, second}) : std::nullopt;
}

std::string Date::text() const {
  std::string text =
      fmt::format("{}{:04}-{:02}-{:02}", year < 0 ? "-" : "", std::abs(year), month, day);
  if (second != 0) text += fmt::format("T{:02}:{:02}", second / 3600, second / 60 % 60);
  if (second % 60 != 0) text += fmt::format(":{:02}", second % 60);
  return text;
}

std::optional<Period> parse_period(std::string_view text) {
  constexpr std::array<std::string_view, 5> separators{"-", "-", "T ", ":", ":"};
  std::array<std::int64_t, 6> fields{0, 1, 1, 0, 0, 0};
  std::size_t count = 0;
  if (text.ends_with('Z')) text.remove_suffix(1);
  for (;;) {
    int field = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), field);
    if (error != std::errc{} || (count > 0 && field < 0)) return std::nullopt;
    fields[count++] = field;
    text.remove_prefix(static_cast<std::size_t>(end - text.begin()));
    if (text.empty()) break;
    if (count == fields.size() || separators[count - 1].find(text[0]) == std::string_view::npos)
      return std::nullopt;
    text.remove_prefix(1);
  }
  if (fields[1] < 1 || fields[1] > 12 || fields[3] > 23 || fields[4] > 59 || fields[5] > 59)
    return std::nullopt;
  const Date start{fields[0], fields[1], fields[2], fields[3] * 3600 + fields[4] * 60 + fields[5]};
  Date end = start;
  if (count <= 2) {
    end =
        count == 1 || start.month == 12 ? Date{start.year + 1} : Date{start.year, start.month + 1};
  } else {
    end.second += std::array{86400, 3600, 60, 1}[count - 3];
  }
  return Period{start, end};
}

TimeAxis::TimeAxis(const std::string& calendar, Instant epoch, long double step)
    : calendar_(usual_calendar_name(calendar)), epoch_(epoch), step_(step) {}

bool TimeAxis::has(const Date& date) const {
  const Date found = date_of_day(day_number(date, calendar_).value(), calendar_);
  return std::tuple(found.year, found.month, found.day) ==
         std::tuple(date.year, date.month, date.day);
}

long double TimeAxis::value_at(const Date& date) const {
  return Instant{day_number(date, calendar_).value(), static_cast<long double>(date.second)}
             .seconds_after(epoch_) *
         1e9L / step_;
}

std::optional<Date> TimeAxis::date_at(long double value) const {
  constexpr long double farthest = 1e15;
  const long double seconds = std::floor(value * step_ / 1e9L + epoch_.second + 0.5L);
  if (!(std::fabs(seconds) < farthest)) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(seconds);
  const std::int64_t days = floor_quotient(whole, 86400);
  Date date = date_of_day(epoch_.day + days, calendar_);
  date.second = whole - 86400 * days;
  return date;
}

}  // namespace ndfn::io
