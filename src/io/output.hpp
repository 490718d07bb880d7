// Where a result goes.
#pragma once

#include "io/array_info.hpp"
#include "io/format.hpp"
#include "io/raw.hpp"

namespace ndfn::io {

struct Destination {
  enum class Kind { text, npy_pipe, npy, hdf5 };

  Kind kind = Kind::text;
  std::string path = "-";
  std::optional<std::string> name{};  // a dataset's absolute path

  [[nodiscard]] bool is_file() const { return kind == Kind::npy || kind == Kind::hdf5; }
  [[nodiscard]] std::string label() const;
};

// Throws unless the destination can be written without harm to anything that is there, other than
// the named array if `overwrite` allows. Returns whether a file will be replaced.
bool check_destination(const Destination& destination, bool overwrite);

// The attributes go to formats that have them. A file appears when the sink is finished.
std::unique_ptr<Sink> create_sink(const Destination& destination, const RawArray& array,
                                  bool overwrite, const std::vector<Attribute>& attributes);

}  // namespace ndfn::io
