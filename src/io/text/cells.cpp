#include "io/text/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ndfn::io::text {
namespace {

constexpr auto no_position = std::string_view::npos;
constexpr std::string_view all_digits = "0123456789";

// A spreadsheet's errors begin with a #, but are cells.
bool is_comment(std::string_view line) {
  constexpr std::array<std::string_view, 9> errors{"#N/A",   "#DIV/0!", "#VALUE!", "#NUM!", "#REF!",
                                                   "#NAME?", "#NULL!",  "#SPILL!", "#CALC!"};
  return line.starts_with('#') &&
         std::ranges::none_of(errors, [&](auto error) { return line.starts_with(error); });
}

class RowReader {
 public:
  RowReader(std::string_view text, Dialect dialect, Row& row)
      : at_(text.data()), end_(text.data() + text.size()), dialect_(dialect), row_(row) {}

  // Returns where the next row starts.
  const char* read() {
    skip_padding();
    if (is_at_comment()) {
      row_.kind = Row::Kind::comment;
      const char* start = at_ + 1;
      skip_line();
      row_.cells.emplace_back(start, at_);
    } else if (!is_at_line_end()) {
      row_.kind = Row::Kind::cells;
      while (read_cell() && pass_delimiter()) {
      }
    }
    row_.is_whole = at_ != end_;
    return row_.is_whole ? at_ + 1 : end_;
  }

 private:
  [[nodiscard]] bool is_at_line_end() const { return at_ == end_ || *at_ == dialect_.newline; }
  [[nodiscard]] bool is_at_comment() const {
    return at_ != end_ && *at_ == '#' && is_comment({at_, end_});
  }

  // The last is DOS's mark for the end of a file.
  [[nodiscard]] bool is_padding(char c) const {
    return c == ' ' || (c == '\t' && dialect_.delimiter != '\t') ||
           (c == '\r' && dialect_.newline != '\r') || c == '\x1a';
  }

  void skip_padding() {
    while (at_ != end_ && is_padding(*at_)) ++at_;
  }

  void skip_line() { at_ = std::find(at_, end_, dialect_.newline); }

  void skip_to_delimiter() {
    const char delimiter = dialect_.delimiter;
    const char newline = dialect_.newline;
    const char other = delimiter == Dialect::blanks ? '\t' : delimiter;
    const char* at = at_;
    while (at != end_ && *at != delimiter && *at != newline && *at != other) ++at;
    at_ = at;
  }

  bool fail(Row::Kind kind) {
    row_.kind = kind;
    return false;
  }

  bool read_cell() {
    if (row_.cells.size() == most_columns) {
      skip_line();
      return fail(Row::Kind::too_wide);
    }
    const char* start = at_;
    if (at_ != end_ && *at_ == '"') return read_quoted();
    skip_to_delimiter();
    const char* last = at_;
    while (last != start && is_padding(last[-1])) --last;
    row_.cells.emplace_back(start, last);
    return true;
  }

  // If text follows the closing quote, the quotes are part of the cell.
  bool read_quoted() {
    const char* start = at_;
    do {
      at_ = std::find(at_ + 1, end_, '"');
      if (at_ == end_) return fail(Row::Kind::unclosed_quote);
    } while (++at_ != end_ && *at_ == '"');
    const char* closed = at_;
    const std::int64_t more_lines = std::count(start, closed, dialect_.newline);
    skip_to_delimiter();
    const bool is_clean = std::all_of(closed, at_, [this](char c) { return is_padding(c); });
    if (!is_clean && more_lines > 0) {
      skip_line();
      return fail(Row::Kind::unclosed_quote);
    }
    row_.lines += more_lines;
    row_.has_quotes = true;
    std::string_view cell =
        is_clean ? std::string_view(start + 1, closed - 1) : std::string_view(start, at_);
    while (cell.starts_with(' ')) cell.remove_prefix(1);
    while (cell.ends_with(' ')) cell.remove_suffix(1);
    row_.cells.push_back(cell);
    return true;
  }

  // Returns whether another cell follows.
  bool pass_delimiter() {
    if (is_at_line_end()) return false;
    ++at_;
    skip_padding();
    if (dialect_.delimiter != Dialect::blanks) return true;
    if (is_at_comment()) skip_line();
    return !is_at_line_end();
  }

