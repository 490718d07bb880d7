// Lists and reads a file or a store whose bytes a fuzzer chose. It may fail only with an Error.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "io/input.hpp"
#include "job/overview.hpp"
#include "ndfn/error.hpp"

namespace ndfn::fuzz {

// It is the same for all of a process's inputs.
inline std::string scratch(const std::string& name) {
  return std::filesystem::temp_directory_path() / ("ndfn-fuzz-" + std::to_string(getpid())) / name;
}

inline void write(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

template <class Action>
void allow_errors(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.message().empty()) std::abort();
  }
}

// Its first and last few elements, unless its chunks would take the fuzzer's memory.
inline void read_corners(const Source& source) {
  const Dims& shape = source.shape();
  if (element_count(shape) == 0 || element_count(source.storage().chunks) > 1 << 20) return;
  Box box = Box::whole(shape);
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    box.count[axis] = std::min<std::int64_t>(shape[axis], axis + 3 < shape.size() ? 1 : 3);
  Buffer buffer;
  source.read(box, buffer);
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    box.start[axis] = shape[axis] - box.count[axis];
  source.read(box, buffer);
}

inline void read_all(const std::string& path) {
  constexpr std::size_t most_arrays = 8;
  const auto read = [&](const std::optional<std::string>& name) {
    allow_errors([&] { read_corners(*io::open_array(path, name).source); });
  };
  read(std::nullopt);
  allow_errors([&] {
    std::vector<io::ArrayInfo> arrays = io::list_arrays(path);
    arrays.resize(std::min(arrays.size(), most_arrays));
    for (const io::ArrayInfo& array : arrays) read(array.name);
    job::overview_of(path, arrays);
  });
}

}  // namespace ndfn::fuzz
