#include "io/output.hpp"

#include <sys/stat.h>
#include <unistd.h>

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
  NewFileSink(std::unique_ptr<NewFile> file, std::int64_t offset, const RawArray& array,
              std::string label)
      : RawSink(file->file(), offset, array), file_(std::move(file)), label_(std::move(label)) {}

  void write(const Box& box, const std::byte* data) override {
    with_context(label_, [&] { RawSink::write(box, data); });
  }

  void finish() override {
    with_context(label_, [this] { file_->publish(); });
  }

 private:
  std::unique_ptr<NewFile> file_;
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

void check_existing_hdf5(const Destination& destination, bool overwrite) {
  const auto [has_name, has_other] = hdf5::survey(destination.path, destination.name.value());
  if (has_other || !has_name) {
    throw Error(has_name ? "it exists already, in a file with other content, and ndfn cannot "
                           "change an existing HDF5 file; write to a new file"
                         : "ndfn cannot add to an existing HDF5 file; write to a new file");
  }
  if (!overwrite) throw Error("it exists already; use --overwrite to replace it");
}

}  // namespace

std::string Destination::label() const {
  if (!is_file()) return "standard output";
  return name ? path + ":" + *name : path;
}

bool check_destination(const Destination& destination, bool overwrite) {
  if (destination.kind == Destination::Kind::npy_pipe && isatty(STDOUT_FILENO) != 0) {
    throw Error(
        "it is a terminal, and NPY is binary; redirect it, or leave out -o to print values");
  }
  struct stat status {};
  if (!destination.is_file() || stat(destination.path.c_str(), &status) != 0) return false;
  if (!S_ISREG(status.st_mode)) throw Error("it exists, and is not a regular file");

  const Identity identity = identify(*File::open(destination.path));
  const bool wants_hdf5 = destination.kind == Destination::Kind::hdf5;
  if (wants_hdf5 && identity.format == Format::hdf5) {
    check_existing_hdf5(destination, overwrite);
  } else if (identity.holds_arrays || (wants_hdf5 && status.st_size > 0)) {
    throw Error("the file exists in another format, and replacing it would lose what it holds");
  } else if (!overwrite) {
    throw Error("it exists already; use --overwrite to replace it");
  }
  // A rename would get round the file's own permissions.
  if (access(destination.path.c_str(), W_OK) != 0) throw_errno("cannot replace the file");
  return true;
}

std::unique_ptr<Sink> create_sink(const Destination& destination, const RawArray& array,
                                  bool overwrite, const std::vector<Attribute>& attributes) {
  const bool replace = check_destination(destination, overwrite);
  if (destination.kind == Destination::Kind::npy_pipe) return std::make_unique<NpyPipeSink>(array);
  if (destination.kind == Destination::Kind::text) {
    const FilePtr out = File::duplicate(STDOUT_FILENO);
    return text_sink(out, array.dtype, array.shape, out->is_terminal());
  }
  auto file = std::make_unique<NewFile>(destination.path, replace);
  std::int64_t offset = 0;
  if (destination.kind == Destination::Kind::hdf5) {
    file->file()->require_space(array.bytes());
    offset =
        hdf5::lay_out_file(file->temporary_path(), destination.name.value(), array, attributes);
  } else {
    const std::string header = format_npy_header(array);
    file->file()->write_at(0, bytes_of(header));
    offset = static_cast<std::int64_t>(header.size());
  }
  return std::make_unique<NewFileSink>(std::move(file), offset, array, destination.label());
}

}  // namespace ndfn::io
