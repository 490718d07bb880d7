// A row for each file format. No other file includes from the formats' folders.
#include "io/format.hpp"
#include "io/hdf5/format.hpp"
#include "io/netcdf3/format.hpp"
#include "io/npy/format.hpp"
#include "io/npz/format.hpp"
#include "io/text/format.hpp"
#include "io/zarr/format.hpp"

namespace ndfn::io {

namespace {

// In either byte order, classic or big.
bool is_tiff(const InputFile& input) {
  using namespace std::string_view_literals;
  const std::string start = input.start.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

}  // namespace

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
      // It comes before NPZ, since both may be zip archives.
      {.name = "Zarr",
       .extensions = {{".zarr"}},
       .recognises = zarr::recognises,
       .capabilities = {names, metadata, chunks, only_chunks, versions, checksums, any_ending},
       .codecs = {Codec::gzip, Codec::zstd},
       .list = zarr::list,
       .open = zarr::open,
       .open_attribute = zarr::open_attribute,
       .global_attributes = zarr::global_attributes,
       .create = zarr::create,
       .stored_name = zarr::stored_name,
       .reserves_attribute = zarr::reserves_attribute},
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
       .recognises = netcdf3::recognises,
       .write_refusal = "it is netCDF-3, to which ndfn cannot add; write to a new file, or first "
                        "convert it with 'nccopy -k nc4'",
       .capabilities = {names, metadata},
       .list = netcdf3::list,
       .open = netcdf3::open,
       .open_attribute = netcdf3::open_attribute,
       .global_attributes = netcdf3::global_attributes},
      {.name = "HDF4",
       .recognises = [](const InputFile& input) { return input.start.starts_with("\16\3\23\1"); },
       .refusal = "it is HDF4, which ndfn does not read; convert it with h4toh5"},
      {.name = "MATLAB 5",
       .recognises = [](const InputFile& input) { return input.start.starts_with("MATLAB 5"); },
       .refusal = "it is a MATLAB 5 file, which ndfn does not read; save it with -v7.3"},
      {.name = "GRIB",
       .recognises =
           [](const InputFile& input) {
             return input.start.starts_with("GRIB") &&
                    (input.start.ends_with('\1') || input.start.ends_with('\2'));
           },
       .refusal =
           "it is GRIB, which ndfn does not read; convert it with 'cdo -f nc4 copy IN OUT.nc'"},
      {.name = "FITS",
       .recognises =
           [](const InputFile& input) {
             return input.start == "SIMPLE  " && input.file->read_text_at(8, 1) == "=";
           },
       .refusal = "it is FITS, which ndfn does not read; convert it in Python with "
                  "numpy.save('OUT.npy', astropy.io.fits.getdata('IN'))"},
      {.name = "TIFF",
       .recognises = is_tiff,
       .refusal = "it is TIFF, which ndfn does not read; convert it with 'gdal_translate -of "
                  "netCDF -co WRITE_BOTTOMUP=NO IN OUT.nc', or in Python with "
                  "numpy.save('OUT.npy', tifffile.imread('IN'))"},
      // Its signature may lie far into a file, even after text.
      {.name = "HDF5",
       .article = "an",
       .extensions = {{".h5"}, {".hdf5"}, {".nc", Model::netcdf}, {".nc4", Model::netcdf}},
       .recognises = hdf5::recognises,
       .capabilities = {names, fields, metadata, chunks, checksums, any_ending, repairs},
       .codecs = {Codec::gzip, Codec::zstd},
       .list = hdf5::list,
       .open = hdf5::open,
       .open_attribute = hdf5::open_attribute,
       .global_attributes = hdf5::global_attributes,
       .create = hdf5::create,
       .stored_name = hdf5::stored_name,
       .reserves_attribute = hdf5::reserves_attribute,
       .prepare_process = hdf5::take_over_locking},
      {.name = "text table",
       .extensions = {{".csv"}, {".tsv"}, {".txt"}, {".csv.gz"}, {".tsv.gz"}, {".txt.gz"}},
       .recognises = text::recognises,
       .capabilities = {names, columns},
       .list = text::list,
       .open = text::open,
       .create = text::create,
       .stored_name = text::stored_name},
      {.name = "gzip",
       .recognises = [](const InputFile& input) { return input.start.starts_with("\x1f\x8b"); },
       .refusal = "it is compressed with gzip; decompress it, or pipe it in with zcat"},
  };
  return table;
}

}  // namespace ndfn::io
