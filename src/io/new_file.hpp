// A file that appears under its name whole, or not at all.
#pragma once

#include <atomic>
#include <filesystem>

#include "io/file.hpp"

namespace ndfn::io {

// Absolute, and with every link followed, even one to a file that does not exist yet.
std::filesystem::path final_path(const std::filesystem::path& path);

// Written under a temporary name beside its final one, and removed unless it is published.
class NewFile {
 public:
  // A symbolic link is written through. With `replace`, the old file's permissions are kept.
  NewFile(const std::filesystem::path& path, bool replace);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  [[nodiscard]] const FilePtr& file() const { return file_; }
  [[nodiscard]] const std::string& temporary_path() const { return temporary_; }

  // Without `replace`, fails if someone else has taken the name in the meantime.
  void publish();

 private:
  std::filesystem::path path_;
  bool replace_;
  std::string temporary_;
  FilePtr file_;
  std::atomic<const char*>* registered_ = nullptr;
  bool published_ = false;
};

// Removes every unpublished file. Safe in a signal handler.
void remove_unpublished_files();

}  // namespace ndfn::io
