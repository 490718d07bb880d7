// Changing a file in place, so that it ends up changed or as it was.
#pragma once

#include "io/journal.hpp"
#include "io/undo.hpp"
#include "io/write_lock.hpp"

namespace ndfn::io {

// The caller holds the file's lock, and writes to it through an Overlay.
class Transaction {
 public:
  // `path` has no links. `head_offset` is that of HDF5's superblock.
  Transaction(const std::filesystem::path& path, FilePtr file, std::int64_t head_offset);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  // Rolls back, unless it is committed. If even that fails, the journal stays.
  ~Transaction();

  // Flushes what was appended, and the old form of the bytes to be changed.
  void prepare(std::vector<Change> changes);
  void commit();

 private:
  void abandon() noexcept;

  std::filesystem::path journal_path_;
  FilePtr file_;
  FilePtr journal_file_;
  Journal journal_;  // without the commit until that has begun
  JournalCommit prepared_;
  std::optional<Undo> undo_;  // empty once it is over
};

// Rolls back what an interrupted transaction left, if any did. Throws, and changes nothing, if the
// journal does not match the file.
void recover(const std::filesystem::path& path, const WriteLock& lock);

// Of a file that was deleted without it, since it would not match a new one.
void remove_orphaned_journal(const std::filesystem::path& path);

// `recover` for a reader, who needs the right to write only if old bytes may have changed.
void recover_before_reading(const std::filesystem::path& path);

}  // namespace ndfn::io
