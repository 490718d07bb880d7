// Reading an NPY file by offset, and a pipe in order.
#include "io/npy/format.hpp"
#include "io/npy/header.hpp"

namespace ndfn::io::npy {
namespace {

// Returns the array's offset, and leaves the file's position after the array.
std::int64_t pass_over(const File& file, const RecordGrid& grid) {
  const std::int64_t offset = file.position();
  require_whole(grid, file.size() - offset);
  file.skip(grid.bytes_in(grid.shape));
  return offset;
}

}  // namespace

// A file that ends within the signature counts too, so that it is reported as cut short.
bool recognises(const InputFile& input) {
  return !input.start.empty() && (input.start.starts_with(magic) || magic.starts_with(input.start));
}

std::vector<ArrayInfo> list(const InputFile& input) {
  const Header header = read_header(*file_stream(input.file, input.taken));
  if (input.file->is_regular()) pass_over(*input.file, header.grid());
  return {header.describe()};
}

OpenArray open(const InputFile& input, const std::optional<std::string>& /*name*/,
               const OpenOptions& /*options*/, FieldPath fields) {
  const FilePtr& file = input.file;
  StreamPtr stream = file_stream(file, input.taken);
  const Header header = read_header(*stream);
  const Selection selection = select_field(header.type, fields);
  const RecordGrid grid = header.grid();
  return {.source = file->is_regular()
                        ? record_source(raw_reader(file, pass_over(*file, grid), grid), selection,
                                        header.order)
                        : stream_source(std::move(stream), grid, selection, header.order),
          .field_ranks = selection.field_ranks};
}

}  // namespace ndfn::io::npy
