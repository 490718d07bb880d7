// A request's outputs, which only the root rank has if several ranks run it.
#pragma once

#include <deque>

#include "engine/ranks/ranks.hpp"
#include "io/os/write_lock.hpp"
#include "io/output.hpp"

namespace ndfn::job {

class SharedOutputs {
 public:
  // As io::Outputs. The ranks may be null.
  SharedOutputs(std::span<io::Destination> destinations, io::OutputOptions options,
                engine::Ranks* ranks);

  // Null on any other rank.
  io::Outputs* own() { return own_ ? &*own_ : nullptr; }

  // Also throws if another rank has failed.
  void wait_for_all() const;

 private:
  engine::Ranks* ranks_;
  std::optional<io::Outputs> own_;
  std::deque<io::WriteLock::Borrowed> locks_;
};

}  // namespace ndfn::job
