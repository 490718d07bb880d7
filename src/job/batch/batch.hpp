// One request, run once for each of many files.
#pragma once

#include "job/request.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {

struct Batch {
  Request pattern;  // in which {}, {stem} and {dir} stand for parts of a file's name
  std::vector<std::string> files;
  bool keep_going = false;
  bool skip_existing = false;
};

// A run with neither a report nor an error was skipped.
struct Outcome {
  std::string file;
  std::optional<Report> report{};
  std::optional<Error> error{};

  [[nodiscard]] bool has_failed() const { return error || (report && report->failed_check); }
};

// Calls to the log and to `ended` come from the calling thread, in the order of the files.
struct BatchObserver {
  Log log;
  std::function<void(const Outcome&)> ended;
  // In files, with fractions. As for a pass of the engine, any thread may call it.
  std::function<void(double done, double total)> progress;
};

// Throws, before any work, if the pattern is wrong or two runs would write one array. Without
// `keep_going` the first failure is the last outcome, and no later run publishes anything.
void run(const Batch& batch, const BatchObserver& observer);

}  // namespace ndfn::job
