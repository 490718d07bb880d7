// The formats of the table, as messages list them.
#pragma once

#include "io/format.hpp"

namespace ndfn::io {

// Some formats, in alphabetical order.
class FormatNames {
 public:
  static FormatNames read_with(Capability capability);
  static FormatNames written_with(Capability capability);
  static FormatNames compressed();

  // As in "an HDF5 or NPZ".
  [[nodiscard]] std::string any() const;
  // As in "NPY and NPZ".
  [[nodiscard]] std::string all() const;

 private:
  template <class Test>
  explicit FormatNames(Test is_wanted);

  std::vector<std::string> names_;
};

// "neither an NPY, an NPZ nor an HDF5".
std::string none_that_is_read();

// ".npy, .npz or .h5".
std::string any_extension();

// "gzip or zstd".
std::string any_codec_of(const Format& format);

}  // namespace ndfn::io
