// The groups and arrays of a store.
#pragma once

#include "io/cf/stored_variable.hpp"
#include "io/zarr/metadata.hpp"
#include "io/zarr/store.hpp"

namespace ndfn::io::zarr {

// From a name as it is typed. Throws for one that would leave the store.
std::string key_of(const std::string& name);

// A file of metadata, or nothing if it is absent.
std::optional<std::string> read_text(const Store& store, const std::string& key);
std::optional<Json> read_json(const Store& store, const std::string& key);

// What has this key. Where there is the metadata of both versions, version 3 counts.
struct Node {
  enum class Kind { absent, group, array };

  Node(const Store& store, const std::string& key);

  Kind kind = Kind::absent;
  int version = 3;
  std::string metadata_key;
  Json json;
  Json attributes;
};

// The keys of all arrays in the group and below it, or of the array itself. One whose metadata is
// damaged counts as an array.
std::vector<std::string> arrays_under(const Store& store, const std::string& key);

class StoredArray final : public StoredVariable {
 public:
  // Null unless there is an array.
  static std::unique_ptr<StoredArray> at(const StorePtr& store, const std::string& key);

  StoredArray(StorePtr store, std::string key, const Node& node);

  [[nodiscard]] const Metadata& metadata() const { return *metadata_; }
  [[nodiscard]] ArrayInfo describe() const;
  // The stored values. Throws if they cannot be read.
  [[nodiscard]] SourcePtr source(std::int64_t cache_bytes, FieldPath fields = {}) const;

  [[nodiscard]] std::string file_name() const override { return store_->path(); }
  [[nodiscard]] std::string path() const override { return "/" + key_; }
  [[nodiscard]] std::vector<Axis> axes() const override;
  [[nodiscard]] Values values() const override;
  [[nodiscard]] std::vector<Attribute> attributes() const override { return metadata_->attributes; }
  [[nodiscard]] bool has_attribute(const std::string& name) const override;
  [[nodiscard]] bool file_has(const std::string& path) const override;
  [[nodiscard]] Ptr variable_at(const std::string& path) const override;

 private:
  StorePtr store_;
  std::string key_;
  std::string metadata_key_;
  std::shared_ptr<const Metadata> metadata_;
};

}  // namespace ndfn::io::zarr
