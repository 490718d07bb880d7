// Tells a file's format from its signature.
#pragma once

#include <optional>

#include "io/os/file.hpp"

namespace ndfn::io {

enum class Format { npy, npz, hdf5 };

struct Identity {
  std::optional<Format> format;
  std::string refusal{};      // without a format: what the file is, and what to do
  bool holds_arrays = false;  // a known container, readable or not
};

// For a regular file.
Identity identify(const File& file);

}  // namespace ndfn::io
