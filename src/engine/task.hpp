// What the engine is asked to do, and what it reports.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formula/program.hpp"
#include "math/kernel/isa.hpp"
#include "ndfn/device.hpp"
#include "tensor/tile.hpp"
#include "tensor/words.hpp"

namespace ndfn::engine {

struct Input {
  std::string label;         // for messages
  SourcePtr source;          // already broadcast to the task's shape
  bool has_missing = false;  // whether it may have the mark of a missing element
};

// How an output stores a missing element.
struct MissingValue {
  std::optional<ElementBytes> element{};  // without one, that is an error
  bool is_reserved = false;               // whether no other element may look the same
};

// Values are stored as (value - offset) / scale in an integer type, and NaN as a missing element.
struct Packing {
  DType dtype;
  double scale;
  double offset;
};

struct Output {
  std::string label;
  Sink* sink;
  std::vector<std::size_t> causes;  // the inputs that must be finite for a NaN to count as new
  MissingValue missing{};
  // Says what gave a new NaN or infinity, from that element's value in each cause.
  std::function<std::string(std::span<const std::complex<double>>)> explain{};
  // With one, the program gives its terms, and those with the mark of a missing element are
  // skipped. The sink holds float64, or complex128 for a complex product, and has length 1 along
  // the axes that are dropped.
  std::optional<formula::Reduction> reduction{};
  std::optional<Packing> packing{};
};

struct Task {
  Dims shape;
  std::vector<Input> inputs;
  formula::Program program;  // with a result for each output, and two for a complex one
  // They agree in their reductions' axes. Their sinks agree in shape and order, and in chunks if
  // they have any. At most one is sequential, and then any chunks are consecutive runs of it.
  // If the task accumulates, no sink is sequential, and an input only if the terms may come in any
  // order and there is room for all accumulators.
  std::vector<Output> outputs;
  // Where this is false nothing is computed. The result there is the input `fill`, or without one,
  // what the sink already holds.
  std::optional<formula::Program> condition{};
  std::optional<std::size_t> fill{};
  // Where an input is missing, this says for each output whether it is too. Without it, all are.
  std::optional<formula::Program> missing{};
  // Of a task that accumulates. Its sinks have that order too, if they are long in several axes.
  Order order_of_terms = Order::c;

  [[nodiscard]] bool accumulates() const { return outputs[0].reduction.has_value(); }
  [[nodiscard]] Order order() const {
    return accumulates() ? order_of_terms : outputs[0].sink->order();
  }
  [[nodiscard]] Axes reduced_axes() const {
    const auto& reduction = outputs[0].reduction;
    return reduction ? reduction->axes : Axes{};
  }
};

// Told the elements done: none as a pass over an array starts, and then more after each tile, from
// any thread. It may throw, which ends the pass.
using Progress = std::function<void(std::int64_t done, std::int64_t total)>;

class Ranks;

struct Settings {
  int threads = 1;
  std::optional<std::size_t> block{};  // by default, what keeps the registers in cache
  std::int64_t memory = std::int64_t{64} << 20;
  std::int64_t spare_memory = 0;  // what tiles may take besides, to spare a thread or a copy
  math::Isa isa = math::Isa::baseline;
  Device device{};
  Ranks* ranks = nullptr;  // if other processes share the work
  Progress progress = [](std::int64_t /*done*/, std::int64_t /*total*/) {};
};

// The first element of a kind, in C order. It passes between processes as plain bytes.
struct FirstElement {
  Dims index;
  std::array<char, 256> origin{};  // what Output::explain says of it, ending in a null
};

struct Counts {
  std::int64_t elements = 0;
  std::int64_t masked = 0;
  std::int64_t missing = 0;
  std::int64_t new_nan = 0;  // from finite inputs
  std::int64_t new_inf = 0;
  std::int64_t careful = 0;
  std::optional<FirstElement> first_nan;  // of the new ones
  std::optional<FirstElement> first_inf;

  Counts& operator+=(const Counts& other);
};

}  // namespace ndfn::engine
