#include "io/publish/changes.hpp"

namespace ndfn::io {

Applied how_far_applied(const File& file, std::span<const Change> changes) {
  bool has_old = false;
  bool has_new = false;
  for (const Change& change : changes) {
    const std::string now = file.read_text_at(change.offset, change.before.size());
    for (std::size_t at = 0; at < change.before.size(); at += sector_size) {
      const auto holds = [&](std::string_view form) {
        return at < now.size() &&
               form.substr(at, sector_size) == std::string_view(now).substr(at, sector_size);
      };
      if (!holds(change.before) && !holds(change.after)) return Applied::changed;
      has_old = has_old || !holds(change.after);
      has_new = has_new || !holds(change.before);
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
    for (const Change& change : changes.first(count))
      wanted.replace(change.offset - start, change.after.size(), change.*form);
    if (wanted != now) file.write_at(start, bytes_of(wanted));
    changes = changes.subspan(count);
  }
}

}  // namespace ndfn::io
