// Keeps other programs out of a file, with the flock that HDF5 uses too.
#pragma once

#include <sys/types.h>

#include <filesystem>

#include "io/os/file.hpp"

namespace ndfn::io {

class WriteLock {
 public:
  // Opens the file for writing. Throws at once if another program holds it.
  explicit WriteLock(const std::filesystem::path& path);
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock();

  [[nodiscard]] const FilePtr& file() const { return file_; }

  // Where locks are missing or local to a node, another writer may still get in. This throws if the
  // file is not as it was when it was locked, or at the last accept_changes().
  void require_unchanged() const;
  void accept_changes() { stamp_ = file_->stamp(); }

  // From then on it keeps out only writers.
  void admit_readers() const;

  // While it lives, this thread counts as holding a lock that the root rank has.
  class Borrowed {
   public:
    explicit Borrowed(const std::filesystem::path& path);
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;
    ~Borrowed();

   private:
    std::pair<dev_t, ino_t> identity_;
  };

  // Whether this thread holds one, and so must read the file without a reader's lock.
  static bool is_held_here(const std::filesystem::path& path);

 private:
  std::filesystem::path path_;
  FilePtr file_;
  Stamp stamp_;
  std::pair<dev_t, ino_t> identity_;
};

}  // namespace ndfn::io
