// A hidden folder, in which folders and files are made before they are moved to their names.
#pragma once

#include <filesystem>

#include "io/os/file.hpp"
#include "io/os/undo.hpp"

namespace ndfn::io {

// It is removed with whatever is left in it, by a later run if this one is killed.
class Workshop {
 public:
  explicit Workshop(const std::filesystem::path& parent);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  [[nodiscard]] const std::string& path() const { return path_; }

  // From then on, signals wait until this is destroyed.
  void hold_signals() { undo_.hold_signals(); }

 private:
  std::string path_;
  Undo undo_;
  FilePtr lock_;
};

// Fails if something other than an empty folder has the name.
void move_folder(const std::string& from, const std::string& to);

// The old folder ends up at `from`. Where the file system cannot exchange two names, there is a
// moment in which the old one has the name TO.ndfn-old, and nothing has its own.
void exchange_folders(const std::string& from, const std::string& to);

}  // namespace ndfn::io
