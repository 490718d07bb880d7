// Where results go.
#pragma once

#include "io/cf/grid.hpp"
#include "io/cf/model.hpp"
#include "io/chunks/codec.hpp"
#include "io/format.hpp"
#include "io/os/turn.hpp"
#include "io/publish/new_file.hpp"
#include "io/records/raw.hpp"

namespace ndfn::io {

struct Destination {
  const Format* format = nullptr;  // null for values that are printed
  bool is_pipe = false;            // whether the format goes to standard output
  std::string path = "-";
  std::optional<std::string> name{};  // as Format::stored_name() gives it
  Model model = Model::plain;

  [[nodiscard]] bool is_printed() const { return format == nullptr; }
  [[nodiscard]] bool is_file() const { return !is_printed() && !is_pipe; }
  [[nodiscard]] bool has(Capability capability) const {
    return format != nullptr && format->has(capability);
  }
  [[nodiscard]] std::string label() const;
};

struct Result {
  Destination destination;
  RawArray array;
  // Each of the rest is set only for a format that has it.
  std::optional<Stage> compression{};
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
  bool is_shared = false;             // whether other processes may write parts of a new file
  std::optional<int> zarr_version{};  // of a new store
  int digits = 0;                     // of text, or 0 for the fewest that read back exactly
  int threads = 1;                    // that make the text of a table
  bool waits = true;                  // for other runs that write the same file
  std::function<void(const std::string&)> on_long_wait{};  // is told the path of the file

  // Whether standard output is read on a terminal.
  [[nodiscard]] bool goes_to_terminal() const;

  [[nodiscard]] NewFileOptions for_new_file(bool replace) const {
    return {replace, sync, is_shared};
  }
};

// Unless they are published, destroying this leaves every file as it was.
class Outputs {
 public:
  // Throws unless all can be written, without harm to each other or to anything that is there,
  // other than the named arrays if `overwrite` allows. It waits for other runs that write the same
  // files, and locks those, so it must come before operands are opened. A destination in an
  // existing file gets the stricter of its own model and the file's.
  Outputs(std::span<Destination> destinations, const OutputOptions& options);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // These take a result for each destination. The first throws if the disk is too small for one, or
  // if those of one file do not go together.
  void check(std::span<const Result> results) const;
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
    std::unique_ptr<Turn> turn;
    std::unique_ptr<OutputFile> file;
  };

  std::vector<Group> groups_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

}  // namespace ndfn::io
