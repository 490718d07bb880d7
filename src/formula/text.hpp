// A formula's text, and errors that point into it.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ndfn::formula {

struct Text {
  std::string content;
  std::string origin{};  // a file or an option, for messages
  bool typed = true;     // by the user, who would not recognise an excerpt otherwise
};

using TextPtr = std::shared_ptr<const Text>;

struct Place {
  TextPtr text;
  std::size_t offset = 0;
  std::size_t length = 0;

  static Place whole(Text text);

  [[nodiscard]] std::string_view spelling() const {
    return std::string_view(text->content).substr(offset, length);
  }

  // From its start to the end of a later place.
  [[nodiscard]] Place through(const Place& last) const {
    return {text, offset, last.offset + last.length - offset};
  }

  // Throws an Error whose excerpt has a caret under this place, if it is in a text.
  [[noreturn]] void fail(std::string_view message) const;
};

}  // namespace ndfn::formula
