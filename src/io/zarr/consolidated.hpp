// Consolidated metadata: a group's copy of the metadata of everything under it.
#pragma once

#include "io/zarr/draft.hpp"
#include "io/zarr/store.hpp"

namespace ndfn::io::zarr {

struct Consolidated {
  std::string key;  // of the file that has it
  std::string text;
  std::string old{};
  std::optional<std::string> without{};  // the file with no copy, unless it would then be absent
};

// For a new store, whose root is the draft's first entry.
Consolidated consolidated_root(const Draft& draft);

// The files of a store that have such a copy and must learn of the draft's entries.
std::vector<Consolidated> consolidated_updates(const Store& store, const Draft& draft);

}  // namespace ndfn::io::zarr
