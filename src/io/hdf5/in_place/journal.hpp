// The records of a change in place: a journal beside the file, and a commit record at its end.
// docs/writing.md gives their formats.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "io/hdf5/in_place/reservation.hpp"
#include "io/publish/changes.hpp"

namespace ndfn::io::hdf5 {

// Written, and flushed, after the result and before any old byte changes.
struct Commit {
  std::string owner;
  std::int64_t file_size = 0;  // while it is made
  // Without the reserved space, if none of the changes is made and if all are.
  FileState before, after;
  std::vector<Change> changes;
};

// A record that a crash cut short is left out.
struct Journal {
  int version = 2;
  std::string owner{};
  std::optional<FileState> without{};  // the reserved space
  std::vector<std::int64_t> ends{};    // of that space, as it grew
  std::optional<Commit> commit{};      // only version 1 has it here
};

// Beside the file, whose path has no links.
std::filesystem::path journal_path(const std::filesystem::path& file);

// What a journal starts with, and what is added before each reservation.
std::string journal_start(const std::string& owner);
std::string journal_entry(const FileState& without, std::int64_t end);

// Throws if it is damaged, or of a later version.
Journal parse_journal(std::string_view bytes);

// To be written so that it ends at `commit.file_size`.
std::string commit_record(const Commit& commit);

// The record that the file ends with, if there is a whole one, and its length.
std::optional<std::pair<Commit, std::int64_t>> find_commit_record(const File& file);

}  // namespace ndfn::io::hdf5
