// The keys and values of a Zarr store, in a folder or a zip archive.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/format.hpp"

namespace ndfn::io::zarr {

// Any thread may use it. A key has no slash at either end, and the root's is empty.
class Store {
 public:
  // The value of one key. One thread uses it.
  class Value {
   public:
    Value() = default;
    Value(const Value&) = delete;
    Value& operator=(const Value&) = delete;
    virtual ~Value() = default;

    [[nodiscard]] virtual std::int64_t size() const = 0;
    // Of bytes that lie within it.
    virtual void read_at(std::int64_t offset, std::span<std::byte> bytes) const = 0;
  };

  explicit Store(std::string path) : path_(std::move(path)) {}
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  [[nodiscard]] const std::string& path() const { return path_; }

  // Null if it is absent.
  [[nodiscard]] virtual std::unique_ptr<Value> find(const std::string& key) const = 0;
  // The names of the folders in the one that has this key, in order.
  [[nodiscard]] virtual std::vector<std::string> children(const std::string& key) const = 0;
  // Before a value is read on which a result depends.
  virtual void watch(const std::string& /*key*/) const {}

 private:
  std::string path_;
};

using StorePtr = std::shared_ptr<const Store>;

StorePtr folder_store(const std::string& path);

// Null unless it is a folder or an archive with Zarr's metadata at its top. An archive may also
// have all of that within one folder.
StorePtr store_at(const InputFile& input);

std::string joined_key(const std::string& parent, const std::string& name);

}  // namespace ndfn::io::zarr
