#include "io/npy/python_literal.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/utf8.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::npy {
namespace {

class LiteralParser {
 public:
  explicit LiteralParser(std::string_view text) : text_(text) {}

  Literal whole() {
    Literal literal = value(0);
    skip_space();
    if (at_ != text_.size()) fail("its end");
    return literal;
  }

 private:
  using Kind = Literal::Kind;
  static constexpr int deepest = 64;

  Literal value(int depth) {
    if (depth > deepest) fail("less nesting");
    if (take("{")) return sequence(Kind::dict, "}", depth);
    if (take("(")) return sequence(Kind::tuple, ")", depth);
    if (take("[")) return sequence(Kind::list, "]", depth);
    if (take("True")) return {.kind = Kind::boolean, .number = 1};
    if (take("False")) return {.kind = Kind::boolean};
    if (take("None")) return {};
    if (take("'") || take("u'")) return string('\'');
    if (take("\"") || take("u\"")) return string('"');
    return integer();
  }

  Literal sequence(Kind kind, std::string_view close, int depth) {
    Literal literal{.kind = kind};
    while (!take(close)) {
      literal.items.push_back(value(depth + 1));
      if (kind == Kind::dict) {
        if (!take(":")) fail("':'");
        literal.items.push_back(value(depth + 1));
      }
      if (take(close)) break;
      if (!take(",")) fail("',' or a closing bracket");
    }
    return literal;
  }

  Literal string(char quote) {
    Literal literal{.kind = Kind::string};
    while (at_ < text_.size() && text_[at_] != quote) {
      const char c = text_[at_++];
      if (c == '\\' && at_ < text_.size()) {
        append_escape(literal.text);
      } else {
        literal.text += c;
      }
    }
    if (at_ == text_.size()) fail("a closing quote");
    ++at_;
    return literal;
  }

  // Those that Python's repr writes.
  void append_escape(std::string& to) {
    const char c = text_[at_++];
    const std::size_t length = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    if (length == 0) {
      to += c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
      return;
    }
    const std::string_view digits = text_.substr(at_, length);
    std::uint32_t code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    if (static_cast<std::size_t>(end - digits.data()) != length || code > 0x10ffff) {
      fail("a character's code");
    }
    at_ += length;
    append_character(to, code);
  }

  Literal integer() {
    Literal literal{.kind = Kind::integer};
    const char* start = text_.data() + at_;
    const auto [end, error] = std::from_chars(start, text_.data() + text_.size(), literal.number);
    if (error == std::errc::result_out_of_range) fail("a number that does not overflow");
    if (error != std::errc{}) fail("a value");
    at_ += static_cast<std::size_t>(end - start);
    take("L");  // Python 2's long
    return literal;
  }

  void skip_space() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool take(std::string_view token) {
    skip_space();
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw Error(fmt::format("expected {} at character {}", expected, at_ + 1));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Literal parse_literal(std::string_view text) {
  return LiteralParser(text).whole();
}

}  // namespace ndfn::io::npy
