#include "io/hdf5/in_place/transaction.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "io/os/owner.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Each reservation costs a flush, so it leaves room for the metadata and the commit record, and
// doubles while chunks are appended. It is a hole in the file until it is written.
constexpr std::int64_t spare_room = 256 << 10;
constexpr std::int64_t largest_growth = 1 << 30;

FileState while_committing(const FileState& extent, std::int64_t file_size) {
  return {file_size, extent.head.ending_at(file_size)};
}

}  // namespace

Transaction::Transaction(const std::filesystem::path& path, FilePtr file, std::int64_t head_offset,
                         std::int64_t page_size)
    : journal_path_(journal_path(path)), file_(std::move(file)), page_size_(page_size) {
  commit_.owner = this_owner();
  reservation_.with = reservation_.without = commit_.before = {
      file_->size(),
      Superblock::at(head_offset, file_->read_text_at(head_offset, most_superblock_bytes))};
  // Whoever can change the file may have to read it.
  const auto mode = static_cast<mode_t>(std::filesystem::status(path).permissions()) & 0666;
  const Undo::Pause pause(undo_.emplace(journal_path_, file_->descriptor(), &reservation_));
  const int descriptor =
      ::open(journal_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0 && errno == EEXIST) throw Error("another program is writing to it");
  if (descriptor < 0) throw_errno("cannot create " + journal_path_.string());
  fchmod(descriptor, mode);  // whatever the umask
  journal_ = std::make_shared<File>(descriptor);
  try {
    journal_->write(bytes_of(journal_start(commit_.owner)));
  } catch (const Error&) {
    unlink(journal_path_.c_str());
    throw;
  }
}

Transaction::~Transaction() {
  if (!undo_) return;
  undo_->hold_signals();
  if (!has_journal()) return;
  const int descriptor = file_->descriptor();
  if (!reservation_.stands(descriptor) || reservation_.give_back(descriptor))
    unlink(journal_path_.c_str());
}

Overlay Transaction::overlay() {
  return Overlay(file_, [this](std::int64_t end) { make_room(end); });
}

void Transaction::make_room(std::int64_t end) {
  const std::int64_t reserved = reservation_.with.size;
  if (end <= reserved) return;
  require_undisturbed();
  const std::int64_t growth = std::min(reserved - commit_.before.size, largest_growth);
  try {
    reserve_to(std::max(end + spare_room, reserved + growth));
  } catch (const Error&) {
    if (reservation_.with.size != reserved) throw;
    reserve_to(end);  // which a limit on the file's size may still allow
  }
}

// The new size must be on the disk before the superblock that needs it.
void Transaction::reserve_to(std::int64_t end) {
  const std::int64_t pages = (end - commit_.before.head.offset + page_size_ - 1) / page_size_;
  const FileState reserved =
      while_committing(commit_.before, commit_.before.head.offset + pages * page_size_);
  journal_->write(bytes_of(journal_entry(commit_.before, reserved.size)));
  {
    const Undo::Pause pause(undo_.value());
    file_->resize(reserved.size);
    reservation_.with.size = reserved.size;
  }
  file_->sync();
  const Undo::Pause pause(undo_.value());
  file_->write_at(reserved.head.offset, bytes_of(reserved.head.bytes));
  reservation_.with.head = reserved.head;
}

// A writer on another node that takes this run for dead removes its journal.
bool Transaction::has_journal() const noexcept {
  struct stat named {};
  struct stat ours {};
  return stat(journal_path_.c_str(), &named) == 0 && fstat(journal_->descriptor(), &ours) == 0 &&
         named.st_ino == ours.st_ino;
}

void Transaction::require_undisturbed() const {
  if (!has_journal() || !reservation_.stands(file_->descriptor()))
    throw Error("another program changed it meanwhile; it is left as it is");
}

void Transaction::prepare(Overlay& written) {
  const std::int64_t head_offset = commit_.before.head.offset;
  std::string head(most_superblock_bytes, '\0');
  written.read(head_offset, std::as_writable_bytes(std::span(head)));
  commit_.after.head = Superblock::at(head_offset, head);
  commit_.after.size = std::max(commit_.after.head.end(), commit_.before.size);

  // Until it is erased, the record too lies within the space that the superblock covers.
  std::string record;
  do {
    make_room(commit_.after.size + std::ssize(record));
    commit_.file_size = reservation_.with.size;
    written.write(head_offset,
                  bytes_of(while_committing(commit_.after, commit_.file_size).head.bytes));
    commit_.changes = written.changes();
    record = commit_record(commit_);
  } while (commit_.after.size + std::ssize(record) > commit_.file_size);
  record_size_ = std::ssize(record);
  file_->sync();
  require_undisturbed();
  file_->write_at(commit_.file_size - record_size_, bytes_of(record));
  file_->sync();
  // From here on, the journal must not tell anyone to cut off the result.
  journal_->write(bytes_of(journal_entry(commit_.after, commit_.file_size)));
  journal_->sync();
}

void Transaction::commit() {
  undo_.value().hold_signals();
  require_undisturbed();
  try {
    write_changes(*file_, commit_.changes, &Change::after);
    file_->sync();
  } catch (const Error& error) {
    try {
      write_changes(*file_, commit_.changes, &Change::before);
      file_->sync();
    } catch (const Error&) {
      undo_.reset();
      throw Error(std::string(error.message()) +
                  "; that could not be undone, so run 'ndfn info' on the file to see if it is "
                  "written");
    }
    throw;
  }
  if (tidy_up(*file_, commit_, record_size_)) unlink(journal_path_.c_str());
  undo_.reset();
}

bool tidy_up(const File& file, const Commit& commit, std::int64_t record_size) try {
  const Reservation rest{commit.after, while_committing(commit.after, commit.file_size)};
  if (!rest.stands(file.descriptor())) return true;
  file.write_at(commit.file_size - record_size, bytes_of(std::string(record_size, '\0')));
  return rest.give_back(file.descriptor());
} catch (const Error&) {
  return false;
}

}  // namespace ndfn::io::hdf5
