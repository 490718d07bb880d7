#include "base/utf8.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>

namespace ndfn {
namespace {

struct Decoded {
  bool is_valid;
  utf8proc_int32_t character;
  std::size_t length;
};

Decoded decode_first(std::string_view text) {
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
  if (length <= 0) return {false, 0xfffd, 1};
  return {true, character, static_cast<std::size_t>(length)};
}

bool is_printable(utf8proc_int32_t character) {
  switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CC:  // controls
    case UTF8PROC_CATEGORY_CN:  // unassigned, which includes the two that XML forbids
    case UTF8PROC_CATEGORY_ZL:  // the separators of lines and paragraphs
    case UTF8PROC_CATEGORY_ZP: return false;
    default: return true;
  }
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Decoded first = decode_first(text);
    if (!first.is_valid) return false;
    text.remove_prefix(first.length);
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Decoded first = decode_first(text);
    const std::string_view bytes = text.substr(0, first.length);
    if (first.is_valid && is_printable(first.character)) {
      result += bytes;
    } else {
      for (const unsigned char byte : bytes) result += fmt::format("\\x{:02x}", byte);
    }
    text.remove_prefix(first.length);
  }
  return result;
}

char32_t take_character(std::string_view& text) {
  const Decoded first = decode_first(text);
  text.remove_prefix(first.length);
  return first.character;
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) columns += utf8proc_charwidth(take_character(text));
  return columns;
}

}  // namespace ndfn
