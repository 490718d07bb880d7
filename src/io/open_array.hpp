// An array of a file, opened for reading.
#pragma once

#include "io/array_info.hpp"
#include "io/cf/grid.hpp"

namespace ndfn::io {

struct OpenOptions {
  std::int64_t cache_bytes = 16 << 20;  // for decoded chunks that a read uses only in part
  bool raw = false;                     // no unpacking, and no missing values
};

struct OpenArray {
  SourcePtr source;
  std::optional<std::string> caveat{};     // why its stored values may not be what the user means
  std::vector<std::size_t> field_ranks{};  // how many trailing axes each field of the path added
  Grid grid{};
  bool has_missing = false;     // whether elements may have the mark of a missing one
  bool holds_integers = false;  // even though the source gives them as float64
  bool holds_float16 = false;   // even though it gives them as float32
  std::string units{};
};

}  // namespace ndfn::io
