// The coordinates that ndfn stored for a result, and that go when it is replaced.
#pragma once

#include <span>

#include "io/hdf5/driver.hpp"

namespace ndfn::io::hdf5 {

// The paths of those that nothing else uses. `replaced` are the paths of datasets. Only a file that
// ndfn created has any, since in another they may be the user's own.
std::vector<std::string> spent_coordinates(hid_t file, std::span<const std::string> replaced);

// Frees their names at once. Their space stays taken until the handles are closed.
std::vector<Handle> unlink_all(const OverlaidFile& file, std::span<const std::string> paths);

}  // namespace ndfn::io::hdf5
