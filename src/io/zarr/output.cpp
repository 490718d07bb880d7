// Results in a Zarr store. All that is new is written in a hidden folder, and then moved by
// renames: the whole store at once, or else the coordinates, the results and the consolidated
// metadata in turn.
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/utf8.hpp"
#include "io/os/folder.hpp"
#include "io/os/permissions.hpp"
#include "io/publish/workshop.hpp"
#include "io/zarr/consolidated.hpp"
#include "io/zarr/format.hpp"
#include "io/zarr/grid.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

namespace fs = std::filesystem;

std::string parent_key(const std::string& key) {
  const std::size_t slash = key.rfind('/');
  return slash == std::string::npos ? "" : key.substr(0, slash);
}

// Of the groups above it but for the root, from the top.
std::vector<std::string> groups_above(const std::string& key) {
  std::vector<std::string> keys;
  for (std::string above = parent_key(key); !above.empty(); above = parent_key(above))
    keys.insert(keys.begin(), above);
  return keys;
}

// Beside the store, a kill leaves nothing in it. But a rename needs one file system, and new files
// must get whatever group and access the store hands down.
fs::path workshop_folder(const fs::path& store) {
  struct stat own {};
  struct stat above {};
  if (stat(store.c_str(), &own) != 0 || stat(store.parent_path().c_str(), &above) != 0)
    return store.parent_path();
  const auto has_default_list = [](const fs::path& folder) {
    return getxattr(folder.c_str(), "system.posix_acl_default", nullptr, 0) > 0;
  };
  const bool hands_down_more = ((own.st_mode & S_ISGID) != 0 &&
                                ((above.st_mode & S_ISGID) == 0 || own.st_gid != above.st_gid)) ||
                               has_default_list(store);
  return own.st_dev != above.st_dev || hands_down_more ? store : store.parent_path();
}

class StoreOutput final : public OutputFile {
 public:
  StoreOutput(std::span<const Destination> destinations, const OutputOptions& options)
      : path_(final_path(destinations[0].path)),
        version_(options.zarr_version.value_or(3)),
        must_sync_(options.sync) {
    for (const Destination& destination : destinations)
      keys_.push_back(key_of(destination.name.value()));
    std::error_code absent;
    if (!fs::exists(path_, absent) ||
        (fs::is_directory(path_, absent) && fs::is_empty(path_, absent)))
      return;
    if (!fs::is_directory(path_, absent))
      throw Error("it exists as a file, and ndfn writes Zarr only to a folder");
    old_ = store_at({path_});
    if (!old_) throw Error("it is a folder that holds other things than a Zarr store");
    if (access(path_.c_str(), W_OK) != 0) throw_errno("cannot change the store");
    const Node root(*old_, "");
    if (root.kind != Node::Kind::group)
      throw Error("the store is a single array, beside which there is no room for another");
    version_ = root.version;
    for (const std::string& key : keys_) survey(key, options);
    must_sync_ = must_sync_ || !replaced_.empty();
    is_replaced_whole_ = !replaced_.empty() && root.attributes.empty() && holds_nothing_else();
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    const StorePtr kept = is_replaced_whole_ ? nullptr : old_;
    const std::string& hidden =
        workshop_.emplace(kept ? workshop_folder(path_) : path_.parent_path()).path();
    make_folders_in(hidden, "new");
    Draft& draft = draft_.emplace(hidden + "/new", version_, must_sync_);
    if (!kept) draft.add_group("");
    std::map<std::string, GridWriter> grids;
    std::vector<Draft::Array> arrays;
    for (std::size_t i = 0; i < results.size(); ++i) {
      for (const std::string& group : groups_above(keys_[i])) {
        if (!(kept && kept->find(group)) &&
            std::ranges::count(draft.entries(), group, &Draft::Entry::key) == 0)
          draft.add_group(group);
      }
      const std::string group = parent_key(keys_[i]);
      arrays.push_back(
          grids.try_emplace(group, draft, kept, group, keys_).first->second.array_for(results[i]));
    }
    std::vector<std::unique_ptr<Sink>> sinks;
    for (std::size_t i = 0; i < results.size(); ++i)
      sinks.push_back(draft.add_numbers(arrays[i], results[i]));
    return sinks;
  }

  void prepare() override {
    const Draft& draft = draft_.value();
    if (is_whole()) {
      const Consolidated root = consolidated_root(draft);
      if (version_ == 3 && unlink(drafted(root.key).c_str()) != 0)
        throw_errno("cannot write " + root.key);
      draft.write(root.key, root.text);
      if (old_) inherit_permissions(*File::open_folder(draft.folder()), path_);
    } else {
      updates_ = consolidated_updates(*old_, draft);
      for (std::size_t i = 0; i < updates_.size(); ++i) {
        write_aside(fmt::format("with-{}", i), updates_[i].text, updates_[i].key);
        write_aside(fmt::format("old-{}", i), updates_[i].old, updates_[i].key);
        if (updates_[i].without)
          write_aside(fmt::format("without-{}", i), *updates_[i].without, updates_[i].key);
      }
    }
    for (const std::string& key : replaced_)
      inherit_permissions(*File::open_folder(drafted(key)), placed(key));
    if (must_sync_) sync_folders(draft.folder());
  }

