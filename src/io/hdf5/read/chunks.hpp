// The chunks of a filtered dataset, which are decoded outside HDF5's lock where they can be.
#pragma once

#include "io/hdf5/filters.hpp"
#include "io/hdf5/read/library_reader.hpp"

namespace ndfn::io::hdf5 {

// `as_stored` is whether the library reader's records are the bytes that the filters give. If not,
// or if ndfn lacks a filter, the library reader decodes.
ReaderPtr filtered_reader(std::unique_ptr<LibraryReader> library,
                          const std::vector<Filter>& filters, bool as_stored,
                          std::int64_t cache_bytes);

}  // namespace ndfn::io::hdf5
