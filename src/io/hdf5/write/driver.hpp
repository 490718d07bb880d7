// An HDF5 file whose every read and write goes through an Overlay.
#pragma once

#include "io/hdf5/library.hpp"
#include "io/publish/overlay.hpp"

namespace ndfn::io::hdf5 {

inline constexpr std::string_view writing = "cannot write the HDF5 file";

// Without timestamps, so that a command always writes the same bytes, and with the order of links,
// without which netCDF cannot append. `kind` is a class of file or group properties.
Handle group_properties(hid_t kind);
Handle dataset_properties();
Handle link_properties();

// Hold the Lock to use it.
class OverlaidFile {
 public:
  // An empty file is created anew. In any other, all that is allocated lies past the old end,
  // unless the file keeps a record of its free space.
  explicit OverlaidFile(const Overlay& overlay);
  OverlaidFile(const OverlaidFile&) = delete;
  OverlaidFile& operator=(const OverlaidFile&) = delete;
  // Unless it was closed, what HDF5 still has to write never reaches the file.
  ~OverlaidFile();

  [[nodiscard]] hid_t id() const { return handle_; }
  [[nodiscard]] Overlay& overlay() const;

  // HDF5 cannot recover from a failed write, so it is never told of one. This throws it.
  void require_written() const;

  // Everything in it must be closed first.
  void close();

  struct Medium;

 private:
  std::shared_ptr<Medium> medium_;
  Handle handle_;
};

}  // namespace ndfn::io::hdf5
