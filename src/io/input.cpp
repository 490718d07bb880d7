#include "io/input.hpp"

#include <unistd.h>

#include "io/format.hpp"
#include "io/hdf5/read.hpp"
#include "io/npy_header.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

struct OpenInput {
  FilePtr file;
  Format format;
};

OpenInput open_input(const std::string& path) {
  const FilePtr file = path == "-" ? File::duplicate(STDIN_FILENO) : File::open(path);
  if (file->is_terminal()) throw Error("it is a terminal; pipe NPY data in");
  if (path == "-" || !file->is_regular()) return {file, Format::npy};
  const Identity identity = identify(*file);
  if (!identity.format) throw Error(identity.refusal);
  return {file, *identity.format};
}

SourcePtr npy_source(const FilePtr& file, const NpyHeader& header) {
  if (header.unreadable) throw Error(*header.unreadable);
  if (!file->is_regular()) return pipe_source(file, header.array);
  SourcePtr source = raw_source(file, file->position(), header.array);
  file->skip(header.array.bytes());  // The next reader of standard input starts after the array.
  return source;
}

}  // namespace

OpenArray open_array(const std::string& path, const std::optional<std::string>& name,
                     const OpenOptions& options) {
  const auto [file, format] = open_input(path);
  if (format == Format::hdf5) return hdf5::open_dataset(path, name, options);
  if (name)
    throw Error("an NPY file holds one array, which has no name; leave out ':" + *name + "'");
  return {npy_source(file, read_npy_header(*file))};
}

SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name) {
  if (open_input(path).format != Format::hdf5) throw Error("only an HDF5 file has attributes");
  return hdf5::open_attribute(path, object, name);
}

std::vector<ArrayInfo> list_arrays(const std::string& path) {
  const auto [file, format] = open_input(path);
  if (format == Format::hdf5) return hdf5::list_datasets(path);
  const NpyHeader header = read_npy_header(*file);
  ArrayInfo info;
  info.type = header.descr;
  info.unreadable = header.unreadable;
  info.shape = header.array.shape;
  info.order = header.array.order;
  if (!header.unreadable) {
    info.type = name_of(npy_source(file, header)->dtype());  // refuses a file that is cut short
    info.element_size = size_of(header.array.dtype);
    info.big_endian = header.array.swapped == (std::endian::native == std::endian::little);
  }
  return {info};
}

}  // namespace ndfn::io
