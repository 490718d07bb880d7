// Runs of a batch at once, a thread each.
#pragma once

#include "job/batch/batch.hpp"

namespace ndfn::job {

// An outcome, with what was logged on the way.
struct Finished {
  struct Remark {
    bool is_warning;
    std::string text;
  };

  Outcome outcome;
  std::vector<Remark> remarks;

  // It adds to the remarks.
  Log recorder();
  void replay(const Log& log) const;
};

using Attempt = std::function<Outcome(std::size_t place, const Log& log, const Gate& gate)>;

// The runs publish in turn, and those that finished are returned. They end after a failure, unless
// they `keep_going`, and before a run that has a chunk too large for its share of the memory.
std::vector<Finished> run_side_by_side(std::size_t count, std::size_t threads, bool keep_going,
                                       const Attempt& attempt);

// Signals wait meanwhile, so an attempt calls this after each tile.
void end_if_signalled();

}  // namespace ndfn::job
