// Writes a chunked dataset, encoding its chunks on the calling threads and outside HDF5's lock.
#pragma once

#include "io/chunks/codec.hpp"
#include "io/hdf5/write/driver.hpp"
#include "io/records/raw.hpp"

namespace ndfn::io::hdf5 {

// The stages are the dataset's filters. The file and the dataset must outlive the sink.
std::unique_ptr<Sink> chunk_sink(const OverlaidFile& file, hid_t dataset, const RawArray& array,
                                 const Dims& chunks, std::span<const Stage> stages);

}  // namespace ndfn::io::hdf5
