// Reads a filtered dataset chunk by chunk, decoding outside HDF5's lock where it can.
#pragma once

#include "io/codec.hpp"
#include "io/hdf5/library_reader.hpp"

namespace ndfn::io::hdf5 {

// `stages` lead from the library reader's records to the stored chunks. Without them, it decodes.
ReaderPtr chunk_reader(std::unique_ptr<LibraryReader> library,
                       std::optional<std::vector<Stage>> stages, std::int64_t cache_bytes);

}  // namespace ndfn::io::hdf5
