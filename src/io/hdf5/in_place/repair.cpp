#include "io/hdf5/in_place/repair.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <thread>

#include "io/hdf5/in_place/transaction.hpp"
#include "io/os/owner.hpp"
#include "io/publish/recovery.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

using namespace std::chrono_literals;

// What an earlier transaction left of itself.
struct Remains {
  std::optional<Journal> journal;
  std::optional<Commit> commit;
  std::int64_t record_size = 0;  // at the file's end
  Applied applied = Applied::none;

  [[nodiscard]] std::string owner() const {
    return commit ? commit->owner : journal ? journal->owner : "";
  }
};

void remove_journal(const std::filesystem::path& path) {
  const std::filesystem::path journal = journal_path(path);
  if (unlink(journal.c_str()) != 0 && errno != ENOENT)
    throw_errno("cannot remove " + journal.string());
}

std::optional<Journal> read_journal(const std::filesystem::path& journal) try {
  const FilePtr file = File::open(journal);
  return parse_journal(file->read_text(static_cast<std::size_t>(file->size())));
} catch (const Error&) {
  if (access(journal.c_str(), F_OK) != 0) return std::nullopt;
  throw;
}

Remains remains_in(const std::filesystem::path& path, const File& file) try {
  Remains remains;
  if (access(journal_path(path).c_str(), F_OK) == 0)
    remains.journal = read_journal(journal_path(path));
  if (auto found = find_commit_record(file)) {
    std::tie(remains.commit, remains.record_size) = std::move(*found);
  } else if (remains.journal) {
    remains.commit = remains.journal->commit;
  }
  if (!remains.commit) return remains;
  remains.applied = how_far_applied(file, remains.commit->changes);
  const bool is_whole = file.size() == remains.commit->file_size;
  if (remains.record_size == 0 &&
      (remains.applied == Applied::changed || (remains.applied == Applied::some && !is_whole))) {
    throw Error("the file has changed since");
  }
  return remains;
} catch (const Error& error) {
  throw Error("an earlier write to it was interrupted, and cannot be recovered: " +
              std::string(error.message()) + "; if the file is sound, delete " +
              journal_path(path).string());
}

// Throws if the run is at work. One on another node shows only by its writes, so it may merely be
// paused, and false is returned. It then finds its journal gone, and stops.
bool has_surely_ended(const std::filesystem::path& path, const Remains& remains, const File& file) {
  constexpr auto longest_silence = 10s;
  constexpr auto clock_skew = 5min;
  const std::string owner = remains.owner();
  const Life life = owner.empty() ? Life::ended : life_of(owner, file);
  if (life == Life::ended) return true;
  if (life == Life::unknown) {
    const Stamp first = file.stamp();
    if (std::chrono::system_clock::now() - first.modified > clock_skew) return false;
    std::this_thread::sleep_for(longest_silence);
    if (stamp_at(path) == first) return false;
  }
  throw Error("another program is writing to it; wait for that to finish");
}

void tell_of_repair(const std::filesystem::path& path, std::string_view what) {
  repair_policy().tell(path.string() + ": an earlier write to it was interrupted; " +
                       std::string(what));
}

void refuse_if_unsound(const std::filesystem::path& path, const Remains& remains) {
  if (remains.applied != Applied::some) return;
  throw Error("an earlier write to " + path.string() +
              " was interrupted; run 'ndfn info' on that file, which completes it");
}

void complete(const std::filesystem::path& path, const File& file, const Remains& remains) {
  write_changes(file, remains.commit.value().changes, &Change::after);
  file.sync();
  if (remains.applied == Applied::some)
    tell_of_repair(path, "ndfn has now completed it, and the file holds its result");
}

// The space that is still reserved, if the file is as the transaction left it.
std::optional<Reservation> reservation_in(const File& file, const Remains& remains) {
  const Journal journal = remains.record_size > 0
                              ? Journal{.without = remains.commit.value().before,
                                        .ends = {remains.commit.value().file_size}}
                              : remains.journal.value();
  const std::int64_t size = file.size();
  if (!journal.without || size <= journal.without->size) return std::nullopt;
  // Version 1 appended without a reservation.
  if (journal.version > 1 && std::count(journal.ends.begin(), journal.ends.end(), size) == 0)
    return std::nullopt;
  std::vector heads{journal.without->head};
  for (const std::int64_t end : journal.ends) heads.push_back(heads[0].ending_at(end));
  for (const Superblock& head : heads) {
    const Reservation reservation{*journal.without, {size, head}};
    if (reservation.stands(file.descriptor())) return reservation;
  }
  return std::nullopt;
}

// The path without links, if there is a file that this thread is not writing.
std::optional<std::filesystem::path> path_to_check(const std::filesystem::path& path) {
  std::error_code absent;
  std::filesystem::path real = std::filesystem::canonical(path, absent);
  if (absent || WriteLock::is_held_here(real)) return std::nullopt;
  return real;
}

}  // namespace

void recover_before_writing(const std::filesystem::path& path, WriteLock& lock) {
  const File& file = *lock.file();
  const Remains remains = remains_in(path, file);
  if (!repair_policy().changes_files) return refuse_if_unsound(path, remains);
  if (!remains.journal && !remains.commit) return;
  const bool may_cut = has_surely_ended(path, remains, file);
  const bool has_result = remains.applied == Applied::some || remains.applied == Applied::all;
  if (has_result) complete(path, file, remains);
  if (may_cut && remains.applied == Applied::none) {
    if (const auto reservation = reservation_in(file, remains)) {
      if (!reservation->give_back(file.descriptor())) throw_errno("cannot write");
      tell_of_repair(path, "ndfn has removed the unused bytes that it left at the end");
    }
  }
  remove_journal(path);
  if (may_cut && has_result && remains.record_size > 0)
    tidy_up(file, remains.commit.value(), remains.record_size);
  lock.accept_changes();
}

// A commit that is half made may be one that a writer, or another reader, is about to finish.
void recover_before_reading(const std::filesystem::path& path) {
  const auto real = path_to_check(path);
  if (!real) return;
  const auto deadline = std::chrono::steady_clock::now() + 2s;
  for (;; std::this_thread::sleep_for(20ms)) {
    const Remains seen = remains_in(*real, *File::open(*real));
    if (seen.applied != Applied::some) return;
    if (!repair_policy().changes_files) refuse_if_unsound(*real, seen);
    try {
      const WriteLock lock(*real);
      const Remains remains = remains_in(*real, *lock.file());
      if (remains.applied != Applied::some) return;
      has_surely_ended(*real, remains, *lock.file());
      lock.admit_readers();
      complete(*real, *lock.file(), remains);
      unlink(journal_path(*real).c_str());
      return;
    } catch (const Error& error) {
      if (std::chrono::steady_clock::now() > deadline)
        throw Error("a write to it is unfinished: " + std::string(error.message()));
    }
  }
}

void require_sound(const std::filesystem::path& path) {
  if (const auto real = path_to_check(path))
    refuse_if_unsound(*real, remains_in(*real, *File::open(*real)));
}

void remove_orphaned_journal(const std::filesystem::path& path) {
  if (access(journal_path(path).c_str(), F_OK) == 0 && access(path.c_str(), F_OK) != 0)
    remove_journal(path);
}

}  // namespace ndfn::io::hdf5
