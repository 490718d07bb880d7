// Checks an object's header, and finds the layout message in it.
#pragma once

#include "io/hdf5/checks/metadata.hpp"

namespace ndfn::io::hdf5 {

// Of the object at that path from `location`, which need not be open. Nothing if it has none, or if
// its header cannot be read from this file. Throws if any part of the header is damaged.
std::optional<Block> checked_layout(const Metadata& file, hid_t location, const char* path = ".");

}  // namespace ndfn::io::hdf5
