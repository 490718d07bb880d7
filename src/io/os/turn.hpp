// Makes the runs that write one file wait for each other, even while the file does not exist yet.
#pragma once

#include <filesystem>
#include <functional>

#include "io/os/file.hpp"

namespace ndfn::io {

// It is a lock on one byte of the file's folder, chosen by the file's name, so a kill leaves
// nothing. Where folders have no such locks, nobody waits.
class Turn {
 public:
  // `on_long_wait` may be empty. It is called once, if the wait takes some seconds.
  Turn(const std::filesystem::path& path, const std::function<void()>& on_long_wait);

 private:
  File folder_;
};

}  // namespace ndfn::io
