// A request's outputs, which only the leader has if a team runs it.
#pragma once

#include <deque>

#include "engine/ranks/ranks.hpp"
#include "io/os/write_lock.hpp"
#include "io/output.hpp"

namespace ndfn::job {

class TeamOutputs {
 public:
  // As io::Outputs. The team may be null.
  TeamOutputs(std::span<io::Destination> destinations, io::OutputOptions options,
              engine::Team* team);

  // Null on any other member.
  io::Outputs* own() { return own_ ? &*own_ : nullptr; }

  // Also throws if another member has failed.
  void wait_for_all() const;

 private:
  engine::Team* team_;
  std::optional<io::Outputs> own_;
  std::deque<io::WriteLock::Borrowed> locks_;
};

}  // namespace ndfn::job
