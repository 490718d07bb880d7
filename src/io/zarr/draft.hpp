// The new groups and arrays of a store, in a folder that has the store's layout.
#pragma once

#include "io/output.hpp"
#include "io/zarr/metadata.hpp"

namespace ndfn::io::zarr {

class Draft {
 public:
  struct Entry {
    std::string key;
    Json json;        // .zarray, .zgroup or zarr.json
    Json attributes;  // .zattrs, in version 2
    bool is_group = false;
  };

  struct Array {
    std::string key;
    Dims shape;
    std::vector<std::string> dimensions;
    std::vector<Attribute> attributes;
  };

  Draft(std::string folder, int version, bool must_sync)
      : folder_(std::move(folder)), version_(version), must_sync_(must_sync) {}

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] int version() const { return version_; }
  // In the order in which they were added.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  void add_group(const std::string& key);
  // It takes the type, chunks and codecs from `form`.
  std::unique_ptr<Sink> add_numbers(Array array, const Result& form);
  void add_texts(Array array, std::span<const std::string> texts);

  void write(const std::string& key, std::string_view content) const;

 private:
  void add_array(const Array& array, const Dims& chunks, const Json& own);

  std::string folder_;
  int version_;
  bool must_sync_;
  std::vector<Entry> entries_;
};

}  // namespace ndfn::io::zarr
