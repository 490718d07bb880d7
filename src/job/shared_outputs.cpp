#include "job/shared_outputs.hpp"

namespace ndfn::job {

SharedOutputs::SharedOutputs(std::span<io::Destination> destinations, io::OutputOptions options,
                             engine::Ranks* ranks)
    : ranks_(ranks) {
  options.is_shared = ranks != nullptr;
  if (ranks == nullptr || ranks->is_root()) own_.emplace(destinations, options);
  if (ranks == nullptr) return;
  // By then the root rank has locked each file, and recovered it.
  for (io::Destination& destination : destinations) {
    destination.model = ranks->from_root(destination.model);
    if (!own_ && destination.is_file()) locks_.emplace_back(destination.path);
  }
}

void SharedOutputs::wait_for_all() const {
  if (ranks_ != nullptr) ranks_->exchange({});
}

}  // namespace ndfn::job
