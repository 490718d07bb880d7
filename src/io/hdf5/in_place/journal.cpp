#include "io/hdf5/in_place/journal.hpp"

#include <libdeflate.h>

#include <bit>
#include <cstring>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view first_journal_magic = "ndfn journal v1\n";
constexpr std::string_view journal_magic = "ndfn journal v2\n";
constexpr std::string_view commit_magic = "ndfn changes v2\n";
static_assert(std::endian::native == std::endian::little);

std::string number_field(std::int64_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string text_field(std::string_view text) {
  return number_field(std::ssize(text)).append(text);
}

std::string extent_fields(const FileState& extent) {
  return number_field(extent.size) + number_field(extent.head.offset) +
         text_field(extent.head.bytes);
}

std::int64_t checksum_of(std::string_view text) {
  return libdeflate_crc32(0, text.data(), text.size());
}

// The length is checked too, or damage to it could pass for a record that was cut short.
std::string journal_record(std::string_view payload) {
  return number_field(~std::ssize(payload)) + text_field(payload) +
         number_field(checksum_of(payload));
}

class JournalFields {
 public:
  explicit JournalFields(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::int64_t number() {
    std::int64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() { return std::string(take(number())); }

  FileState extent() {
    FileState extent{number(), {number(), text()}};
    require(extent.head.offset >= 0 && extent.head.offset <= extent.size &&
            extent.head.bytes.size() <= most_superblock_bytes);
    return extent;
  }

  // All that is left.
  std::vector<Change> changes(std::int64_t old_size) {
    std::vector<Change> all;
    while (!empty()) {
      const Change& change = all.emplace_back(Change{number(), text(), text()});
      require(change.before.size() == change.after.size() && change.offset >= 0 &&
              change.offset <= old_size - std::ssize(change.before));
    }
    return all;
  }

  // Empty if the bytes end first.
  std::optional<JournalFields> record() {
    if (rest_.size() < 3 * sizeof(std::int64_t)) return std::nullopt;
    const std::int64_t complement = number();
    const auto length = static_cast<std::size_t>(number());
    require(length == static_cast<std::size_t>(~complement));
    if (rest_.size() - sizeof(std::int64_t) < length) return std::nullopt;
    const std::string_view payload = take(length);
    require(number() == checksum_of(payload));
    return JournalFields(payload);
  }

  static void require(bool sound) {
    if (!sound) throw Error("the journal is damaged");
  }

 private:
  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

Journal parse_first_journal(JournalFields records) {
  Journal journal{.version = 1};
  auto fields = records.record();
  if (!fields) return journal;
  const FileState before = journal.without.emplace(fields->extent());
  fields = records.record();
  if (!fields) return journal;
  Commit& commit = journal.commit.emplace();
  commit.file_size = fields->number();
  commit.changes = fields->changes(before.size);
  return journal;
}

}  // namespace

std::filesystem::path journal_path(const std::filesystem::path& file) {
  return file.string() + ".ndfn-journal";
}

std::string journal_start(const std::string& owner) {
  return std::string(journal_magic) + journal_record(owner);
}

std::string journal_entry(const FileState& without, std::int64_t end) {
  return journal_record(extent_fields(without) + number_field(end));
}

Journal parse_journal(std::string_view bytes) {
  // A power cut can leave zeros in place of bytes that were never flushed.
  const std::string_view written = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  if (journal_magic.starts_with(written) || first_journal_magic.starts_with(written)) return {};
  JournalFields records(bytes.substr(std::min(journal_magic.size(), bytes.size())));
  if (bytes.starts_with(first_journal_magic)) return parse_first_journal(records);
  if (!bytes.starts_with(journal_magic))
    throw Error("the journal is damaged, or from a later ndfn");
  Journal journal;
  try {
    if (auto fields = records.record()) journal.owner = fields->rest();
    while (auto fields = records.record()) {
      journal.without = fields->extent();
      journal.ends.push_back(fields->number());
    }
  } catch (const Error&) {
    journal.without.reset();  // The file is sound without it, and only keeps unused space.
  }
  return journal;
}

std::string commit_record(const Commit& commit) {
  std::string payload = text_field(commit.owner) + number_field(commit.file_size) +
                        extent_fields(commit.before) + extent_fields(commit.after);
  for (const auto& [offset, before, after] : commit.changes) {
    payload += number_field(offset) + text_field(before) + text_field(after);
  }
  const std::string record = journal_record(payload);
  return record + number_field(std::ssize(record)).append(commit_magic);
}

std::optional<std::pair<Commit, std::int64_t>> find_commit_record(const File& file) {
  constexpr auto trailer_size = static_cast<std::int64_t>(8 + commit_magic.size());
  const std::int64_t size = file.size();
  if (size < trailer_size) return std::nullopt;
  const std::string trailer = file.read_text_at(size - trailer_size, trailer_size);
  if (!trailer.ends_with(commit_magic)) return std::nullopt;
  const std::int64_t length = JournalFields(trailer).number();
  if (length < 0 || length > size - trailer_size) return std::nullopt;
  const std::string record = file.read_text_at(size - trailer_size - length, length);
  try {
    auto fields = JournalFields(record).record();
    if (!fields) return std::nullopt;
    Commit commit{fields->text(), fields->number(), fields->extent(), fields->extent(), {}};
    commit.changes = fields->changes(commit.before.size);
    // Otherwise it is part of the user's data, such as a stored copy of another file.
    if (commit.file_size != size) return std::nullopt;
    return std::pair(std::move(commit), length + trailer_size);
  } catch (const Error&) {
    return std::nullopt;  // A record that is not whole was never acted on.
  }
}

}  // namespace ndfn::io::hdf5
