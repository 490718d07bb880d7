#include "io/transaction.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "io/new_file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

constexpr std::size_t superblock_bytes = 96;  // in every version, past the end-of-file address

bool has_journal(const std::filesystem::path& journal) {
  return access(journal.c_str(), F_OK) == 0;
}

void remove_journal(const std::filesystem::path& journal) {
  if (unlink(journal.c_str()) != 0 && errno != ENOENT)
    throw_errno("cannot remove " + journal.string());
}

// Each byte must be as before or as after.
bool matches(const File& file, const JournalStart& start, const JournalCommit& commit) {
  if (file.size() != commit.new_size && file.size() != start.old_size) return false;
  return std::all_of(commit.changes.begin(), commit.changes.end(), [&](const Change& change) {
    const std::string now = file.read_text_at(change.offset, change.before.size());
    bool known = now.size() == change.before.size();
    for (std::size_t i = 0; i < now.size(); ++i)
      known &= now[i] == change.before[i] || now[i] == change.after[i];
    return known;
  });
}

void roll_back(const File& file, const Journal& journal) {
  if (!journal.start) return;
  const JournalStart& start = *journal.start;
  if (journal.commit) {
    if (!matches(file, start, *journal.commit)) throw Error("the file has changed since");
    for (const auto& [offset, before, after] : journal.commit->changes) {
      if (file.read_text_at(offset, before.size()) != before)
        file.write_at(offset, bytes_of(before));
    }
    file.sync();
  }
  if (file.size() > start.old_size &&
      file.read_text_at(start.head_offset, start.head.size()) == start.head) {
    file.resize(start.old_size);
  }
}

Journal read_journal(const std::filesystem::path& path) {
  const FilePtr file = File::open(path);
  return parse_journal(file->read_text(static_cast<std::size_t>(file->size())));
}

template <class Action>
void recovering(const std::filesystem::path& journal, Action action) {
  try {
    action();
  } catch (const Error& error) {
    throw Error("an earlier write to it was interrupted, and cannot be undone: " +
                std::string(error.message()) + "; if the file is sound, delete " +
                journal.string());
  }
}

}  // namespace

Transaction::Transaction(const std::filesystem::path& path, FilePtr file, std::int64_t head_offset)
    : journal_path_(journal_path(path)), file_(std::move(file)) {
  const JournalStart start{file_->size(), head_offset,
                           file_->read_text_at(head_offset, superblock_bytes)};
  undo_.emplace(journal_path_, file_->descriptor(), start.old_size);
  // It holds some of the file's bytes, and whoever can change the file may have to read it.
  const auto mode = static_cast<mode_t>(std::filesystem::status(path).permissions()) & 0666;
  const int descriptor = open(journal_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) throw_errno("cannot create " + journal_path_.string());
  journal_file_ = std::make_shared<File>(descriptor);
  try {
    journal_file_->write(bytes_of(encoded(start)));
  } catch (const Error&) {
    abandon();
    throw;
  }
  journal_.start = start;
}

Transaction::~Transaction() {
  if (undo_) abandon();
}

void Transaction::prepare(std::vector<Change> changes) {
  file_->sync();
  prepared_ = {file_->size(), std::move(changes)};
  journal_file_->write(bytes_of(encoded(prepared_)));
  journal_file_->sync();
  File::open_folder(journal_path_.parent_path())->sync();
}

void Transaction::commit() {
  undo_.value().hold_signals();
  for (const Change& change : journal_.commit.emplace(std::move(prepared_)).changes)
    file_->write_at(change.offset, bytes_of(change.after));
  file_->sync();
  remove_journal(journal_path_);
  undo_.reset();
  // A journal that came back after a power cut would undo a result that was reported as written.
  sync_publication(journal_path_);
}

void Transaction::abandon() noexcept {
  try {
    roll_back(*file_, journal_);
    unlink(journal_path_.c_str());
  } catch (const std::exception&) {
    // The next command on the file tries again, from the journal.
  }
}

void recover(const std::filesystem::path& path, const WriteLock& lock) {
  const std::filesystem::path journal = journal_path(path);
  if (!has_journal(journal)) return;
  recovering(journal, [&] {
    roll_back(*lock.file(), read_journal(journal));
    remove_journal(journal);
  });
}

void remove_orphaned_journal(const std::filesystem::path& path) {
  const std::filesystem::path journal = journal_path(path);
  if (has_journal(journal) && access(path.c_str(), F_OK) != 0) remove_journal(journal);
}

void recover_before_reading(const std::filesystem::path& path) {
  std::error_code absent;
  const std::filesystem::path real = std::filesystem::canonical(path, absent);
  const std::filesystem::path journal = journal_path(real);
  if (absent || !has_journal(journal) || WriteLock::is_held_here(real)) return;
  // Readers that start at once, as ranks do, take turns by a lock on the journal, which no writer
  // takes. The first lets the others into the file before they can find the journal gone.
  const File turn(open(journal.c_str(), O_RDWR | O_CLOEXEC));
  flock(turn.descriptor(), LOCK_EX);
  if (!has_journal(journal)) return;
  std::optional<WriteLock> lock;
  try {
    lock.emplace(real);
  } catch (const Error& error) {
    if (!has_journal(journal) || !read_journal(journal).commit) return;
    throw Error("a write to it is unfinished: " + std::string(error.message()));
  }
  recovering(journal, [&] {
    if (!has_journal(journal)) return;
    roll_back(*lock->file(), read_journal(journal));
    lock->admit_readers();
    remove_journal(journal);
  });
}

}  // namespace ndfn::io
