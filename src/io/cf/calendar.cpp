#include "io/cf/calendar.hpp"

#include <array>
#include <charconv>
#include <numeric>
#include <tuple>

#include "io/attribute.hpp"

namespace ndfn::io {
namespace {

struct Date {
  std::int64_t year = 0;
  std::int64_t month = 1;
  std::int64_t day = 1;
};

std::string usual_calendar_name(const std::string& calendar) {
  std::string name = lower_case(calendar);
  if (name == "gregorian") return "standard";
  if (name == "365_day" || name == "no_leap") return "noleap";
  return name == "366_day" ? "all_leap" : name;
}

std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

// The Julian and Gregorian days share one count: Julian 1582-10-04 is followed by 1582-10-15.
std::optional<std::int64_t> day_number(const Date& date, const std::string& calendar) {
  constexpr std::array month_lengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const auto [year, month, day] = date;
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

}  // namespace ndfn::io
