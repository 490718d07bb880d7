// The records of a change in place, whole, cut short and damaged.
#include "catch.hpp"
#include "io/hdf5/in_place/journal.hpp"
#include "ndfn/error.hpp"

using namespace ndfn;
using namespace ndfn::io;
using namespace ndfn::io::hdf5;

namespace {

const FileState old_extent{1000, {512, "the old superblock"}};
const FileState new_extent{1500, {512, "the new superblock"}};
const Commit sample{"owner", 2000, old_extent, new_extent, {{0, "old", "new"}, {512, "ab", "cd"}}};

std::optional<std::pair<Commit, std::int64_t>> found_in(const std::string& tail,
                                                        std::int64_t size) {
  const FilePtr file = File::temporary();
  file->write_at(size - std::ssize(tail), bytes_of(tail));
  return find_commit_record(*file);
}

}  // namespace

TEST_CASE("a journal that is cut short keeps its whole records") {
  const std::string start = journal_start("owner");
  const std::string first = start + journal_entry(old_extent, 2000);
  const std::string whole = first + journal_entry(new_extent, 3000);
  CHECK(whole.starts_with("ndfn journal v2\n"));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    const Journal journal = parse_journal(whole.substr(0, length));
    CHECK(journal.owner == (length >= start.size() ? "owner" : ""));
    CHECK(journal.ends.size() == (length >= first.size() ? 1U : 0U));
  }
  const Journal journal = parse_journal(whole);
  CHECK(journal.ends == std::vector<std::int64_t>{2000, 3000});
  CHECK(journal.without.value().size == new_extent.size);
  CHECK((journal.without.value().head == new_extent.head));
}

TEST_CASE("a damaged journal never tells anyone to cut a file") {
  const std::string whole =
      journal_start("owner") + journal_entry(old_extent, 2000) + journal_entry(new_extent, 3000);
  constexpr std::size_t magic_size = 16;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    if (at < magic_size) {
      CHECK_THROWS_AS(parse_journal(damaged), Error);
    } else {
      CHECK_FALSE(parse_journal(damaged).without.has_value());
    }
  }
  CHECK_FALSE(parse_journal(std::string(100, '\0')).without.has_value());
  CHECK_THROWS_AS(parse_journal("ndfn journal v3\n"), Error);
}

TEST_CASE("a commit record counts only whole, and at the end of its own file") {
  const std::string record = commit_record(sample);
  CHECK(record.ends_with("ndfn changes v2\n"));
  const auto [commit, length] = found_in(record, sample.file_size).value();
  CHECK(length == std::ssize(record));
  CHECK(commit.owner == "owner");
  CHECK((commit.before.head == old_extent.head && commit.after.size == new_extent.size));
  REQUIRE(commit.changes.size() == 2);
  CHECK(commit.changes[1].offset == 512);
  CHECK((commit.changes[1].before == "ab" && commit.changes[1].after == "cd"));

  CHECK_FALSE(found_in(record, sample.file_size + 1).has_value());
  for (std::size_t at = 0; at < record.size(); ++at) {
    std::string damaged = record;
    damaged[at] ^= 0x10;
    CHECK_FALSE(found_in(damaged, sample.file_size).has_value());
  }
}
