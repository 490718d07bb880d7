// A file as a writer sees it, while its old bytes stay as they are.
#pragma once

#include <map>
#include <vector>

#include "io/file.hpp"

namespace ndfn::io {

struct Change {
  std::int64_t offset;
  std::string before;
  std::string after;
};

// Writes past the old end go to the file, and the others are held in memory.
class Overlay {
 public:
  explicit Overlay(FilePtr file) : file_(std::move(file)), old_size_(file_->size()) {}

  [[nodiscard]] const FilePtr& file() const { return file_; }
  [[nodiscard]] std::int64_t old_size() const { return old_size_; }

  // Gives zeros past the end.
  void read(std::int64_t offset, std::span<std::byte> to) const;
  void write(std::int64_t offset, std::span<const std::byte> bytes);

  // For a file that takes no more writes. The changes then mean nothing.
  void hold_everything() { old_size_ = INT64_MAX; }

  // The held writes that differ from the old bytes, in rising order.
  [[nodiscard]] std::vector<Change> changes() const;

 private:
  static constexpr std::int64_t page_size = 512;

  FilePtr file_;
  std::int64_t old_size_;
  std::map<std::int64_t, std::string> pages_;  // by offset; none reaches past the old end
};

}  // namespace ndfn::io
