#include "plot/chart/date_ticks.hpp"

#include <fmt/core.h>

namespace ndfn::plot {
namespace {

constexpr std::int64_t minute = 60;
constexpr std::int64_t hour = 60 * minute;
constexpr std::int64_t day = 24 * hour;

struct Step {
  enum Unit : std::uint8_t { seconds, days, months, years };

  Unit unit;
  std::int64_t count;

  // Roughly, in seconds.
  [[nodiscard]] Real length() const {
    return count * std::array<Real, 4>{1, day, 30.4L * day, 365.2L * day}[unit];
  }
};

// From the longest.
std::vector<Step> round_steps() {
  std::vector<Step> steps;
  for (std::int64_t power = 10'000'000; power > 0; power /= 10) {
    for (const int digit : {5, 2, 1}) steps.push_back({Step::years, digit * power});
  }
  for (const int count : {6, 3, 2, 1}) steps.push_back({Step::months, count});
  for (const int count : {15, 7, 4, 2, 1}) steps.push_back({Step::days, count});
  for (const int count : {12, 6, 3, 2, 1}) steps.push_back({Step::seconds, count * hour});
  for (const std::int64_t unit : {minute, std::int64_t{1}}) {
    for (const int count : {30, 15, 10, 5, 2, 1}) steps.push_back({Step::seconds, count * unit});
  }
  return steps;
}

// A round date that is no later.
io::Date rounded_down(const io::Date& date, Step step) {
  const auto [year, month, day_of_month, second] = date;
  if (step.unit == Step::years) return {year - (year % step.count + step.count) % step.count};
  if (step.unit != Step::seconds) return {year, step.unit == Step::months ? 1 : month};
  return {year, month, day_of_month, second - second % step.count};
}

// Steps of days start again with each month, and leave out a day that would crowd its first.
io::Date next_after(io::Date date, Step step, const io::TimeAxis& times) {
  if (step.unit == Step::years) return {date.year + step.count};
  if (step.unit == Step::seconds) {
    date.second += step.count;
    return times.date_at(times.value_at(date)).value_or(date);
  }
  if (step.unit == Step::days) {
    date.day += step.count;
    if (times.has({date.year, date.month, date.day + step.count * 3 / 4})) return date;
  }
  const std::int64_t month = date.month + (step.unit == Step::months ? step.count : 1);
  return month > 12 ? io::Date{date.year + 1} : io::Date{date.year, month};
}

std::string label_of(const io::Date& date, Step step) {
  std::string text = date.text();
  if (step.unit == Step::years) return std::to_string(date.year);
  if (step.unit == Step::months) return text.substr(0, text.rfind('-'));
  if (date.second == 0) return text;
  return text.substr(text.find('T') + 1) +
         (step.count < minute && date.second % minute == 0 ? ":00" : "");
}

// A midnight shows its date. If there is none, the first tick does.
Ticks ticks_at(Step step, const Scale& scale, const io::TimeAxis& times) {
  Ticks ticks;
  std::optional<io::Date> first;
  bool has_date = false;
  Real previous = -HUGE_VALL;
  for (io::Date date = rounded_down(times.date_at(scale.low).value(), step);;
       date = next_after(date, step, times)) {
    const Real value = times.value_at(date);
    if (value > scale.high || value <= std::exchange(previous, value)) break;
    if (value < scale.low) continue;
    ticks.push_back({value, static_cast<double>(scale.position(value)), label_of(date, step)});
    has_date = has_date || date.second == 0;
    if (!first) first = date;
  }
  if (first && !has_date)
    ticks[0].label.insert(0, io::Date{first->year, first->month, first->day}.text() + " ");
  return ticks;
}

Real seconds_along(const Scale& scale, const io::TimeAxis& times) {
  return (scale.high - scale.low) * day / (times.value_at({2001, 1, 2}) - times.value_at({2001}));
}

}  // namespace

bool suits_dates(const Scale& scale, const io::TimeAxis& times) {
  return !scale.log && times.date_at(scale.low) && times.date_at(scale.high) &&
         seconds_along(scale, times) >= 4;
}

Ticks date_ticks(const Scale& scale, const Ruler& ruler, const io::TimeAxis& times) {
  const Real seconds = seconds_along(scale, times);
  const double most_intervals = std::clamp(ruler.length / ruler.spacing, 4.0, 40.0);
  Ticks best;
  for (const Step step : round_steps()) {
    if (step.length() > seconds) continue;
    if (seconds > step.length() * most_intervals) break;
    Ticks ticks = ticks_at(step, scale, times);
    if (labels_that_fit(ticks, ruler) > 0) best = std::move(ticks);
  }
  return best;
}

}  // namespace ndfn::plot
