// The progress bar. Nothing is drawn in a command's first second.
#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

#include "engine/task.hpp"

namespace ndfn::cli {

class ProgressBar {
 public:
  explicit ProgressBar(std::string_view unit) : unit_(unit) {}

  // Any thread may report. Nothing done starts a pass, and all done removes the bar.
  void update(double done, double total);

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view unit_;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();  // of the pass
  Clock::time_point next_drawing_ = start_ + std::chrono::seconds(1);
  double done_ = 0;
};

// Draws a bar for each pass of the engine.
engine::Progress element_progress();

}  // namespace ndfn::cli
