// Results in an NPZ file. Each is first an NPY file without a name; libzip then writes a new
// archive of those and the old members, which it copies without decoding them.
#include <unistd.h>

#include <algorithm>
#include <deque>

#include "base/utf8.hpp"
#include "io/npy/header.hpp"
#include "io/npz/format.hpp"
#include "io/npz/zip_source.hpp"
#include "io/os/write_lock.hpp"
#include "io/publish/new_file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::npz {
namespace {

class ArchiveEdit {
 public:
  ArchiveEdit(FilePtr from, FilePtr to) {
    const ZipSource& source = sources_.emplace_back(std::move(from), std::move(to));
    zip_error_t error{};
    zip_source_t* shared = source.share();
    archive_.reset(zip_open_from_source(shared, 0, &error));
    if (archive_) return;
    zip_source_free(shared);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail(cause);
  }

  // As NumPy finds it: without the suffix or else with it, and the last of several with one name.
  [[nodiscard]] std::optional<zip_int64_t> member_called(const std::string& name) const {
    for (const std::string& member : {name, name + ".npy"}) {
      for (zip_int64_t index = zip_get_num_entries(archive_.get(), 0); index-- > 0;) {
        const char* found = zip_get_name(archive_.get(), index, 0);
        if (found != nullptr && member == found) return index;
      }
    }
    return std::nullopt;
  }

  void put(const Result& result, FilePtr content) {
    const std::string& name = result.destination.name.value();
    zip_source_t* shared = sources_.emplace_back(std::move(content), nullptr).share();
    const std::optional<zip_int64_t> old = member_called(name);
    const zip_int64_t index =
        old ? (zip_file_replace(archive_.get(), *old, shared, 0) == 0 ? *old : -1)
            : zip_file_add(archive_.get(), (name + ".npy").c_str(), shared, ZIP_FL_ENC_GUESS);
    if (index < 0) zip_source_free(shared);
    require(index);
    const int level = result.compression ? result.compression->parameter : 0;
    require(zip_set_file_compression(archive_.get(), index,
                                     level > 0 ? ZIP_CM_DEFLATE : ZIP_CM_STORE, level));
    constexpr zip_uint16_t first_day = 1 << 5 | 1;  // of 1980, so that no time is recorded
    require(zip_file_set_dostime(archive_.get(), index, 0, first_day, 0));
  }

  void write() {
    require(zip_close(archive_.get()));
    std::ignore = archive_.release();
  }

 private:
  void require(zip_int64_t status) const {
    if (status < 0) fail(zip_strerror(archive_.get()));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    for (const ZipSource& source : sources_) source.rethrow();
    throw Error("cannot update the NPZ file: " + cause);
  }

  std::deque<ZipSource> sources_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
};

// libzip marks a name as UTF-8 by a looser test than Python's, and NumPy could then open no member.
// One with a control character it never marks, so NumPy would see another name.
void require_member_name(std::string_view name) {
  const auto is_control = [](unsigned char c) { return c < ' '; };
  if (!is_utf8(name) || std::any_of(name.begin(), name.end(), is_control))
    throw Error("a name in an NPZ file must be UTF-8, without control characters");
}

class ArchiveOutput final : public OutputFile {
 public:
  ArchiveOutput(std::span<const Destination> destinations, const OutputOptions& options)
      : path_(final_path(destinations[0].path)), sync_(options.sync) {
    for (const Destination& destination : destinations)
      require_member_name(destination.name.value());
    const bool is_archive = exists_as(path_, *destinations[0].format, options);
    if (is_archive || (options.overwrite && access(path_.c_str(), F_OK) == 0)) lock_.emplace(path_);
    if (!lock_) return;
    const ArchiveEdit old(old_file(), nullptr);
    for (const Destination& destination : destinations) {
      if (old.member_called(destination.name.value())) require_overwrite(options);
    }
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    std::vector<std::unique_ptr<Sink>> sinks;
    for (const Result& result : results) {
      members_.emplace_back(result, File::temporary_in(path_.parent_path()));
      sinks.push_back(npy::start_file(members_.back().second, result.array));
    }
    return sinks;
  }

  void prepare() override {
    file_ = std::make_unique<NewFile>(path_, NewFileOptions{lock_.has_value(), sync_});
    ArchiveEdit edit(old_file(), file_->file());
    for (const auto& [result, content] : members_) edit.put(result, content);
    edit.write();
    file_->prepare();
  }

  void publish() override {
    if (lock_) lock_->require_unchanged();
    file_->publish();
  }

 private:
  [[nodiscard]] FilePtr old_file() const { return lock_ ? lock_->file() : nullptr; }

  std::filesystem::path path_;
  bool sync_;
  std::optional<WriteLock> lock_;
  std::vector<std::pair<Result, FilePtr>> members_;
  std::unique_ptr<NewFile> file_;
};

}  // namespace

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options) {
  return std::make_unique<ArchiveOutput>(destinations, options);
}

std::string stored_name(std::string typed) {
  typed.erase(0, typed.find_first_not_of('/'));
  if (typed.ends_with(".npy")) typed.resize(typed.size() - 4);
  if (typed.empty()) throw Error("the array's name is missing after the ':'");
  return typed;
}

}  // namespace ndfn::io::npz
