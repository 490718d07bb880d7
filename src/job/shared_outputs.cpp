#include "job/shared_outputs.hpp"

namespace ndfn::job {

TeamOutputs::TeamOutputs(std::span<io::Destination> destinations, io::OutputOptions options,
                         engine::Team* team)
    : team_(team) {
  options.is_shared = team != nullptr;
  if (team == nullptr || team->leads()) own_.emplace(destinations, options);
  if (team == nullptr) return;
  // By then the leader has locked each file, and recovered it.
  for (io::Destination& destination : destinations) {
    destination.model = team->from_leader(destination.model);
    if (!own_ && destination.is_file()) locks_.emplace_back(destination.path);
  }
}

void TeamOutputs::wait_for_all() const {
  if (team_ != nullptr) team_->exchange({});
}

}  // namespace ndfn::job
