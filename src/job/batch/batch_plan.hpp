// What a batch's runs read and write, worked out before any of them starts.
#pragma once

#include <algorithm>

#include "job/batch/batch.hpp"

namespace ndfn::job {

struct BatchPlan {
  std::vector<bool> skipped;  // of each file
  // Whether no run reads or writes a file that another writes, and none prints its values.
  bool is_independent = true;

  [[nodiscard]] std::size_t runs() const {
    return std::count(skipped.begin(), skipped.end(), false);
  }
};

// With several ranks, these two give all ranks the root rank's answer.

BatchPlan plan_of(const Batch& batch);

// Whether every array that the request would write is there, and under `updates` up to date.
bool is_done(const Request& request);

}  // namespace ndfn::job
