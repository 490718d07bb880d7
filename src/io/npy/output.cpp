// Results without a container: an NPY file, and NPY or text on standard output.
#include <unistd.h>

#include <utility>

#include "io/npy/header.hpp"
#include "io/output_file.hpp"
#include "io/print/text_sink.hpp"
#include "io/publish/new_file.hpp"
#include "io/records/raw_sink.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

std::vector<std::unique_ptr<Sink>> only_sink(std::unique_ptr<Sink> sink) {
  std::vector<std::unique_ptr<Sink>> sinks;
  sinks.push_back(std::move(sink));
  return sinks;
}

// The header waits for the first tile, so that a run that fails at once writes nothing.
class NpyPipeSink final : public Sink {
 public:
  NpyPipeSink(FilePtr pipe, const RawArray& array)
      : Sink(array.dtype, array.shape, array.order, true),
        pipe_(std::move(pipe)),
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

class StandardOutput final : public OutputFile {
 public:
  explicit StandardOutput(bool is_terminal) : is_terminal_(is_terminal) {}

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    const RawArray& array = results[0].array;
    const FilePtr out = File::duplicate(STDOUT_FILENO);
    if (results[0].destination.kind == Destination::Kind::npy_pipe)
      return only_sink(std::make_unique<NpyPipeSink>(out, array));
    return only_sink(
        text_sink(out, array.dtype, array.shape, is_terminal_ && is_long(array.shape)));
  }

 private:
  bool is_terminal_;
};

class NpyOutput final : public OutputFile {
 public:
  NpyOutput(std::string path, const OutputOptions& options)
      : path_(std::move(path)), options_(options) {
    if (exists_as(path_, Format::npy, options)) require_overwrite(options);
    replace_ = access(path_.c_str(), F_OK) == 0 && options.overwrite;
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    file_ = std::make_unique<NewFile>(path_, options_.for_new_file(replace_));
    return only_sink(npy_sink(file_->file(), results[0].array));
  }

  void prepare() override { file_->prepare(); }
  void publish() override { file_->publish(); }

 private:
  std::string path_;
  OutputOptions options_;
  bool replace_ = false;
  std::unique_ptr<NewFile> file_;
};

}  // namespace

OutputFilePtr standard_output(const Destination& destination, const OutputOptions& options) {
  const bool is_terminal = !options.is_relayed && isatty(STDOUT_FILENO) != 0;
  if (destination.kind == Destination::Kind::npy_pipe && is_terminal) {
    throw Error(
        "it is a terminal, and NPY is binary; redirect it, or leave out -o to print values");
  }
  return std::make_unique<StandardOutput>(is_terminal);
}

OutputFilePtr npy_output(const Destination& destination, const OutputOptions& options) {
  return std::make_unique<NpyOutput>(destination.path, options);
}

}  // namespace ndfn::io
