#include "io/output.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/hdf5/read.hpp"
#include "io/hdf5/write.hpp"
#include "io/new_file.hpp"
#include "io/npy_header.hpp"
#include "io/text_sink.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

class NewFileSink final : public RawSink {
 public:
  NewFileSink(std::shared_ptr<NewFile> file, std::int64_t offset, const RawArray& array,
              std::string label)
      : RawSink(file->file(), offset, array), file_(std::move(file)), label_(std::move(label)) {}

  void write(const Box& box, const std::byte* data) override {
    with_context(label_, [&] { RawSink::write(box, data); });
  }

  void finish() override {
    with_context(label_, [this] { file_->publish(); });
  }

 private:
  std::shared_ptr<NewFile> file_;
  std::string label_;
};

// The header waits for the first tile, so that a run that fails at once writes nothing.
class NpyPipeSink final : public Sink {
 public:
  explicit NpyPipeSink(const RawArray& array)
      : Sink(array.dtype, array.shape, array.order, true),
        pipe_(File::duplicate(STDOUT_FILENO)),
        header_(format_npy_header(array)) {}

  void write(const Box& box, const std::byte* data) override {
    send({data, static_cast<std::size_t>(element_count(box.count)) * size_of(storage().dtype)});
  }

  void finish() override { send({}); }

 private:
  void send(std::span<const std::byte> bytes) {
    with_context("standard output", [&] {
      pipe_->write(bytes_of(std::exchange(header_, "")));
      pipe_->write(bytes);
    });
  }

  FilePtr pipe_;
  std::string header_;
};

// The indices of the destinations that each file, or standard output, would get.
using Sharers = std::vector<std::size_t>;

std::vector<Sharers> by_file(std::span<const Destination> destinations) {
  std::map<std::filesystem::path, Sharers> files;
  for (std::size_t i = 0; i < destinations.size(); ++i) {
    const Destination& destination = destinations[i];
    Sharers& sharers = files[with_context(destination.label(), [&] {
      return destination.is_file() ? final_path(destination.path) : "";
    })];
    for (const std::size_t other : sharers) {
      const std::string mine = destination.name.value_or("") + "/";
      const std::string theirs = destinations[other].name.value_or("") + "/";
      if (mine.starts_with(theirs) || theirs.starts_with(mine)) {
        throw Error(destination.label() + ": two outputs would go to the same place");
      }
    }
    sharers.push_back(i);
  }
  std::vector<Sharers> all;
  for (const auto& [path, sharers] : files) all.push_back(sharers);
  return all;
}

void check_existing_hdf5(const std::string& path, std::span<const std::string> names,
                         bool overwrite) {
  const auto [has_name, has_other] = hdf5::survey(path, names);
  if (has_other || !has_name) {
    throw Error(has_name ? "it exists already, in a file with other content, and ndfn cannot "
                           "change an existing HDF5 file; write to a new file"
                         : "ndfn cannot add to an existing HDF5 file; write to a new file");
  }
  if (!overwrite) throw Error("it exists already; use --overwrite to replace it");
}

// Returns whether a file will be replaced.
bool check_file(std::span<const Destination> destinations, const Sharers& sharers, bool overwrite) {
  const Destination& destination = destinations[sharers[0]];
  if (destination.kind == Destination::Kind::npy_pipe && isatty(STDOUT_FILENO) != 0) {
    throw Error(
        "it is a terminal, and NPY is binary; redirect it, or leave out -o to print values");
  }
  if (!destination.is_file()) return false;
  const std::filesystem::path folder = final_path(destination.path).parent_path();
  if (access(folder.c_str(), W_OK) != 0) throw_errno("cannot create a file in " + folder.string());
  struct stat status {};
  if (stat(destination.path.c_str(), &status) != 0) return false;
  if (!S_ISREG(status.st_mode)) throw Error("it exists, and is not a regular file");

  const Identity identity = identify(*File::open(destination.path));
  const bool wants_hdf5 = destination.kind == Destination::Kind::hdf5;
  if (wants_hdf5 && identity.format == Format::hdf5) {
    std::vector<std::string> names;
    for (const std::size_t i : sharers) names.push_back(destinations[i].name.value());
    check_existing_hdf5(destination.path, names, overwrite);
  } else if (identity.holds_arrays || (wants_hdf5 && status.st_size > 0)) {
    throw Error("the file exists in another format, and replacing it would lose what it holds");
  } else if (!overwrite) {
    throw Error("it exists already; use --overwrite to replace it");
  }
  // A rename would get round the file's own permissions.
  if (access(destination.path.c_str(), W_OK) != 0) throw_errno("cannot replace the file");
  return true;
}

std::unique_ptr<Sink> standard_output_sink(const Result& result) {
  const RawArray& array = result.array;
  if (result.destination.kind == Destination::Kind::npy_pipe)
    return std::make_unique<NpyPipeSink>(array);
  const FilePtr out = File::duplicate(STDOUT_FILENO);
  return text_sink(out, array.dtype, array.shape, out->is_terminal());
}

// Writes all but the elements, and returns where those of each result belong.
std::vector<std::int64_t> lay_out(const NewFile& file, std::span<const Result> results) {
  if (results[0].destination.kind == Destination::Kind::npy) {
    const std::string header = format_npy_header(results[0].array);
    file.file()->write_at(0, bytes_of(header));
    return {std::ssize(header)};
  }
  std::vector<hdf5::NewDataset> datasets;
  for (const auto& [destination, array, attributes] : results) {
    file.file()->require_space(array.bytes());
    datasets.push_back({destination.name.value(), array, attributes});
  }
  return hdf5::lay_out_file(file.temporary_path(), datasets);
}

}  // namespace

std::string Destination::label() const {
  if (!is_file()) return "standard output";
  return name ? path + ":" + *name : path;
}

void check_destinations(std::span<const Destination> destinations, bool overwrite) {
  for (const Sharers& sharers : by_file(destinations)) {
    with_context(destinations[sharers[0]].label(),
                 [&] { check_file(destinations, sharers, overwrite); });
  }
}

std::vector<std::unique_ptr<Sink>> create_sinks(std::span<const Result> results, bool overwrite) {
  std::vector<Destination> destinations;
  for (const Result& result : results) destinations.push_back(result.destination);
  std::vector<std::unique_ptr<Sink>> sinks(results.size());
  const auto create = [&](const Sharers& sharers) {
    const bool replace = check_file(destinations, sharers, overwrite);
    const std::size_t first = sharers[0];
    if (!destinations[first].is_file()) {
      sinks[first] = standard_output_sink(results[first]);
      return;
    }
    std::vector<Result> content;
    for (const std::size_t i : sharers) content.push_back(results[i]);
    const auto file = std::make_shared<NewFile>(destinations[first].path, replace);
    const std::vector<std::int64_t> offsets = lay_out(*file, content);
    for (std::size_t k = 0; k < sharers.size(); ++k) {
      sinks[sharers[k]] = std::make_unique<NewFileSink>(file, offsets[k], content[k].array,
                                                        content[k].destination.label());
    }
  };
  for (const Sharers& sharers : by_file(destinations)) {
    with_context(destinations[sharers[0]].label(), [&] { create(sharers); });
  }
  return sinks;
}

}  // namespace ndfn::io
