// The hidden names of unfinished files, and the removal of those that killed runs left.
#pragma once

#include <filesystem>

namespace ndfn::io {

// It tells which process has the file. That process must keep the file locked.
std::filesystem::path temporary_name_in(const std::filesystem::path& folder);

// A process looks through each folder at most once.
void remove_leftovers_in(const std::filesystem::path& folder);

}  // namespace ndfn::io
