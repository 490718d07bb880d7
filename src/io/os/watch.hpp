// Notices that an input's files change while they are read.
#pragma once

#include <map>

#include "io/os/file.hpp"

namespace ndfn::io {

class WatchedFiles {
 public:
  // While it lives, the files that this thread calls watch() for are added.
  class Recording {
   public:
    explicit Recording(WatchedFiles& files);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();
  };

  // Throws if one has been written to or replaced. One that was only deleted still reads the same.
  void require_unchanged() const;

 private:
  friend void watch(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

// Before a regular file is first read. One that this thread has locked for writing is left out.
void watch(const std::string& path);

}  // namespace ndfn::io
