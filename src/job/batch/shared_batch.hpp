// Shares the files of a batch among the ranks. The root rank's observer hears of all, in their
// order.
#pragma once

#include "job/batch/batch_plan.hpp"

namespace ndfn::job {

// Runs these files in this process alone, and returns whether the batch goes on.
using RunFiles = std::function<bool(std::size_t first, std::size_t end, const BatchObserver&)>;

// All ranks call it. After a failure, the others finish the files of their round.
void share_files(const Batch& batch, const BatchPlan& plan, const BatchObserver& observer,
                 const RunFiles& run_files);

}  // namespace ndfn::job
