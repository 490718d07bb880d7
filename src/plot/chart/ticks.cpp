#include "plot/chart/ticks.hpp"

#include <fmt/core.h>

namespace ndfn::plot {
namespace {

// A whole number times a power of ten. Labels are spelled from these digits, so no rounding can
// make two alike.
struct Decimal {
  Real digits;
  int exponent;

  [[nodiscard]] Real value() const {
    const Real power = std::pow(Real{10}, std::abs(exponent));
    return exponent < 0 ? digits / power : digits * power;
  }
  [[nodiscard]] std::string figures() const { return fmt::format("{:.0f}", std::fabs(digits)); }
  [[nodiscard]] int magnitude() const { return exponent + static_cast<int>(figures().size()) - 1; }
  [[nodiscard]] std::string sign() const { return digits < 0 ? "-" : ""; }

  [[nodiscard]] std::string plain() const {
    if (exponent >= 0) return sign() + figures() + std::string(digits == 0 ? 0 : exponent, '0');
    std::string text = std::string(std::max(-magnitude(), 0), '0') + figures();
    return sign() + text.insert(text.size() + exponent, ".");
  }

  [[nodiscard]] std::string scientific() const {
    if (digits == 0) return "0";
    std::string text = figures();
    text.erase(text.find_last_not_of('0') + 1);
    if (text.size() > 1) text.insert(1, ".");
    return fmt::format("{}{}e{}", sign(), text, magnitude());
  }
};

// The least of 1, 2, 5, 10, 20, ... and their tenths that is no less.
Decimal round_step(Real least) {
  const int exponent = static_cast<int>(std::floor(std::log10(least)));
  for (const Real digits : {1, 2, 5}) {
    if (Decimal{digits, exponent}.value() >= least) return {digits, exponent};
  }
  return {1, exponent + 1};
}

// The double nearest to 0.3 is less than that, and still an end that deserves its tick.
void add_tick(Ticks& ticks, const Scale& scale, const Decimal& number, std::string label) {
  constexpr double slack = 1e-6;
  const Real value = number.value();
  const auto position = static_cast<double>(scale.position(value));
  if (position >= -slack && position <= 1 + slack && (ticks.empty() || value > ticks.back().value))
    ticks.push_back({value, std::clamp(position, 0.0, 1.0), std::move(label)});
}

Ticks even_ticks(const Scale& scale, int intervals) {
  const Decimal step =
      round_step(std::max<Real>((scale.high - scale.low) / intervals, scale.whole ? 1 : 0));
  const Real first = std::floor(scale.low / step.value());
  const Real largest = std::max(std::fabs(scale.low), std::fabs(scale.high));
  // Where neighbours differ only in a late digit, an exponent saves nothing.
  const bool plain = largest >= 1e-3L && (largest < 2e6L || step.exponent < 4);
  Ticks ticks;
  for (int i = 0; i <= intervals + 1; ++i) {
    const Decimal number{(first + i) * step.digits, step.exponent};
    add_tick(ticks, scale, number, plain ? number.plain() : number.scientific());
  }
  return ticks;
}

Ticks decade_ticks(const Scale& scale, int intervals) {
  const Real decades = std::log10(scale.high / scale.low);
  const auto stride = static_cast<int>(round_step(std::max<Real>(decades / intervals, 1)).value());
  const bool thirds = decades * 3 <= intervals;
  const bool plain = scale.low > 2e-4L && scale.high < 5e4L;
  Ticks ticks;
  const auto last = static_cast<int>(std::ceil(std::log10(scale.high)));
  for (auto power = static_cast<int>(std::floor(std::log10(scale.low))); power <= last; ++power) {
    for (int digit = 1; power % stride == 0 && digit <= (stride == 1 ? 9 : 1); ++digit) {
      const Decimal number{static_cast<Real>(digit), power};
      const bool major = digit == 1 || (thirds && (digit == 2 || digit == 5));
      add_tick(ticks, scale, number, !major ? "" : plain ? number.plain() : number.scientific());
    }
  }
  return ticks;
}

}  // namespace

int labels_that_fit(const Ticks& ticks, const Ruler& ruler) {
  int count = 0;
  double taken = -HUGE_VAL;
  for (const Tick& tick : ticks) {
    if (tick.label.empty()) continue;
    const double half = ruler.measure(tick.label) / 2;
    if (tick.position * ruler.length - half < taken) return 0;
    taken = tick.position * ruler.length + half;
    ++count;
  }
  return count;
}

Ticks ticks_for(const Scale& scale, const Ruler& ruler,
                const std::function<std::string(Real)>& name) {
  constexpr int most_intervals = 40;
  const auto ticks_at = scale.log && scale.high >= 10 * scale.low ? decade_ticks : even_ticks;
  Ticks best;
  for (int intervals = 1; intervals <= most_intervals; ++intervals) {
    Ticks ticks = ticks_at(scale, intervals);
    for (Tick& tick : ticks) {
      if (name) tick.label = name(tick.value);
      if (!name && ruler.typesets) tick.label = typeset(tick.label);
    }
    const int count = labels_that_fit(ticks, ruler);
    if (count > 0) best = std::move(ticks);
    if (!name && count >= 3 && (intervals + 1) * ruler.spacing > ruler.length) break;
  }
  return best;
}

double widest_label(const Ticks& ticks, const Measure& measure) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, measure(tick.label));
  return widest;
}

}  // namespace ndfn::plot
