// Reads a dataset through H5Dread, one thread at a time, whatever its layout and filters.
#pragma once

#include "io/hdf5/checks/chunk_tree.hpp"
#include "io/records/records.hpp"

namespace ndfn::io::hdf5 {

class LibraryReader final : public RecordReader {
 public:
  // Records have the memory type. `sources` are those of a virtual dataset, to be kept open.
  LibraryReader(Handle dataset, Handle memory_type, const RecordGrid& grid,
                std::vector<Handle> sources);

  [[nodiscard]] hid_t dataset() const { return dataset_; }
  [[nodiscard]] const char* path() const { return path_.c_str(); }

  // Throws if damage could hide one of the box's chunks from HDF5. Reading does this itself.
  void require_sound_index(const Box& box) const;

  // See ChunkTree.
  [[nodiscard]] bool has_tree() const { return tree_.has_value(); }
  [[nodiscard]] std::optional<std::int64_t> offset_of_chunk(const Dims& position) const;

  void read(const Box& box, std::byte* to) const override;

  // The same into the first corner of an array of that shape, whose other records become zero.
  void read_into(const Box& box, const Dims& shape, std::byte* to) const;

 private:
  [[noreturn]] void fail_to_read() const;

  std::vector<Handle> sources_;
  Handle dataset_;
  Handle memory_type_;
  std::string path_;  // of the file
  mutable std::optional<ChunkTree> tree_;
  mutable std::mutex tree_mutex_;
};

}  // namespace ndfn::io::hdf5
