#include "io/hdf5/read/library_reader.hpp"

#include <fmt/core.h>

#include <cstring>

#include "io/hdf5/filters.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view reading = "cannot read the dataset";

Handle selected(Handle space, const Box& box) {
  if (box.count.empty()) return space;
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, sizes_of(box.start).data(),
                            sizes_of(box.step).data(), sizes_of(box.count).data(), nullptr));
  return space;
}

void require_filters(hid_t dataset) {
  for (const Filter& filter : filters_of(own(H5Dget_create_plist(dataset)))) {
    if (H5Zfilter_avail(filter.id) > 0) continue;
    throw Error(
        fmt::format("it is compressed with {} (filter {}), for which HDF5 has no plugin; install "
                    "one, or set HDF5_PLUGIN_PATH",
                    filter.name, filter.id));
  }
}

}  // namespace

LibraryReader::LibraryReader(Handle dataset, Handle memory_type, const RecordGrid& grid,
                             std::vector<Handle> sources)
    : RecordReader(grid),
      sources_(std::move(sources)),
      dataset_(std::move(dataset)),
      memory_type_(std::move(memory_type)),
      path_(file_name(dataset_)),
      tree_(with_context(reading, [&] { return ChunkTree::of(dataset_); })) {}

void LibraryReader::require_sound_index(const Box& box) const {
  const std::lock_guard lock(tree_mutex_);
  with_context(reading, [&] {
    if (tree_) tree_->require_sound(box);
  });
}

std::optional<std::int64_t> LibraryReader::offset_of_chunk(const Dims& position) const {
  const std::lock_guard lock(tree_mutex_);
  return with_context(reading, [&] { return tree_.value().offset_of(position); });
}

void LibraryReader::read(const Box& box, std::byte* to) const {
  read_into(box, box.count, to);
}

void LibraryReader::read_into(const Box& box, const Dims& shape, std::byte* to) const {
  require_sound_index(box);
  // HDF5 leaves unwritten parts alone if the dataset's fill time is "never".
  std::memset(to, 0, static_cast<std::size_t>(grid().bytes_in(shape)));
  // HDF5 takes several kilobytes for each chunk that one call touches.
  const std::int64_t most_chunks = grid().chunks.empty() ? INT64_MAX : 256;
  for_parts(box, grid().chunks, most_chunks, [&](const Box& part, const Dims& at) {
    const Lock lock(path());
    const Handle in_file = selected(own(H5Dget_space(dataset_)), part);
    const Handle in_memory =
        selected(make_space(shape), {at, part.count, Dims::filled(at.size(), 1)});
    if (H5Dread(dataset_, memory_type_, in_memory, in_file, H5P_DEFAULT, to) < 0) fail_to_read();
  });
}

// A filter that is not there matters only once a chunk turns out to have used it.
void LibraryReader::fail_to_read() const {
  const std::string cause = last_cause();
  require_filters(dataset_);
  for (const Handle& source : sources_) require_filters(source);
  throw Error(fmt::format("{}: {}", reading, cause));
}

}  // namespace ndfn::io::hdf5
