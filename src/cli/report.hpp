// Tells how eval and the function commands went.
#pragma once

#include "job/batch/batch.hpp"

namespace ndfn::cli {

// Prints the error, the report for programs or the plan, as fits, and returns the exit status. The
// outcome has a file only under --each.
int report_outcome(const job::Outcome& outcome, const job::Request& request, bool json,
                   const job::Log& log);

}  // namespace ndfn::cli
