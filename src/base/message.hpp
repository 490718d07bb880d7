// Values as bytes, for another process of the same program.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace ndfn {

// Each item starts at a multiple of 8, so that elements can be used where they lie.
inline std::size_t with_padding(std::size_t item_size) {
  return (item_size + 7) / 8 * 8;
}

class Message {
 public:
  [[nodiscard]] const std::string& bytes() const& { return bytes_; }
  [[nodiscard]] std::string bytes() && { return std::move(bytes_); }

  void reserve(std::size_t bytes) { bytes_.reserve(bytes); }

  void put_text(std::string_view text) {
    const std::size_t size = text.size();
    bytes_.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
    bytes_.resize(with_padding(bytes_.size()));
  }
  template <class T>
  requires std::is_trivially_copyable_v<T>
  void put_all(std::span<const T> values) {
    put_text({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  }
  template <class T>
  void put(const T& value) {
    put_all<T>({&value, 1});
  }

 private:
  std::string bytes_;
};

// Takes a message's items, in the order in which they were put.
class MessageReader {
 public:
  explicit MessageReader(std::string bytes)
      : owner_(std::make_shared<const std::string>(std::move(bytes))), rest_(*owner_) {}

  [[nodiscard]] bool has_more() const { return !rest_.empty(); }

  // The view lasts as long as this.
  std::string_view take_text() {
    std::size_t size = 0;
    rest_.remove_prefix(rest_.copy(reinterpret_cast<char*>(&size), sizeof size));
    const std::string_view text = rest_.substr(0, size);
    rest_ = rest_.substr(with_padding(size));
    return text;
  }
  // For an item that is another message's bytes.
  MessageReader take_message() {
    MessageReader inner = *this;
    inner.rest_ = take_text();
    return inner;
  }
  std::span<const std::byte> take_bytes() { return std::as_bytes(std::span(take_text())); }
  template <class T>
  requires std::is_trivially_copyable_v<T>
  void take_all(std::span<T> values) {
    take_text().copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
  }
  template <class T>
  T take(T value = {}) {
    take_all<T>({&value, 1});
    return value;
  }

 private:
  std::shared_ptr<const std::string> owner_;
  std::string_view rest_;
};

}  // namespace ndfn
