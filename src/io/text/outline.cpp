// Each delimiter gives a reading of the first rows, and the most orderly reading wins. In one
// reading:
//
//   the width            is that of most of the last rows that have a number
//   a numeric column     has numbers in most of those rows
//   the first clean row  has that width, and no text in a numeric column
//   the header           is the row before it, or else a comment, and what is above that is a title
//
// Rows that are like data always count as data, so that a fault in one is reported and not skipped.
#include "io/text/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "io/attribute.hpp"
#include "io/listing.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::text {
namespace {

constexpr std::size_t most_sampled_rows = 2000;
constexpr std::size_t most_sampled_cells = 1 << 18;
constexpr std::size_t most_kept_comments = 64;
constexpr std::size_t judged_rows = 200;

enum class Content : char { empty, number, text };

struct SampledRow {
  Row row;
  std::vector<Content> contents;
  std::size_t offset;
  std::size_t end;
  std::int64_t line;

  [[nodiscard]] std::size_t count(Content content) const {
    return static_cast<std::size_t>(std::ranges::count(contents, content));
  }
};

Content content_of(std::string_view cell) {
  if (cell.empty()) return Content::empty;
  return number_in(cell).kind == Number::Kind::text ? Content::text : Content::number;
}

bool has_name(const std::vector<std::string_view>& cells, const std::string& name) {
  return std::ranges::any_of(
      cells, [&](auto cell) { return lower_case(text_of_cell(cell)) == lower_case(name); });
}

char newline_of(std::string_view start) {
  return start.find('\n') == std::string_view::npos && start.find('\r') != std::string_view::npos
             ? '\r'
             : '\n';
}

class Reading {
 public:
  Reading(std::string_view start, Dialect dialect, const std::optional<std::string>& wanted) {
    outline.dialect = dialect;
    sample(start);
    if (rows_.empty()) {
      find_comment_header(wanted, start.size());
      return;
    }
    measure();
    find_body(wanted);
    inspect_body();
  }

  // Tabs are seldom anything but delimiters, so they win wherever they fit.
  [[nodiscard]] auto merit() const {
    const bool is_tabbed = outline.dialect.delimiter == '\t' && outline.width > 1;
    const bool is_orderly = numbers_ > 0 && 10 * misfits_ <= fitting_;
    return std::tuple(is_orderly && has_wanted_, numbers_ > 0 && has_wanted_, is_orderly,
                      is_orderly && misfits_ == 0, is_orderly && is_tabbed,
                      is_orderly && has_plain_header_, numbers_, has_wanted_,
                      numbers_ == 0 ? outline.width : 0);
  }

  // For a reading by commas: whether its second column could be the decimals of its first, and is
  // likely to be, since a cell of it begins with a needless 0.
  [[nodiscard]] bool looks_like_decimals() const {
    const auto is_pair = [](const SampledRow& one) {
      const auto& cells = one.row.cells;
      return cells.size() == 2 && number_in(cells[0]).kind == Number::Kind::whole &&
             !cells[1].empty() &&
             cells[1].find_first_not_of("0123456789") == std::string_view::npos &&
             cells[1].data() == cells[0].data() + cells[0].size() + 1;
    };
    const auto is_padded = [](const SampledRow& one) {
      return one.row.cells[1].size() > 1 && one.row.cells[1][0] == '0';
    };
    const auto body = std::span(rows_).subspan(first_);
    return outline.names.empty() && std::ranges::all_of(body, is_pair) &&
           std::ranges::any_of(body, is_padded);
  }

  // Whether it is one column with decimal commas, and has no header to show that it is only one.
  [[nodiscard]] bool could_be_two_columns() const {
    return outline.width == 1 && has_commas_ && !has_wanted_ &&
           (outline.names.empty() || outline.names[0].find(',') != std::string::npos);
  }