  const char* at_;
  const char* end_;
  Dialect dialect_;
  Row& row_;
};

bool is_missing_word(std::string_view cell) {
  constexpr std::array<std::string_view, 10> words{"",     ".",    "NA",   "N/A",  "n/a",
                                                   "#N/A", "<NA>", "null", "NULL", "Null"};
  return std::ranges::count(words, cell) > 0;
}

// Whether the digits of a whole number are exactly those of the double that is nearest to it.
bool has_exact_digits(std::string_view cell, double value) {
  std::array<char, 320> digits{};
  const char* end =
      std::to_chars(digits.begin(), digits.end(), std::fabs(value), std::chars_format::fixed, 0)
          .ptr;
  return cell.substr(std::min(cell.find_first_not_of("-0"), cell.size() - 1)) ==
         std::string_view(digits.data(), end);
}

// from_chars gives no value beyond the range.
double value_beyond_range(std::string_view cell) {
  const std::size_t exponent_at = cell.find_first_of("eE");
  const std::string_view digits = cell.substr(0, exponent_at);
  double exponent = 0;
  if (exponent_at != no_position) {
    const std::string_view written =
        cell.substr(exponent_at + (cell[exponent_at + 1] == '+' ? 2 : 1));
    exponent = written.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
    std::from_chars(written.data(), written.data() + written.size(), exponent);
  }
  const auto point = static_cast<double>(std::min(digits.find('.'), digits.size()));
  const double size = exponent + point - static_cast<double>(digits.find_first_of("123456789"));
  return std::copysign(size > 0 ? HUGE_VAL : 0.0, cell.starts_with('-') ? -1 : 1);
}

bool may_group_thousands(std::string_view cell, std::size_t mark) {
  const std::size_t first = cell.starts_with('-') ? 1 : 0;
  return cell.size() == mark + 4 && mark > first && mark <= first + 3 && cell[first] != '0' &&
         cell.find_first_not_of(all_digits, mark + 1) == no_position;
}

Number plain_number_in(std::string_view cell) {
  Number number;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number.value);
  if (error == std::errc::invalid_argument || end != cell.data() + cell.size()) return {};
  if (error == std::errc::result_out_of_range) number.value = value_beyond_range(cell);
  if (std::isnan(number.value)) return {Number::Kind::missing};
  const auto* other =
      std::find_if(cell.begin() + 1, cell.end(), [](char c) { return c < '0' || c > '9'; });
  if (other != cell.end() || cell[0] == '.') {
    const auto point = static_cast<std::size_t>(other - cell.begin());
    const Number::Mark mark = cell[0] != '.' && *other != '.'    ? Number::Mark::none
                              : may_group_thousands(cell, point) ? Number::Mark::doubtful_point
                                                                 : Number::Mark::point;
    return {Number::Kind::real, number.value, mark, error == std::errc::result_out_of_range};
  }
  const bool is_exact = std::fabs(number.value) < 0x1p53 ||
                        (std::isfinite(number.value) && has_exact_digits(cell, number.value));
  return {is_exact ? Number::Kind::whole : Number::Kind::inexact_whole, number.value};
}

// With a plus sign, a typeset minus sign, a decimal comma, Fortran's exponent, or a comment after
// it.
Number respelled_number_in(std::string_view cell) {
  constexpr std::size_t longest_number = 400;
  if (const std::size_t comment = cell.find(" #"); comment != no_position)
    cell = cell.substr(0, cell.find_last_not_of(' ', comment) + 1);
  if (cell.size() > 1 && cell[0] == '+' && cell[1] != '-') cell.remove_prefix(1);
  if (cell.empty() || cell.size() > longest_number) return {};
  constexpr std::string_view minus = "\u2212";
  if (cell.starts_with(minus) && !cell.substr(minus.size()).starts_with(minus))
    return respelled_number_in("-" + std::string(cell.substr(minus.size())));
  std::string spelled(cell);
  const std::size_t comma = cell.find(',');
  if (comma != no_position) {
    if (cell.find_first_of(all_digits, comma) != comma + 1) return {};
    spelled[comma] = '.';
  }
  if (const std::size_t exponent = cell.find_first_of("dD"); exponent != no_position)
    spelled[exponent] = 'e';
  Number number = plain_number_in(spelled);
  if (comma == no_position || number.kind != Number::Kind::real) return number;
  number.mark =
      may_group_thousands(cell, comma) ? Number::Mark::doubtful_comma : Number::Mark::comma;
  return number;
}

}  // namespace

bool Row::is_empty() const {
  return !(has_quotes && cells.size() == 1) && std::ranges::all_of(cells, &std::string_view::empty);
}

void take_row(std::string_view& text, Dialect dialect, Row& row) {
  row.kind = Row::Kind::blank;
  row.cells.clear();
  row.lines = 1;
  row.has_quotes = false;
  text.remove_prefix(static_cast<std::size_t>(RowReader(text, dialect, row).read() - text.data()));
}

std::string text_of_cell(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i, 2) == "\"\"" ? 2 : 1)
    text += cell[i];
  return text;
}

Number number_in(std::string_view cell) {
  const Number number = plain_number_in(cell);
  if (number.kind != Number::Kind::text) return number;
  return is_missing_word(cell) ? Number{Number::Kind::missing} : respelled_number_in(cell);
}

}  // namespace ndfn::io::text
