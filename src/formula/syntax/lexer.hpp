// Cuts a formula into tokens.
#pragma once

#include <vector>

#include "formula/text.hpp"

namespace ndfn::formula {

inline constexpr std::size_t longest_formula = 64 << 10;

struct Token {
  enum class Kind { number, name, symbol, separator, end };

  Kind kind;
  // As the parser knows it: its spelling, or ";" for a line's end.
  std::string_view word;
  Place place;
};

// The last is the end. A line's end separates steps unless a bracket is open or the line ends in an
// operator or a backslash. No separator comes first, last or after another.
std::vector<Token> tokens_of(const TextPtr& text);

// On one line and without comments.
std::string plain_spelling(const std::vector<Token>& tokens);

// Whether an operand or a step can be called this.
bool is_name(std::string_view word);

}  // namespace ndfn::formula
