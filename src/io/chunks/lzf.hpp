// LZF, the filter that h5py has built in. conda-forge has no HDF5 plugin for it.
#pragma once

#include <cstddef>
#include <span>

namespace ndfn::io {

// Returns how much of `to` it filled. Throws if the data is damaged or does not fit.
std::size_t lzf_decode(std::span<const std::byte> from, std::span<std::byte> to);

}  // namespace ndfn::io
