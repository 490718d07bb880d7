#include "io/publish/overlay.hpp"

#include <algorithm>
#include <cstring>

namespace ndfn::io {

void Overlay::read(std::int64_t offset, std::span<std::byte> to) const {
  std::string text = file_->read_text_at(offset, to.size());
  text.resize(to.size());
  const std::int64_t end = offset + std::ssize(to);
  for (auto page = pages_.upper_bound(offset - page_size);
       page != pages_.end() && page->first < end; ++page) {
    const auto& [start, bytes] = *page;
    const std::int64_t from = std::max(start, offset);
    const std::int64_t count = std::min(start + std::ssize(bytes), end) - from;
    if (count > 0) bytes.copy(&text[from - offset], count, from - start);
  }
  std::memcpy(to.data(), text.data(), to.size());
}

void Overlay::write(std::int64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty() && offset < old_size_) {
    const std::int64_t start = offset - offset % page_size;
    const std::int64_t size = std::min(page_size, old_size_ - start);
    std::string& page = pages_[start];
    if (std::ssize(page) < size) {
      page += file_->read_text_at(start + std::ssize(page), size - page.size());
      page.resize(size);
    }
    const std::int64_t count = std::min(start + size - offset, std::ssize(bytes));
    std::memcpy(&page[offset - start], bytes.data(), count);
    offset += count;
    bytes = bytes.subspan(count);
  }
  file_->write_at(offset, bytes);
}

void Overlay::allocate_to(std::int64_t end) const {
  if (make_room_ && end > old_size_) make_room_(end);
}

void Overlay::end_at(std::int64_t end) const {
  if (!make_room_) file_->resize(end);
}

std::vector<Change> Overlay::changes() const {
  std::vector<Change> changes;
  for (const auto& [start, after] : pages_) {
    const std::string before = file_->read_text_at(start, after.size());
    if (before == after) continue;
    if (changes.empty() || changes.back().offset + std::ssize(changes.back().after) != start) {
      changes.push_back({start, "", ""});
    }
    changes.back().before += before;
    changes.back().after += after;
  }
  return changes;
}

}  // namespace ndfn::io
