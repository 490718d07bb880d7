// A derivative to 1e-9, from differences of a function that is known only in long double.
#pragma once

#include <algorithm>
#include <array>

#include "math/precise/long_double.hpp"

namespace ndfn::math::summation {

struct Steps {
  LongDouble first;
  LongDouble most;
  int attempts;
  // The function's error is `noise` times the sum of its size and `least_size`.
  LongDouble noise;
  LongDouble least_size = 0;
  LongDouble amplitude = 0;  // of the derivative
};

struct Difference {
  LongDouble change;  // over one step
  LongDouble truncation;
  LongDouble noise;
};

// If the truncation or the noise is too great, the step is changed. The result is NaN if no step
// will do.
template <class Stencil>
LongDouble at_best_step(Stencil stencil, const Steps& steps) {
  constexpr LongDouble tolerance = 5e-10L;
  LongDouble wanted = std::min(steps.first, steps.most);
  for (int attempt = 0; attempt < steps.attempts; ++attempt) {
    const LongDouble h = std::ldexp(1.0L, std::ilogb(wanted));
    const auto [change, truncation, noise] = stencil(h);
    if (std::isnan(change)) break;
    const LongDouble allowed = tolerance * std::max(std::fabs(change), steps.amplitude * h);
    if (noise + truncation <= allowed) return change / h;
    const LongDouble excess = (noise + truncation) / allowed;
    if (truncation > noise) {
      wanted = h * std::max(0.5L / std::pow(excess, 0.2L), 0x1p-12L);
    } else {
      if (2 * h > steps.most) break;
      wanted = std::min(4 * h * excess, steps.most);
    }
  }
  return not_a_number;
}

// `function` takes the change in the argument. The differences are central and of the sixth order,
// and those of the second and fourth tell their error.
template <class Function>
LongDouble differenced(Function function, const Steps& steps) {
  const auto stencil = [&](LongDouble h) -> Difference {
    std::array<LongDouble, 3> d{};
    LongDouble size = 0;
    for (std::size_t k = 0; k < d.size(); ++k) {
      const LongDouble up = function((k + 1) * h);
      const LongDouble down = std::isnan(up) ? up : function((k + 1) * -h);
      if (std::isnan(down)) return {not_a_number, 0, 0};
      d[k] = up - down;
      size = std::max({size, std::fabs(up), std::fabs(down)});
    }
    const LongDouble fourth = (8 * d[0] - d[1]) / 12;
    const LongDouble sixth = (45 * d[0] - 9 * d[1] + d[2]) / 60;
    const LongDouble noise = 2 * steps.noise * (size + steps.least_size);
    const LongDouble fall = std::fabs(sixth - fourth) / (std::fabs(fourth - d[0] / 2) + noise);
    return {sixth, std::fabs(sixth - fourth) * std::clamp(8 * fall, 0x1p-10L, 1.0L), noise};
  };
  return at_best_step(stencil, steps);
}

// By Newton's series, for an argument that is too near its least value for steps on both sides.
template <class Function>
LongDouble differenced_forwards(Function function, const Steps& steps) {
  const LongDouble start = function(0);
  const auto stencil = [&](LongDouble h) -> Difference {
    std::array<LongDouble, 7> d{start};
    for (std::size_t k = 1; k < d.size(); ++k) d[k] = function(k * h);
    const LongDouble size = std::max(std::fabs(d.front()), std::fabs(d.back()));
    Difference found{0, 0, 28 * steps.noise * (size + steps.least_size)};
    for (std::size_t order = 1; order < d.size(); ++order) {
      for (std::size_t k = 0; k + order < d.size(); ++k) d[k] -= d[k + 1];
      found.change -= d[0] / order;
      found.truncation = std::fabs(d[0]);
    }
    return found;
  };
  return at_best_step(stencil, steps);
}

}  // namespace ndfn::math::summation
