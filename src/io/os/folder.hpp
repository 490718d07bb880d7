// Making and removing what is in folders.
#pragma once

#include <span>
#include <string>

namespace ndfn::io {

// Makes the folders of a relative path, but never `folder` itself, which a signal may have removed.
void make_folders_in(const std::string& folder, const std::string& relative);

// A new file at a relative path, with any folders that it needs.
void write_file_in(const std::string& folder, const std::string& relative,
                   std::span<const std::byte> bytes, bool must_sync);

// Flushes the entries of the folder, and of every folder in it.
void sync_folders(const std::string& folder);

// A file, or a folder with all that it holds. It follows no link. Safe in a signal handler.
void remove_whole(const char* path) noexcept;

}  // namespace ndfn::io
