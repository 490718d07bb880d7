// The undo journal of a file that is changed in place. docs/writing.md gives its format.
#pragma once

#include <filesystem>
#include <optional>

#include "io/overlay.hpp"

namespace ndfn::io {

// Written before anything is appended to the file.
struct JournalStart {
  std::int64_t old_size;
  // HDF5's superblock, which holds the end of all data. While it is unchanged, nobody has stored
  // anything past old_size.
  std::int64_t head_offset;
  std::string head;
};

// Written, and flushed, before any old byte changes.
struct JournalCommit {
  std::int64_t new_size;
  std::vector<Change> changes;
};

// A record that a crash cut short is left out.
struct Journal {
  std::optional<JournalStart> start;
  std::optional<JournalCommit> commit;
};

// Beside the file, whose path has no links.
std::filesystem::path journal_path(const std::filesystem::path& file);

std::string encoded(const JournalStart& start);
std::string encoded(const JournalCommit& commit);

// Throws if it is damaged, or of a later version.
Journal parse_journal(std::string_view bytes);

}  // namespace ndfn::io
