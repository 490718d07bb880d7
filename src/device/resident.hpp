// Runs a program on arrays that lie in a device's memory, and leaves the result there.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "device/work.hpp"
#include "formula/program.hpp"
#include "ndfn/device.hpp"
#include "ndfn/layout.hpp"

namespace ndfn::device {

struct Array {
  DType dtype;
  std::byte* base;
  Layout layout;

  // The real or the imaginary parts of a complex array. A real one is its own only part.
  [[nodiscard]] Array part(std::size_t index) const;
};

struct ResidentTask {
  Device device;
  std::vector<std::variant<double, Array>> inputs;  // they broadcast to the output's shape
  formula::Program program;                         // with one result, or two for a complex output
  std::vector<std::size_t> causes;  // the inputs that must be finite for a NaN to count as new
  std::optional<std::size_t> mask;  // an input; where it is zero or NaN, the output is left alone
  Array output;                     // it may coincide with an input, but not overlap one otherwise
};

struct ResidentCounts {
  Tally tally{};
  std::int64_t careful = 0;
};

// Returns when the work is done. `threads` of the host finish what the kernels decline.
ResidentCounts run(const ResidentTask& task, int threads);

}  // namespace ndfn::device
