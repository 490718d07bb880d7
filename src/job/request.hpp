// A whole command: from the formula and operands as typed to published results.
#pragma once

#include "engine/task.hpp"
#include "io/output.hpp"
#include "job/log.hpp"
#include "job/result.hpp"

namespace ndfn::job {

struct Request {
  // With a function, the operands are its arguments. With a formula, each is NAME=OPERAND.
  const math::Function* function = nullptr;
  formula::Text formula;
  std::string formula_file;  // if it came from one
  std::vector<std::string> operands;
  std::optional<std::string> where, fill, deriv, upstream;
  std::optional<std::string> from;      // the file that has the names which nothing else defines
  std::vector<std::string> outputs;     // SPEC or STEP=SPEC; without any, the values are printed
  std::vector<std::string> unchecked;   // coordinates that need not agree
  std::vector<std::string> selections;  // NAME=VALUE or NAME=FROM..TO, for every operand
  std::optional<DType> dtype;
  std::optional<Order> order;
  StorageOptions storage;
  io::OutputOptions output_options;
  // If there is one, it gives a sink for each result, in place of any outputs.
  std::function<std::vector<Sink*>(std::span<const io::Result>)> receiver;

  bool updates = false;  // whether the results record when they were made
  bool raw = false;
  bool strict = false;
  bool dry_run = false;
  engine::Settings settings;
};

struct Effort {
  std::size_t ranks = 1;
  int threads = 0;  // of each
  double seconds = 0;
};

struct Report {
  std::vector<io::Result> results;
  std::vector<std::string> plan;  // a line for each operand, result and stage
  engine::Counts counts;
  std::optional<std::string> failed_check;  // why --strict published no file
  Effort effort{};
};

// Whether a result goes to standard output.
bool prints_arrays(const Request& request);

// Is given the step that publishes the results. If it throws instead, every file stays as it was.
using Gate = std::function<void(const std::function<void()>& publish)>;
inline const Gate open_gate = [](const auto& publish) { publish(); };

// With several ranks, all ranks call it, and all fail if one does.
Report run(const Request& request, const Log& log, const Gate& gate = open_gate);

}  // namespace ndfn::job
