#include "io/journal.hpp"

#include <libdeflate.h>

#include <bit>
#include <cstring>

#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

constexpr std::string_view journal_magic = "ndfn journal v1\n";
static_assert(std::endian::native == std::endian::little);

std::string number_field(std::int64_t number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string text_field(std::string_view text) {
  return number_field(std::ssize(text)).append(text);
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

  std::int64_t number() {
    std::int64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() { return std::string(take(number())); }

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

}  // namespace

std::filesystem::path journal_path(const std::filesystem::path& file) {
  return file.string() + ".ndfn-journal";
}

std::string encoded(const JournalStart& start) {
  return std::string(journal_magic) +
         journal_record(number_field(start.old_size) + number_field(start.head_offset) +
                        text_field(start.head));
}

std::string encoded(const JournalCommit& commit) {
  std::string payload = number_field(commit.new_size);
  for (const auto& [offset, before, after] : commit.changes) {
    payload += number_field(offset) + text_field(before) + text_field(after);
  }
  return journal_record(payload);
}

Journal parse_journal(std::string_view bytes) {
  if (journal_magic.starts_with(bytes)) return {};
  if (!bytes.starts_with(journal_magic))
    throw Error("the journal is damaged, or from a later ndfn");
  JournalFields records(bytes.substr(journal_magic.size()));
  Journal journal;
  auto fields = records.record();
  if (!fields) return journal;
  journal.start = {fields->number(), fields->number(), fields->text()};
  fields = records.record();
  if (!fields) return journal;
  JournalCommit& commit = journal.commit.emplace(JournalCommit{fields->number(), {}});
  while (!fields->empty()) {
    commit.changes.push_back({fields->number(), fields->text(), fields->text()});
    JournalFields::require(commit.changes.back().before.size() ==
                           commit.changes.back().after.size());
  }
  return journal;
}

}  // namespace ndfn::io
