#include "io/os/watch.hpp"

#include "io/os/write_lock.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

thread_local WatchedFiles* recorded_files = nullptr;

}  // namespace

WatchedFiles::Recording::Recording(WatchedFiles& files) {
  recorded_files = &files;
}

WatchedFiles::Recording::~Recording() {
  recorded_files = nullptr;
}

void WatchedFiles::require_unchanged() const {
  for (const auto& [path, stamp] : stamps_) {
    if (stamp_at(path).value_or(stamp) != stamp)
      throw Error(path + " changed while it was being read; run again once it is complete");
  }
}

void watch(const std::string& path) {
  if (recorded_files == nullptr || recorded_files->stamps_.contains(path) ||
      WriteLock::is_held_here(path))
    return;
  if (const auto stamp = stamp_at(path)) recorded_files->stamps_.emplace(path, *stamp);
}

}  // namespace ndfn::io
