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
  bool netcdf = false;

  [[nodiscard]] bool is_file() const { return kind == Kind::npy || kind == Kind::hdf5; }
  [[nodiscard]] std::string label() const;
};

struct Result {
  Destination destination;
  RawArray array;
  std::vector<Attribute> attributes;  // for the formats that have them
};

// Throws unless all can be written, without harm to each other or to anything that is there, other
// than the named arrays if `overwrite` allows.
void check_destinations(std::span<const Destination> destinations, bool overwrite);

// A sink for each. Several may share an HDF5 file, so finish none before all are written.
std::vector<std::unique_ptr<Sink>> create_sinks(std::span<const Result> results, bool overwrite);

}  // namespace ndfn::io
