#include "io/changes.hpp"

namespace ndfn::io {

Applied how_far_applied(const File& file, std::span<const Change> changes) {
  bool has_old = false;
  bool has_new = false;
  for (const auto& [offset, before, after] : changes) {
    const std::string now = file.read_text_at(offset, before.size());
    if (now.size() != before.size()) return Applied::changed;
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (before[i] == after[i]) continue;
      if (now[i] != before[i] && now[i] != after[i]) return Applied::changed;
      (now[i] == before[i] ? has_old : has_new) = true;
    }
  }
  return !has_new ? Applied::none : has_old ? Applied::some : Applied::all;
}

void write_changes(const File& file, std::span<const Change> changes, std::string Change::*form) {
  constexpr std::int64_t longest_span = 256 << 10;
  const auto end_of = [](const Change& change) { return change.offset + std::ssize(change.after); };
  while (!changes.empty()) {
    const std::int64_t start = changes[0].offset;
    std::size_t count = 1;
    while (count < changes.size() && end_of(changes[count]) - start <= longest_span) ++count;
    const std::string now = file.read_text_at(start, end_of(changes[count - 1]) - start);
    std::string wanted = now;
    for (const Change& change : changes.first(count)) {
      for (std::size_t i = 0; i < change.after.size(); ++i) {
        if (change.before[i] != change.after[i])
          wanted.at(change.offset - start + i) = (change.*form)[i];
      }
    }
    if (wanted != now) file.write_at(start, bytes_of(wanted));
    changes = changes.subspan(count);
  }
}

}  // namespace ndfn::io
