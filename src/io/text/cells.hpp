// Cutting the lines of a table into cells, and reading the numbers in those.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ndfn::io::text {

inline constexpr std::size_t longest_line = 16 << 20;
inline constexpr std::size_t most_columns = 1 << 20;

struct Dialect {
  static constexpr char blanks = ' ';  // any run of spaces and tabs

  char delimiter = ',';
  char newline = '\n';
};

// One row, which is one line unless a quoted cell has line ends in it.
struct Row {
  enum class Kind { cells, comment, blank, unclosed_quote, too_wide };

  Kind kind = Kind::blank;
  std::vector<std::string_view>
      cells{};  // without padding and quotes; a comment is one, without its #
  std::int64_t lines = 0;
  bool has_quotes = false;
  bool is_whole = false;  // whether its line end was found

  // As a spreadsheet saves an empty row: delimiters and nothing else.
  [[nodiscard]] bool is_empty() const;
};

// Takes the first row from a text that is not empty.
void take_row(std::string_view& text, Dialect dialect, Row& row);

// With each doubled quote made single.
std::string text_of_cell(std::string_view cell);

struct Number {
  enum class Kind { text, missing, whole, real, inexact_whole };
  // A mark with three digits after it could also be one between thousands.
  enum class Mark { none, point, doubtful_point, comma, doubtful_comma };

  Kind kind = Kind::text;
  double value = 0;
  Mark mark = Mark::none;
  bool is_beyond_range = false;  // so that its value is zero or infinite
};

Number number_in(std::string_view cell);

}  // namespace ndfn::io::text
