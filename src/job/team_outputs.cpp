#include "job/team_outputs.hpp"

namespace ndfn::job {

TeamOutputs::TeamOutputs(std::span<io::Destination> destinations, const io::OutputOptions& options,
                         engine::Team* team) {
  if (team == nullptr || team->leads()) own_.emplace(destinations, options);
  if (team == nullptr) return;
  // By then the leader has locked each file, and recovered it.
  for (io::Destination& destination : destinations) {
    destination.netcdf = team->from_leader(destination.netcdf);
    if (!own_ && destination.is_file()) locks_.emplace_back(destination.path);
  }
}

}  // namespace ndfn::job