  void publish() override {
    workshop_.value().hold_signals();
    if (is_whole()) {
      (old_ ? exchange_folders : move_folder)(draft_.value().folder(), path_);
      with_context("it is written, but may not survive a power cut", [&] {
        if (must_sync_) File::open_folder(path_.parent_path())->sync();
      });
    } else {
      add_to_store();
    }
    workshop_.reset();
  }

 private:
  [[nodiscard]] bool is_whole() const { return !old_ || is_replaced_whole_; }
  [[nodiscard]] std::string drafted(const std::string& key) const {
    return draft_.value().folder() + "/" + key;
  }
  [[nodiscard]] std::string placed(const std::string& key) const { return path_ / key; }

  void survey(const std::string& key, const OutputOptions& options) {
    for (const std::string& group : groups_above(key)) {
      if (old_->find(group) && Node(*old_, group).kind != Node::Kind::group)
        throw Error(fmt::format("/{} is not a group", group));
    }
    if (!old_->find(key)) return;
    if (Node(*old_, key).kind != Node::Kind::array)
      throw Error("it exists and is not an array, and replacing it would lose what it holds");
    require_overwrite(options);
    if (access(placed(key).c_str(), W_OK) != 0) throw_errno("cannot change the array");
    replaced_.push_back(key);
  }

  // Than the arrays that are replaced, and the coordinates that ndfn wrote for them.
  [[nodiscard]] bool holds_nothing_else() const {
    const auto is_spent = [this](const fs::directory_entry& entry) {
      const std::string name = entry.path().filename();
      if (name == "zarr.json" || name == ".zgroup" || name == ".zattrs" || name == ".zmetadata")
        return true;
      return std::ranges::count(replaced_, name) > 0 ||
             member(Node(*old_, name).attributes, copy_attribute) == name;
    };
    std::error_code error;
    const fs::directory_iterator entries(path_, error);
    return !error && workshop_folder(path_) != path_ &&
           std::all_of(begin(entries), end(entries), is_spent);
  }

  void write_aside(const std::string& name, const std::string& text, const std::string& key) const {
    const std::string& hidden = workshop_.value().path();
    write_file_in(hidden, name, bytes_of(text), true);
    inherit_permissions(*File::open(hidden + "/" + name), placed(key));
  }

  void move_from_aside(const std::string& name, const std::string& key) const {
    if (std::rename((workshop_.value().path() + "/" + name).c_str(), placed(key).c_str()) != 0)
      throw_errno("cannot update " + key);
  }

  // While an array is replaced there is no consolidated metadata, which could describe the wrong
  // one.
  void add_to_store() {
    std::vector<std::string> moved;
    std::size_t touched = 0;  // of the updates
    try {
      for (; !replaced_.empty() && touched < updates_.size(); ++touched) {
        const Consolidated& update = updates_[touched];
        if (update.without) {
          move_from_aside(fmt::format("without-{}", touched), update.key);
        } else if (unlink(placed(update.key).c_str()) != 0) {
          throw_errno("cannot update " + update.key);
        }
      }
      for (const Draft::Entry& entry : draft_.value().entries()) {
        const auto holds_it = [&](const std::string& group) {
          return entry.key.starts_with(group + "/");
        };
        if (std::ranges::any_of(moved, holds_it)) continue;
        move(drafted(entry.key), placed(entry.key), entry.key);
        moved.push_back(entry.key);
        if (must_sync_) File::open_folder(placed(parent_key(entry.key)))->sync();
      }
      for (std::size_t i = 0; i < updates_.size(); touched = std::max(touched, ++i))
        move_from_aside(fmt::format("with-{}", i), updates_[i].key);
    } catch (const Error& error) {
      with_context(fmt::format("{}, and it is written in part", error.message()), [&] {
        for (; !moved.empty(); moved.pop_back())
          move(placed(moved.back()), drafted(moved.back()), moved.back());
        for (std::size_t i = 0; i < touched; ++i)
          move_from_aside(fmt::format("old-{}", i), updates_[i].key);
      });
      throw;
    }
  }

  void move(const std::string& from, const std::string& to, const std::string& key) const {
    (std::ranges::count(replaced_, key) > 0 ? exchange_folders : move_folder)(from, to);
  }

  fs::path path_;
  int version_;
  bool must_sync_;
  std::vector<std::string> keys_;  // of the results
  std::vector<std::string> replaced_;
  StorePtr old_;
  bool is_replaced_whole_ = false;
  std::optional<Workshop> workshop_;
  std::optional<Draft> draft_;
  std::vector<Consolidated> updates_;
};

}  // namespace

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options) {
  return std::make_unique<StoreOutput>(destinations, options);
}

std::string stored_name(std::string typed) {
  const std::string key = key_of(typed);
  if (key.empty() || typed.ends_with('/')) throw Error("the array's name is missing after the '/'");
  for (const fs::path& part : fs::path(key)) {
    const std::string& name = part.native();
    if (name.starts_with('.') || name.starts_with("__") || name == "zarr.json" || !is_utf8(name))
      throw Error(fmt::format("'{}' cannot be a name in a Zarr store", name));
  }
  typed = "/" + key;
  return typed;
}

}  // namespace ndfn::io::zarr
