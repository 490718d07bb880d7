// Space at the end of an HDF5 file that a transaction has claimed. The superblock covers it, so no
// other program is ever given bytes that a killed run wrote there.
#pragma once

#include <utility>

#include "io/hdf5/in_place/superblock.hpp"
#include "io/os/undo.hpp"

namespace ndfn::io::hdf5 {

// How far a file reaches.
struct FileState {
  std::int64_t size = 0;
  Superblock head;
};

// Its functions are safe in a signal handler.
struct Reservation final : Claim {
  Reservation() = default;
  Reservation(FileState smaller, FileState larger)
      : without(std::move(smaller)), with(std::move(larger)) {}

  FileState without;
  FileState with;

  // Whether the file still has that extent, so that nobody has stored anything after it.
  [[nodiscard]] bool stands(int descriptor) const noexcept;

  // Returns whether the file then has the extent `without`. If not, it is sound but longer.
  [[nodiscard]] bool give_back(int descriptor) const noexcept override;
};

}  // namespace ndfn::io::hdf5
