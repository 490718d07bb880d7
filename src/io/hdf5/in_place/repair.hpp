// Deals with what a killed transaction left. A file is unsound only while a commit is half made,
// and that is all that a reader mends. The rest is unused space, which the next writer gives back.
#pragma once

#include "io/os/write_lock.hpp"

namespace ndfn::io::hdf5 {

// Throws, and changes nothing, if the earlier run is still at work.
void recover_before_writing(const std::filesystem::path& path, WriteLock& lock);

// It needs the right to write only if the file is unsound.
void recover_before_reading(const std::filesystem::path& path);

// For a file that is open already, which it is too late to mend.
void require_sound(const std::filesystem::path& path);

// Of a file that was deleted without it, since it would not match a new one.
void remove_orphaned_journal(const std::filesystem::path& path);

}  // namespace ndfn::io::hdf5
