#include "io/input.hpp"

#include <unistd.h>

#include "io/format.hpp"
#include "io/hdf5/input.hpp"
#include "io/npy/header.hpp"
#include "io/npz/input.hpp"
#include "io/os/watch.hpp"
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
  if (path == "-" && file->is_regular()) watch("/dev/stdin");
  if (path == "-" || !file->is_regular()) return {file, Format::npy};
  const Identity identity = identify(*file);
  if (!identity.format) throw Error(identity.refusal);
  if (identity.format != Format::hdf5) watch(path);  // which may first need a repair
  return {file, *identity.format};
}

// Returns the array's offset. The next reader of standard input starts after the array.
std::int64_t pass_over(const File& file, const RecordGrid& grid) {
  const std::int64_t offset = file.position();
  require_whole(grid, file.size() - offset);
  file.skip(grid.bytes_in(grid.shape));
  return offset;
}

OpenArray open_npy(const FilePtr& file, FieldPath fields) {
  StreamPtr stream = file_stream(file);
  const NpyHeader header = read_npy_header(*stream);
  const Selection selection = select_field(header.type, fields);
  const RecordGrid grid = header.grid();
  return {.source = file->is_regular()
                        ? record_source(raw_reader(file, pass_over(*file, grid), grid), selection,
                                        header.order)
                        : stream_source(std::move(stream), grid, selection, header.order),
          .field_ranks = selection.field_ranks};
}

}  // namespace

OpenArray open_array(const std::string& path, const std::optional<std::string>& name,
                     const OpenOptions& options, FieldPath fields) {
  const auto [file, format] = open_input(path);
  if (format == Format::hdf5) return hdf5::open_dataset(path, name, options, fields);
  if (format == Format::npz) return open_npz_member(path, name, fields);
  if (name)
    throw Error("an NPY file holds one array, which has no name; leave out ':" + *name + "'");
  return open_npy(file, fields);
}

SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name) {
  if (open_input(path).format != Format::hdf5) throw Error("only an HDF5 file has attributes");
  return hdf5::open_attribute(path, object, name);
}

std::vector<ArrayInfo> list_arrays(const std::string& path) {
  const auto [file, format] = open_input(path);
  if (format == Format::hdf5) return hdf5::list_datasets(path);
  if (format == Format::npz) return list_npz_members(path);
  const NpyHeader header = read_npy_header(*file_stream(file));
  if (file->is_regular()) pass_over(*file, header.grid());
  return {header.describe()};
}

}  // namespace ndfn::io
