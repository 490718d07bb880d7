// A file that appears under its name whole, or not at all.
#pragma once

#include <filesystem>

#include "io/os/file.hpp"
#include "io/os/undo.hpp"

namespace ndfn::io {

// Absolute, and with every link followed, even one to a file that does not exist yet.
std::filesystem::path final_path(const std::filesystem::path& path);

struct NewFileOptions {
  bool replace = false;  // The old file's permissions are then kept, and `sync` is implied.
  bool sync = false;
  bool is_shared = false;  // whether other processes are to open it while it is written
};

// Written in the folder of its final name, and removed unless it is published. Meanwhile it has no
// name, so that a kill leaves nothing, or else a hidden one that a later run removes.
class NewFile {
 public:
  // A symbolic link is written through.
  NewFile(const std::filesystem::path& path, const NewFileOptions& options);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  [[nodiscard]] const FilePtr& file() const { return file_; }

  // Once it is written.
  void prepare();

  // Without `replace`, fails if someone else has taken the name in the meantime.
  void publish();

 private:
  void create_named();
  [[nodiscard]] bool link_as(const std::string& name) const;
  void take_temporary_name();

  std::filesystem::path path_;
  NewFileOptions options_;
  std::string temporary_;
  Undo undo_;
  FilePtr file_;
  bool has_temporary_name_ = false;
};

}  // namespace ndfn::io
