// Arguments for any function, most of them awkward.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <random>

#include "math/function.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math {

inline constexpr std::size_t sample_count = 1024;
using Columns = std::array<std::vector<double>, max_arity>;

// One for each real number that the kernel takes.
inline std::vector<Argument> real_arguments(const Function& function) {
  std::vector<Argument> all;
  for (const Argument& argument : function.arguments)
    all.insert(all.end(), argument.is_complex ? 2 : 1, argument);
  return all;
}

// Every third element is on the working range. Each argument of the others is from there, from all
// magnitudes, or from values that break things. Every second element is of float32 numbers.
inline Columns hostile_arguments(const Function& function) {
  constexpr std::array hostile{not_a_number, infinity, -infinity, 0.0,      -0.0,
                               5e-324,       1e-300,   1e300,     -1.0,     2.5,
                               1023.0,       1024.0,   2e9,       -0x1.8p52};
  std::mt19937_64 random(7);
  Columns columns;
  const std::vector<Argument> arguments = real_arguments(function);
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    const Argument& argument = arguments[a];
    for (std::size_t i = 0; i < sample_count; ++i) {
      const std::uint64_t kind = i % 3 == 0 ? 0 : random() % 3;
      const double value = kind == 0
                               ? std::uniform_real_distribution(argument.low, argument.high)(random)
                               : std::exp2(std::uniform_real_distribution(-8.0, 10.0)(random));
      columns[a].push_back(kind == 2        ? hostile[random() % hostile.size()]
                           : argument.whole ? std::rint(value)
                           : i % 2 == 0     ? static_cast<float>(value)
                                            : value);
    }
  }
  return columns;
}

inline bool has_real_kernel(const Function& function) {
  return function.is_computed() && function.yields != Yields::complex;
}

inline bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

}  // namespace ndfn::math