  // Ragged rows of commas are no column of decimal commas if the header has those commas too.
  [[nodiscard]] bool splits_header_of(const Reading& other) const {
    return other.outline.width == 1 && !other.has_wanted_ && has_plain_header_ && outline.width > 1;
  }

  Outline outline;

 private:
  void sample(std::string_view start) {
    std::string_view rest = start;
    std::size_t cells = 0;
    Row row;
    for (std::int64_t line = 1; !rest.empty() && rows_.size() < most_sampled_rows &&
                                (cells < most_sampled_cells || rows_.size() < 2);
         line += row.lines) {
      const std::size_t offset = start.size() - rest.size();
      take_row(rest, outline.dialect, row);
      if (row.kind == Row::Kind::blank || (row.kind == Row::Kind::cells && row.is_empty()))
        continue;
      SampledRow sampled{row, {}, offset, start.size() - rest.size(), line};
      if (row.kind == Row::Kind::comment) {
        if (!has_seen_numbers_) comments_.push_back(std::move(sampled));
        if (comments_.size() > 2 * most_kept_comments)
          comments_.erase(comments_.begin(), comments_.end() - most_kept_comments);
        continue;
      }
      for (const std::string_view cell : row.cells) sampled.contents.push_back(content_of(cell));
      has_seen_numbers_ = has_seen_numbers_ ||
                          (sampled.count(Content::number) > 0 && sampled.count(Content::text) == 0);
      cells += row.cells.size();
      rows_.push_back(std::move(sampled));
    }
    outline.body = start.size() - rest.size();
  }

  void measure() {
    std::vector<const SampledRow*> judged;
    for (auto one = rows_.rbegin(); one != rows_.rend() && judged.size() < judged_rows; ++one) {
      if (one->count(Content::number) > 0) judged.push_back(&*one);
    }
    std::map<std::size_t, std::size_t> votes;
    for (const SampledRow* one : judged) ++votes[one->contents.size()];
    std::size_t& width = outline.width;
    width = judged.empty() ? rows_[0].contents.size() : judged.back()->contents.size();
    // A row of names has a vote too, which settles a tie.
    for (const SampledRow& one : rows_) {
      if (one.count(Content::number) == 0 && votes.contains(one.contents.size()) &&
          &one + 1 == judged.back())
        ++votes[one.contents.size()];
    }
    for (const auto& [cells, count] : votes) {
      if (count > votes[width]) width = cells;
    }
    // Some programs end every row with a delimiter.
    const auto ends_empty = [&](const SampledRow& one) {
      return one.contents.size() != width || one.contents.back() == Content::empty;
    };
    while (width > 1 && std::ranges::all_of(rows_, ends_empty)) {
      for (SampledRow& one : rows_) {
        if (one.contents.size() != width) continue;
        one.contents.pop_back();
        one.row.cells.pop_back();
      }
      --width;
    }
    std::vector<std::int64_t> leads(width);  // of numbers over texts
    for (const SampledRow* one : judged) {
      if (one->contents.size() != width) continue;
      numbers_ += one->count(Content::number);
      for (std::size_t i = 0; i < width; ++i) {
        leads[i] += one->contents[i] == Content::text     ? -1
                    : one->contents[i] == Content::number ? 1
                                                          : 0;
      }
    }
    for (const std::int64_t lead : leads) outline.is_numeric.push_back(lead >= 0);
  }

