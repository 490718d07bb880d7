// An array of a file, opened for reading.
#pragma once

#include <any>
#include <map>
#include "io/array_info.hpp"
#include "io/cf/grid.hpp"

namespace ndfn::io {

// What the operands of one job that name the same file have in common.
struct SharedFile {
  std::vector<std::optional<std::string>> names;  // of all their arrays
  std::any state{};  // what a table keeps from the first of them, so that it is parsed only once
};

struct OpenOptions {
  std::int64_t cache_bytes = 16 << 20;  // for decoded chunks that a read uses only in part
  bool raw = false;                     // no unpacking, and no missing values
  int threads = 1;                      // for a format that is parsed as it is opened
  std::map<std::string, SharedFile>* shared_files = nullptr;  // by path

  // Null if there is none.
  [[nodiscard]] SharedFile* shared_file(const std::string& path) const {
    if (shared_files == nullptr) return nullptr;
    const auto found = shared_files->find(path);
    return found != shared_files->end() ? &found->second : nullptr;
  }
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
  std::string calendar{};
};

}  // namespace ndfn::io
