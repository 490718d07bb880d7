// A result as an NPY file, or as NPY on standard output.
#include <unistd.h>

#include <utility>

#include "base/options.hpp"
#include "io/npy/format.hpp"
#include "io/npy/header.hpp"
#include "io/publish/new_file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::npy {
namespace {

// The header waits for the first tile, so that a run that fails at once writes nothing.
class PipeSink final : public Sink {
 public:
  PipeSink(FilePtr pipe, const RawArray& array)
      : Sink(array.dtype, array.shape, array.order, true),
        pipe_(std::move(pipe)),
        header_(format_header(array)) {}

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

class PipeOutput final : public OutputFile {
 public:
  explicit PipeOutput(const OutputOptions& options) {
    if (!options.goes_to_terminal()) return;
    throw Error("it is a terminal, and NPY is binary; redirect it" +
                where_offered(fmt::format(", or leave out {} to print values", Option::output)));
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    return only_sink(std::make_unique<PipeSink>(File::duplicate(STDOUT_FILENO), results[0].array));
  }
};

class FileOutput final : public OutputFile {
 public:
  FileOutput(const Destination& destination, const OutputOptions& options)
      : path_(destination.path), options_(options) {
    if (exists_as(path_, *destination.format, options)) require_overwrite(options);
    replace_ = access(path_.c_str(), F_OK) == 0 && options.overwrite;
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    file_ = std::make_unique<NewFile>(path_, options_.for_new_file(replace_));
    return only_sink(start_file(file_->file(), results[0].array));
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

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options) {
  if (!destinations[0].is_file()) return std::make_unique<PipeOutput>(options);
  return std::make_unique<FileOutput>(destinations[0], options);
}

}  // namespace ndfn::io::npy
