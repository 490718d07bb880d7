// The coordinates that ndfn stored for a result, and that go when it is replaced.
#pragma once

#include <span>

#include "io/hdf5/write/driver.hpp"

namespace ndfn::io::hdf5 {

// Tells it from the user's own variables, which are never removed.
void mark_as_copy(hid_t dataset);
bool is_copy(hid_t dataset);

// The paths of those that nothing else uses. `replaced` are the paths of datasets.
std::vector<std::string> spent_coordinates(hid_t file, std::span<const std::string> replaced);

// Frees their names at once. Their space stays taken until the handles are closed.
std::vector<Handle> unlink_all(const OverlaidFile& file, std::span<const std::string> paths);

}  // namespace ndfn::io::hdf5
