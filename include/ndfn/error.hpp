#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace ndfn {

// The one exception that ndfn throws. Its text is written for the user.
class Error : public std::runtime_error {
 public:
  // An excerpt shows the place in a formula. Each of its lines follows a newline.
  explicit Error(const std::string& message, std::string_view excerpt = {})
      : std::runtime_error(message + std::string(excerpt)), message_size_(message.size()) {}

  // what() is the message and then the excerpt.
  [[nodiscard]] std::string_view message() const { return text().substr(0, message_size_); }
  [[nodiscard]] std::string_view excerpt() const { return text().substr(message().size()); }

 private:
  [[nodiscard]] std::string_view text() const { return what(); }

  std::size_t message_size_;
};

// Runs `action`, and puts "context: " before the message of any Error from it.
template <class Action>
auto with_context(std::string_view context, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(std::string(context).append(": ").append(error.message()), error.excerpt());
  }
}

}  // namespace ndfn
