#include "io/zarr/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "io/os/watch.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::array<std::string_view, 3> node_files{"zarr.json", ".zgroup", ".zarray"};

class FolderStore final : public Store {
 public:
  using Store::Store;

  [[nodiscard]] std::unique_ptr<Value> find(const std::string& key) const override {
    const int descriptor = ::open(place_of(key).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) return std::make_unique<FileValue>(descriptor);
    if (errno != ENOENT && errno != ENOTDIR) throw_errno("cannot open " + key);
    // git-annex and DataLad leave such links for data that has not been fetched.
    if (std::error_code absent; std::filesystem::is_symlink(place_of(key), absent))
      throw Error(key + " is a link that leads nowhere");
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> children(const std::string& key) const override {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(place_of(key), error), end;
         !error && entry != end; entry.increment(error)) {
      if (std::error_code absent; entry->is_directory(absent))
        names.push_back(entry->path().filename());
    }
    if (error) throw Error(fmt::format("cannot list {}: {}", place_of(key), error.message()));
    std::ranges::sort(names);
    return names;
  }

  void watch(const std::string& key) const override { io::watch(place_of(key)); }

 private:
  class FileValue final : public Value {
   public:
    explicit FileValue(int descriptor) : file_(descriptor) {}

    [[nodiscard]] std::int64_t size() const override { return file_.size(); }
    void read_at(std::int64_t offset, std::span<std::byte> bytes) const override {
      file_.read_at(offset, bytes);
    }

   private:
    File file_;
  };

  [[nodiscard]] std::string place_of(const std::string& key) const { return path() + "/" + key; }
};

// libzip lets one thread at a time use an archive.
class ZipStore final : public Store {
 public:
  // Of two members with one name the later counts, as in Python.
  ZipStore(const std::string& path, zip_t* archive) : Store(path), archive_(archive, zip_discard) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
      zip_stat_t entry;
      if (zip_stat_index(archive, static_cast<zip_uint64_t>(i), 0, &entry) != 0)
        fail(zip_strerror(archive));
      const std::string name = entry.name;
      members_[name] = entry;
      const std::size_t leaf = name.rfind('/') + 1;
      if (std::ranges::count(node_files, name.substr(leaf)) > 0 && (!root_ || leaf < root_->size()))
        root_ = name.substr(0, leaf);
    }
  }

  [[nodiscard]] bool has_root() const { return root_.has_value(); }

  [[nodiscard]] std::unique_ptr<Value> find(const std::string& key) const override {
    const auto found = members_.find(root_.value() + key);
    return found != members_.end() ? std::make_unique<Member>(*this, found->second) : nullptr;
  }

  [[nodiscard]] std::vector<std::string> children(const std::string& key) const override {
    const std::string prefix = root_.value() + key + (key.empty() ? "" : "/");
    std::vector<std::string> names;
    for (auto at = members_.lower_bound(prefix);
         at != members_.end() && at->first.starts_with(prefix);) {
      const std::size_t slash = at->first.find('/', prefix.size());
      if (slash == std::string::npos || slash == prefix.size()) {
        ++at;
        continue;
      }
      names.push_back(at->first.substr(prefix.size(), slash - prefix.size()));
      at = members_.lower_bound(prefix + names.back() + static_cast<char>('/' + 1));
    }
    return names;
  }

 private:
  using OpenMember = std::unique_ptr<zip_file_t, int (*)(zip_file_t*)>;

  class Member final : public Value {
   public:
    Member(const ZipStore& store, const zip_stat_t& entry) : store_(store), entry_(entry) {}

    [[nodiscard]] std::int64_t size() const override {
      return static_cast<std::int64_t>(std::min<zip_uint64_t>(entry_.size, INT64_MAX));
    }
    void read_at(std::int64_t offset, std::span<std::byte> bytes) const override {
      store_.read(entry_, offset, bytes);
    }

   private:
    const ZipStore& store_;
    const zip_stat_t& entry_;
  };

  [[noreturn]] static void fail(const char* cause) {
    throw Error(fmt::format("cannot read the archive: {}", cause));
  }

  // At the member's end, libzip compares its CRC if it has read all of it.
  void read_plain(const zip_stat_t& entry, std::int64_t offset, std::span<std::byte> bytes) const {
    const OpenMember member(zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    if (!member) fail(zip_strerror(archive_.get()));
    std::byte beyond{};
    if ((offset > 0 && zip_fseek(member.get(), offset, SEEK_SET) != 0) ||
        zip_fread(member.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        (bytes.size() == entry.size && zip_fread(member.get(), &beyond, 1) != 0))
      fail(zip_file_strerror(member.get()));
  }

  // A deflated shard cannot be read in parts, so it is first inflated into a temporary file.
  void read(const zip_stat_t& entry, std::int64_t offset, std::span<std::byte> bytes) const {
    constexpr std::size_t most_inflated = 32;
    const std::lock_guard lock(mutex_);
    if (entry.comp_method == ZIP_CM_STORE || bytes.size() == entry.size)
      return read_plain(entry, offset, bytes);
    if (!inflated_.contains(entry.index)) {
      if (inflated_.size() == most_inflated) inflated_.clear();
      inflated_.emplace(entry.index, inflate(entry));
    }
    inflated_[entry.index]->read_at(offset, bytes);
  }

  [[nodiscard]] FilePtr inflate(const zip_stat_t& entry) const {
    const OpenMember member(zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    if (!member) fail(zip_strerror(archive_.get()));
    FilePtr copy = File::temporary();
    std::vector<std::byte> piece(256 << 10);
    while (const zip_int64_t count = zip_fread(member.get(), piece.data(), piece.size())) {
      if (count < 0) fail(zip_file_strerror(member.get()));
      copy->write(std::span(piece).first(static_cast<std::size_t>(count)));
    }
    return copy;
  }

  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  std::map<std::string, zip_stat_t> members_;
  std::optional<std::string> root_;  // what every key has before it
  mutable std::mutex mutex_;
  mutable std::map<zip_uint64_t, FilePtr> inflated_;
};

}  // namespace

StorePtr folder_store(const std::string& path) {
  return std::make_shared<FolderStore>(path);
}

StorePtr store_at(const InputFile& input) {
  if (!input.file) {
    const auto is_there = [&](std::string_view name) {
      std::error_code absent;
      return std::filesystem::exists(std::filesystem::path(input.path) / name, absent);
    };
    return std::ranges::any_of(node_files, is_there) ? folder_store(input.path) : nullptr;
  }
  if (!input.start.starts_with("PK\3\4") || input.path.ends_with(".npz")) return nullptr;
  int code = 0;
  zip_t* archive = zip_open(input.path.c_str(), ZIP_RDONLY, &code);
  if (archive == nullptr) return nullptr;
  const auto store = std::make_shared<ZipStore>(input.path, archive);
  return store->has_root() ? store : nullptr;
}

std::string joined_key(const std::string& parent, const std::string& name) {
  return parent.empty() || name.empty() ? parent + name : parent + "/" + name;
}

}  // namespace ndfn::io::zarr
