// A file as a writer sees it, while its old bytes stay as they are.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "io/publish/changes.hpp"

namespace ndfn::io {

// Writes past the old end go to the file, and the others are held in memory.
class Overlay {
 public:
  // Is told how far the file must reach, before anything is written there.
  using MakeRoom = std::function<void(std::int64_t end)>;

  // With `make_room`, the file's size is left to that.
  explicit Overlay(FilePtr file, MakeRoom make_room = {})
      : file_(std::move(file)), make_room_(std::move(make_room)), old_size_(file_->size()) {}

  [[nodiscard]] const FilePtr& file() const { return file_; }
  [[nodiscard]] std::int64_t old_size() const { return old_size_; }

  // Gives zeros past the end.
  void read(std::int64_t offset, std::span<std::byte> to) const;
  void write(std::int64_t offset, std::span<const std::byte> bytes);

  // As the writer's allocations grow, and once they are final.
  void allocate_to(std::int64_t end) const;
  void end_at(std::int64_t end) const;

  // For a file that takes no more writes. The changes then mean nothing.
  void hold_everything() { old_size_ = INT64_MAX; }

  // The held writes that differ from the old bytes, in rising order.
  [[nodiscard]] std::vector<Change> changes() const;

 private:
  static constexpr std::int64_t page_size = sector_size;

  FilePtr file_;
  MakeRoom make_room_;
  std::int64_t old_size_;
  std::map<std::int64_t, std::string> pages_;  // by offset; none reaches past the old end
};

}  // namespace ndfn::io
