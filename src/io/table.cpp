// A row for each file format. No other file includes from the formats' folders.
#include "io/format.hpp"
#include "io/hdf5/format.hpp"
#include "io/npy/format.hpp"
#include "io/npz/format.hpp"

namespace ndfn::io {

std::span<const Format> formats() {
  using enum Capability;
  static const std::vector<Format> table{
      {.name = "NPY",
       .article = "an",
       .extensions = {{".npy"}},
       .recognises = npy::recognises,
       .capabilities = {fields, f_order, pipes},
       .list = npy::list,
       .open = npy::open,
       .create = npy::create},
      {.name = "NPZ",
       .article = "an",
       .extensions = {{".npz"}},
       .recognises = npz::recognises,
       .capabilities = {names, fields, f_order},
       .codecs = {Codec::gzip},
       .list = npz::list,
       .open = npz::open,
       .create = npz::create,
       .stored_name = npz::stored_name},
      {.name = "netCDF-3",
       .recognises = [](const InputFile& input) { return input.start.starts_with("CDF"); },
       .refusal = "it is netCDF-3, which ndfn does not read; convert it with 'nccopy -k nc4'"},
      {.name = "HDF4",
       .recognises = [](const InputFile& input) { return input.start.starts_with("\16\3\23\1"); },
       .refusal = "it is HDF4, which ndfn does not read; convert it with h4toh5"},
      {.name = "MATLAB 5",
       .recognises = [](const InputFile& input) { return input.start.starts_with("MATLAB 5"); },
       .refusal = "it is a MATLAB 5 file, which ndfn does not read; save it with -v7.3"},
      {.name = "gzip",
       .recognises = [](const InputFile& input) { return input.start.starts_with("\x1f\x8b"); },
       .refusal = "it is compressed with gzip; decompress it, or pipe it in with zcat"},
      // It is last, since its signature may lie far into a file.
      {.name = "HDF5",
       .article = "an",
       .extensions = {{".h5"}, {".hdf5"}, {".nc", Model::netcdf}, {".nc4", Model::netcdf}},
       .recognises = hdf5::recognises,
       .capabilities = {names, fields, metadata, chunks, checksums, any_ending, repairs},
       .codecs = {Codec::gzip, Codec::zstd},
       .list = hdf5::list,
       .open = hdf5::open,
       .open_attribute = hdf5::open_attribute,
       .create = hdf5::create,
       .stored_name = hdf5::stored_name,
       .reserves_attribute = hdf5::reserves_attribute,
       .prepare_process = hdf5::take_over_locking},
  };
  return table;
}

}  // namespace ndfn::io
