// What the engine is asked to do, and what it reports.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formula/program.hpp"
#include "math/target.hpp"
#include "tensor/tile.hpp"

namespace ndfn::engine {

struct Input {
  std::string label;  // for messages
  SourcePtr source;   // already broadcast to the result's shape
};

struct Task {
  formula::Program program;
  std::vector<Input> inputs;
  // Both or neither. Where the mask is false, the result is the fill and nothing is computed.
  std::optional<Input> mask;
  std::optional<Input> fill;
  Sink* sink = nullptr;

  // The inputs, then the mask and the fill.
  std::vector<Input*> operands();
  [[nodiscard]] std::vector<const Input*> operands() const;
};

struct Settings {
  int threads = 1;
  std::size_t block = 2048;
  std::int64_t memory = std::int64_t{64} << 20;
  math::Target target = math::Target::baseline;
};

struct Counts {
  std::int64_t elements = 0;
  std::int64_t masked = 0;
  std::int64_t missing = 0;
  std::int64_t new_nan = 0;  // from finite inputs
  std::int64_t new_inf = 0;
  std::int64_t careful = 0;
  std::optional<Dims> first_new;  // the first of those NaNs and infinities, in C order

  Counts& operator+=(const Counts& other);
};

}  // namespace ndfn::engine