  [[nodiscard]] bool has_in_numeric_column(const SampledRow& one, Content content) const {
    for (std::size_t i = 0; i < outline.width; ++i) {
      if (outline.is_numeric[i] && one.contents[i] == content) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_like_data(const SampledRow& one) const {
    if (one.contents.size() == outline.width) {
      return has_in_numeric_column(one, Content::number) ||
             !has_in_numeric_column(one, Content::text);
    }
    return one.count(Content::text) == 0;
  }

  // R writes no name for the column of its rows' names, which it puts in quotes.
  [[nodiscard]] bool fits_as_header(const Row& row) const {
    const auto is_spare = [](std::string_view cell) { return cell.empty(); };
    const std::size_t count = row.cells.size();
    return count >= outline.width
               ? std::all_of(row.cells.begin() + outline.width, row.cells.end(), is_spare)
               : count + 1 == outline.width && row.has_quotes && rows_.back().row.has_quotes;
  }

  // For a row without numbers, such as "<0.1,<0.1" or "ERR,ERR", below one that could be the
  // header.
  [[nodiscard]] bool is_like_faulty_data(const Row& row, const Row& above) const {
    const auto is_no_name = [](std::string_view cell) {
      return cell.find_first_of("<>-~?*#") == 0;
    };
    const auto& cells = row.cells;
    return cells.size() == outline.width && fits_as_header(above) &&
           (std::ranges::all_of(cells, is_no_name) || cells == above.cells ||
            (cells.size() > 1 && std::ranges::count(cells, cells[0]) == std::ssize(cells)));
  }

  void inspect_body() {
    bool has_fractions = false;
    for (const SampledRow& one : std::span(rows_).subspan(first_)) {
      for (const std::string_view cell : one.row.cells) {
        const Number number = number_in(cell);
        has_fractions = has_fractions || number.kind == Number::Kind::real;
        has_commas_ = has_commas_ || number.mark >= Number::Mark::comma;
        if (number.mark == Number::Mark::comma && outline.decimal_comma_line == 0)
          outline.decimal_comma_line = one.line;
      }
    }
    if (!outline.names.empty() || !has_fractions || outline.dialect.delimiter == Dialect::blanks)
      return;
    const std::vector<std::string_view>& cells = rows_[first_].row.cells;
    const std::size_t skipped = !cells.empty() && cells[0].empty() ? 1 : 0;
    outline.may_start_with_labels = cells.size() > 1;
    for (std::size_t i = skipped; i < cells.size(); ++i) {
      outline.may_start_with_labels =
          outline.may_start_with_labels && cells[i] == std::to_string(i - skipped);
    }
  }

  void set_names(const Row& header) {
    outline.names.assign(header.cells.size() < outline.width ? 1 : 0, "");
    for (const std::string_view cell : header.cells) outline.names.push_back(text_of_cell(cell));
    outline.names.resize(outline.width);
  }

  void find_body(const std::optional<std::string>& wanted) {
    const auto is_clean = [this](const SampledRow& one) {
      return one.contents.size() == outline.width && one.count(Content::number) > 0 &&
             !has_in_numeric_column(one, Content::text);
    };
    const auto clean =
        static_cast<std::size_t>(std::ranges::find_if(rows_, is_clean) - rows_.begin());
    first_ = numbers_ == 0 ? 1 : clean;
    while (first_ > 0 && numbers_ > 0 && is_like_data(rows_[first_ - 1])) --first_;
    while (first_ > 1 && is_like_faulty_data(rows_[first_ - 1].row, rows_[first_ - 2].row))
      --first_;
    while (first_ > 1 && first_ < rows_.size() &&
           rows_[first_ - 1].row.cells == rows_[first_].row.cells)
      --first_;
    has_plain_header_ = first_ > 0 && fits_as_header(rows_[first_ - 1].row);
    for (std::size_t i = std::min(std::max<std::size_t>(clean, 1), rows_.size());
         wanted && !has_wanted_ && i > 0; --i) {
      has_wanted_ = fits_as_header(rows_[i - 1].row) && has_name(rows_[i - 1].row.cells, *wanted);
      if (has_wanted_) first_ = i;
    }
    has_plain_header_ = has_plain_header_ || has_wanted_;
    if (has_plain_header_) set_names(rows_[first_ - 1].row);
    const bool has_rows = first_ < rows_.size();
    outline.body = has_rows ? rows_[first_].offset : rows_.back().end;
    outline.body_line = has_rows ? rows_[first_].line : rows_.back().line + rows_.back().row.lines;
    if (!has_wanted_) find_comment_header(wanted, outline.body);
    for (const SampledRow& one : std::span(rows_).subspan(first_))
      ++(one.contents.size() == outline.width ? fitting_ : misfits_);
  }

  // numpy.savetxt puts a # before the header, whatever its delimiters.
  void find_comment_header(const std::optional<std::string>& wanted, std::size_t before) {
    Row header;
    for (std::size_t i = comments_.size(); i-- > 0;) {
      const SampledRow& comment = comments_[i];
      for (const char delimiter : {outline.dialect.delimiter, Dialect::blanks, ',', '\t'}) {
        std::string_view text = comment.row.cells[0];
        if (comment.offset >= before || text.empty()) continue;
        take_row(text, {delimiter, outline.dialect.newline}, header);
        if (header.kind != Row::Kind::cells ||
            (!rows_.empty() && header.cells.size() != outline.width))
          continue;
        has_wanted_ = wanted && has_name(header.cells, *wanted);
        if (!has_wanted_ && !outline.names.empty()) continue;
        outline.width = header.cells.size();
        outline.is_numeric.resize(outline.width, true);
        set_names(header);
        if (has_wanted_ || !wanted) return;
      }
    }
  }

  std::vector<SampledRow> rows_;
  std::vector<SampledRow> comments_;  // the last of those above the numbers
  bool has_seen_numbers_ = false;
  std::size_t first_ = 0;  // of the rows that are data
  std::size_t numbers_ = 0;
  std::size_t fitting_ = 0;
  std::size_t misfits_ = 0;
  bool has_commas_ = false;  // in numbers
  bool has_plain_header_ = false;
  bool has_wanted_ = false;
};

}  // namespace

std::size_t Outline::column_named(const std::string& name) const {
  if (names.empty())
    throw Error("the table has no header; choose a column by its number, as in FILE[:,0]");
  const bool is_exact = std::ranges::count(names, name) > 0;
  const auto matches = [&](const std::string& own) {
    return is_exact ? own == name : lower_case(own) == lower_case(name);
  };
  const auto count = std::ranges::count_if(names, matches);
  if (count == 0) {
    throw Error("there is no such column; the table has " + listing(names) +
                nearest_name(name, names));
  }
  if (count > 1) throw Error(fmt::format("{} columns have that name", count));
  return static_cast<std::size_t>(std::ranges::find_if(names, matches) - names.begin());
}

bool shows_outline(std::string_view start) {
  constexpr std::size_t enough_rows = 16;
  const char newline = newline_of(start);
  std::size_t rows = 0;
  for (std::size_t at = 0, end = 0;
       rows < enough_rows && (end = start.find(newline, at)) != std::string_view::npos;
       at = end + 1)
    rows += end > at + 1 && start[at] != '#' ? 1 : 0;
  return rows == enough_rows;
}

Outline outline_of(std::string_view start, const std::optional<std::string>& wanted) {
  const char newline = newline_of(start);
  std::optional<Reading> best;
  bool is_doubtful = false;
  for (const char delimiter : {'\t', ';', ',', Dialect::blanks}) {
    Reading reading(start, {delimiter, newline}, wanted);
    const bool wins = !best || reading.merit() > best->merit() ||
                      (delimiter == ',' && reading.splits_header_of(*best));
    if (delimiter == Dialect::blanks && best->splits_header_of(reading)) continue;
    if (delimiter == ',' && !wanted) is_doubtful = wins && reading.looks_like_decimals();
    if (wins) best.emplace(std::move(reading));
  }
  is_doubtful = is_doubtful || (!wanted && best.value().could_be_two_columns());
  Outline outline = std::move(best.value().outline);
  if (outline.width == 0) throw Error("the table has no rows");
  if (is_doubtful) {
    throw Error(
        fmt::format("line {} can be read in two ways, as two columns or as one with decimal "
                    "commas; name a column, or give the table a header with a name for each",
                    outline.body_line));
  }
  return outline;
}

}  // namespace ndfn::io::text
