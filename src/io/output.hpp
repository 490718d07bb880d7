// Where results go.
#pragma once

#include "io/cf/grid.hpp"
#include "io/cf/model.hpp"
#include "io/chunks/codec.hpp"
#include "io/format.hpp"
#include "io/publish/new_file.hpp"
#include "io/records/raw.hpp"

namespace ndfn::io {

struct Destination {
  enum class Kind { text, npy_pipe, npy, npz, hdf5 };

  Kind kind = Kind::text;
  std::string path = "-";
  std::optional<std::string> name{};  // a dataset's absolute path, or a member of an NPZ file
  Model model = Model::hdf5;

  [[nodiscard]] bool is_netcdf() const { return model != Model::hdf5; }
  [[nodiscard]] bool is_file() const { return kind != Kind::text && kind != Kind::npy_pipe; }
  [[nodiscard]] std::string label() const;
};

struct Result {
  Destination destination;
  RawArray array;
  std::optional<Stage> compression{};
  // The rest is for HDF5 only.
  std::vector<Attribute> attributes{};
  Grid grid{};
  Dims chunks{};  // empty for contiguous
  bool checksum = false;
};

struct OutputOptions {
  bool overwrite = false;
  bool sync = false;
  // Whether standard output passes through a launcher, whose terminal says nothing of its reader.
  bool is_relayed = false;
  bool is_shared = false;  // whether other processes may write parts of a new file

  [[nodiscard]] NewFileOptions for_new_file(bool replace) const {
    return {replace, sync, is_shared};
  }
};

class OutputFile;

// Unless they are published, destroying this leaves every file as it was.
class Outputs {
 public:
  // Throws unless all can be written, without harm to each other or to anything that is there,
  // other than the named arrays if `overwrite` allows. It locks the files that it will change, so
  // it must come before operands are opened. Destinations in a file that netCDF wrote are marked
  // so.
  Outputs(std::span<Destination> destinations, const OutputOptions& options);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // These take a result for each destination. The first throws if the disk is too small for one.
  static void check_space(std::span<const Result> results);
  std::vector<Sink*> create(std::span<const Result> results);

  // After the last tile. It completes what goes to standard output.
  void finish();
  // All that is slow or likely to fail, and then the rest.
  void prepare();
  void publish();

 private:
  struct Group {
    std::string label;
    std::vector<std::size_t> members;
    std::unique_ptr<OutputFile> file;
  };

  std::vector<Group> groups_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

}  // namespace ndfn::io
