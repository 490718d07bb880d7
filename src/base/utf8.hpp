// Reading, writing and measuring text in UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace ndfn {

// As strictly as Python: no surrogates, and nothing past U+10FFFF.
bool is_utf8(std::string_view text);

// With control characters and invalid UTF-8 written as \xNN, so that a name from a file can
// neither break a line nor command the terminal.
std::string printable(std::string_view text);

// Removes the first character of a text that is not empty. A byte that starts none gives U+FFFD.
char32_t take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);

// In a terminal, where accents take none, and East Asian characters and emoji take two.
int columns_of(std::string_view text);

}  // namespace ndfn
