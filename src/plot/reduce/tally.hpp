// The range of some elements, and counts of those that have no place on the scale.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "plot/chart/scale.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::plot {

// Why an element is set apart. NaN counts as missing.
enum Apart : std::uint8_t { missing, not_positive, minus_infinity, plus_infinity, apart_kinds };

template <class T>
auto number_of(T element) {
  if constexpr (std::is_arithmetic_v<T>) {
    return element;
  } else {
    return static_cast<double>(element);
  }
}

template <class Number>
bool has_place(Number value, bool log) {
  return std::isfinite(value) && (!log || value > 0);
}

// For a value without a place.
inline Apart why_apart(double value) {
  if (std::isinf(value)) return value > 0 ? plus_infinity : minus_infinity;
  return std::isnan(value) ? missing : not_positive;
}

// The same, whatever the order in which elements are added.
struct Tally {
  Real low = HUGE_VALL;
  Real high = -HUGE_VALL;
  std::array<std::int64_t, apart_kinds> apart{};

  [[nodiscard]] bool has_values() const { return low <= high; }

  template <class T>
  static Tally of(std::span<const T> elements, bool log) {
    using Limits = std::numeric_limits<decltype(number_of(T{}))>;
    Tally tally;
    auto least = Limits::max();
    auto most = Limits::lowest();
    for (const T element : elements) {
      if (const auto value = number_of(element); has_place(value, log)) {
        least = std::min(least, value);
        most = std::max(most, value);
      } else {
        ++tally.apart[why_apart(value)];
      }
    }
    if (least > most) return tally;
    return {static_cast<Real>(least), static_cast<Real>(most), tally.apart};
  }

  void add(const Tally& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    for (std::size_t kind = 0; kind < apart_kinds; ++kind) apart[kind] += other.apart[kind];
  }
};

}  // namespace ndfn::plot
