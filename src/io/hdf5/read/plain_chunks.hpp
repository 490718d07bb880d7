// Reads chunks without filters by offset, on all threads and in any parts.
#pragma once

#include "io/hdf5/read/library_reader.hpp"
#include "io/os/file.hpp"

namespace ndfn::io::hdf5 {

// The records are the bytes in `file`, which holds the dataset. If its chunks are small, or their
// index is not a ChunkTree, this returns the library's reader.
ReaderPtr plain_chunk_reader(std::unique_ptr<LibraryReader> library, FilePtr file);

}  // namespace ndfn::io::hdf5
