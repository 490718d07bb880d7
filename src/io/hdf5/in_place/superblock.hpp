// The end-of-file address in HDF5's superblock, from which HDF5 allocates all new space.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ndfn::io::hdf5 {

// Enough for a superblock of any version.
inline constexpr std::size_t most_superblock_bytes = 160;

struct Superblock {
  std::int64_t offset = 0;  // in the file
  std::string bytes;

  // `bytes` may go on past its end. Throws for a version that is not known.
  static Superblock at(std::int64_t offset, std::string_view bytes);

  // The same but for that address, which is given from the start of the file.
  [[nodiscard]] Superblock ending_at(std::int64_t end) const;
  [[nodiscard]] std::int64_t end() const;

  bool operator==(const Superblock&) const = default;
};

}  // namespace ndfn::io::hdf5
