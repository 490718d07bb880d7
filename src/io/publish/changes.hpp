// Changes to a file's old bytes, each with both its forms.
#pragma once

#include "io/os/file.hpp"

namespace ndfn::io {

// Neither a kill nor a power cut parts a write within one.
inline constexpr std::int64_t sector_size = 512;

// It starts at a multiple of that.
struct Change {
  std::int64_t offset;
  std::string before;
  std::string after;
};

// How much of a list of changes a file shows. It is `changed` if some sector is neither wholly as
// before nor wholly as after, since another program has then written there.
enum class Applied { none, some, all, changed };

Applied how_far_applied(const File& file, std::span<const Change> changes);

// Writes one form of the changes, which are in rising order. Those that lie near each other go in
// one call, so that a kill seldom falls between them.
void write_changes(const File& file, std::span<const Change> changes, std::string Change::*form);

}  // namespace ndfn::io
