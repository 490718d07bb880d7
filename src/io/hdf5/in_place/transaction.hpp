// Changing an HDF5 file in place, so that it ends up changed or as it was. docs/writing.md lists
// the phases, and repair.hpp deals with what a kill leaves.
#pragma once

#include "io/hdf5/in_place/journal.hpp"
#include "io/os/undo.hpp"
#include "io/publish/overlay.hpp"

namespace ndfn::io::hdf5 {

// The caller holds the file's lock, and writes to it through overlay().
class Transaction {
 public:
  // `path` has no links. HDF5's superblock is at `head_offset`, and its pages have that size.
  Transaction(const std::filesystem::path& path, FilePtr file, std::int64_t head_offset,
              std::int64_t page_size);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  // Rolls back, unless it is committed. If even that fails, the journal stays.
  ~Transaction();

  [[nodiscard]] Overlay overlay();

  // Once the writer is done with the overlay: flushes what was appended, and the commit record.
  void prepare(Overlay& written);
  void commit();

 private:
  void make_room(std::int64_t end);
  void reserve_to(std::int64_t end);
  [[nodiscard]] bool has_journal() const noexcept;
  void require_undisturbed() const;

  std::filesystem::path journal_path_;
  FilePtr file_;
  std::int64_t page_size_;
  FilePtr journal_;
  Reservation reservation_;
  Commit commit_;
  std::int64_t record_size_ = 0;
  std::optional<Undo> undo_;  // empty once it is over
};

// After a commit whose changes are all flushed: erases its record, and gives back the space that
// the result does not use. Returns whether that worked. The result is safe either way.
bool tidy_up(const File& file, const Commit& commit, std::int64_t record_size);

}  // namespace ndfn::io::hdf5
