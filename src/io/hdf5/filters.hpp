// The filters of a chunked dataset.
#pragma once

#include <array>
#include <optional>

#include "io/chunks/codec.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Its one parameter is the level.
inline constexpr H5Z_filter_t zstd_filter = 32015;

// Lets HDF5 create and read datasets with that filter, without a plugin. Repeating it is harmless.
void register_zstd_filter();

struct Filter {
  // Places among the parameters of scale-offset, and of n-bit for a plain number.
  static constexpr std::size_t element_count = 2;
  static constexpr std::size_t element_size = 4;

  H5Z_filter_t id;
  std::string name;
  std::array<unsigned, 8> parameters;  // the first few, or 0
};

// From a dataset's creation properties, in the order in which they were applied.
std::vector<Filter> filters_of(hid_t properties);

// Nothing unless ndfn decodes them all itself.
std::optional<std::vector<Stage>> stages_of(const std::vector<Filter>& filters);

// Throws unless a chunk that the scale-offset filter made holds all the bits that HDF5 will take
// from it.
void require_sound_scaled_chunk(const Filter& filter, std::span<const std::byte> stored);

}  // namespace ndfn::io::hdf5
