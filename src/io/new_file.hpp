// A file that appears under its name whole, or not at all.
#pragma once

#include <filesystem>

#include "io/file.hpp"
#include "io/undo.hpp"

namespace ndfn::io {

// Absolute, and with every link followed, even one to a file that does not exist yet.
std::filesystem::path final_path(const std::filesystem::path& path);

// Flushes the folder in which a name was made or removed to publish a result.
void sync_publication(const std::filesystem::path& path);

// Written under a temporary name beside its final one, and removed unless it is published.
class NewFile {
 public:
  // A symbolic link is written through. With `replace`, the old file's permissions are kept, and
  // `sync` is implied.
  NewFile(const std::filesystem::path& path, bool replace, bool sync);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  [[nodiscard]] const FilePtr& file() const { return file_; }

  // Once it is written.
  void prepare();

  // Without `replace`, fails if someone else has taken the name in the meantime.
  void publish();

 private:
  std::filesystem::path path_;
  bool replace_;
  bool sync_;
  std::string temporary_;
  Undo undo_;
  FilePtr file_;
  bool published_ = false;
};

}  // namespace ndfn::io
