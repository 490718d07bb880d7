// The header of NumPy's NPY format, versions 1 to 3.
#pragma once

#include <optional>
#include <string>

#include "io/raw.hpp"

namespace ndfn::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyHeader {
  RawArray array;
  std::string descr;
  // Why the elements cannot be read, if they cannot; array.dtype then means nothing.
  std::optional<std::string> unreadable;
};

// From the text of the header's dict.
NpyHeader parse_npy_header(std::string_view text);

// Reads from the file's position, and leaves that at the first element.
NpyHeader read_npy_header(const File& file);

// Everything before the first element, as NumPy lays it out.
std::string format_npy_header(const RawArray& array);

}  // namespace ndfn::io
