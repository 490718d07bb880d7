#include "io/text/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/records/raw.hpp"
#include "io/text/in_order.hpp"
#include "ndfn/error.hpp"
#include "tensor/missing.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::text {
namespace {

constexpr std::size_t block_bytes = 256 << 10;

std::string over_the_limit() {
  return fmt::format("is over the limit of {} MiB, or has a quote that is never closed",
                     longest_line >> 20);
}

// Line ends within quotes do not count, so a text with quotes must be read row by row.
std::size_t end_of_whole_rows(std::string_view text, Dialect dialect) {
  if (text.find('"') == std::string_view::npos) return text.rfind(dialect.newline) + 1;
  std::size_t end = 0;
  Row row;
  for (std::string_view rest = text; !rest.empty();) {
    take_row(rest, dialect, row);
    if (row.is_whole) end = text.size() - rest.size();
  }
  return end;
}

std::string excerpt_of(std::string_view cell) {
  constexpr std::size_t longest = 40;
  return cell.size() <= longest ? std::string(cell) : std::string(cell.substr(0, longest)) + "...";
}

bool labels_totals(std::string_view cell) {
  constexpr std::array<std::string_view, 5> labels{"total", "totals", "total:", "grand total",
                                                   "sum"};
  return std::ranges::count(labels, lower_case(std::string(cell))) > 0;
}

// A matrix, of which some columns cannot be read.
class PartlyNumeric final : public Source {
 public:
  // They are the columns with their errors, from the earliest line.
  using Faults = std::vector<std::pair<std::int64_t, std::string>>;

  PartlyNumeric(SourcePtr all, Faults faults)
      : Source(all->storage()), all_(std::move(all)), faults_(std::move(faults)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    for (const auto& [column, message] : faults_) {
      const std::int64_t offset = column - box.start[1];
      const std::int64_t step = box.step[1] == 0 ? 1 : box.step[1];
      if (offset % step == 0 && offset / step >= 0 && offset / step < box.count[1])
        throw Error(message);
    }
    return all_->read(box, buffer);
  }

 private:
  SourcePtr all_;
  Faults faults_;
};

}  // namespace

// Its lines are counted from 1.
struct Table::Block {
  std::string text;
  bool is_too_long = false;

  std::vector<double> values;
  std::vector<Seen> seen;
  FirstLines first_lines{};
  std::int64_t rows = 0;
  std::int64_t line = 1;  // that is being parsed, and in the end the one after the last
  std::int64_t totals_line = 0;
  bool has_rows_after_empty = false;
  std::string fault;  // of `line`

  void note(Sign sign) {
    if (first_lines[sign] == 0) first_lines[sign] = line;
  }
};

Table::Table(const InputFile& input, const std::optional<std::string>& wanted) : input_(input) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  do {
    has_more_ =
        input_.append_to(unparsed_, std::clamp(unparsed_.size(), block_bytes, longest_line / 4));
    if (unparsed_.starts_with("\xff\xfe") || unparsed_.starts_with("\xfe\xff"))
      throw Error("it is UTF-16 text; save the table as UTF-8");
    if (const std::size_t nul = unparsed_.find('\0'); nul < block_bytes) {
      throw Error(fmt::format("line {} has a NUL byte, so this is no text table",
                              std::count(unparsed_.data(), &unparsed_[nul], '\n') + 1));
    }
  } while (has_more_ && unparsed_.size() <= longest_line &&
           (unparsed_.size() < block_bytes || !shows_outline(unparsed_)));
  if (unparsed_.starts_with(byte_order_mark)) unparsed_.erase(0, byte_order_mark.size());
  const std::size_t end = has_more_ ? unparsed_.find_last_of("\r\n") + 1 : unparsed_.size();
  if (end == 0 && has_more_) throw Error("line 1 " + over_the_limit());
  outline_ = outline_of(std::string_view(unparsed_).substr(0, end), wanted);
  if (has_more_ && outline_.body == end) {
    throw Error(fmt::format("it has no row of numbers within the limit of {} MiB for a header",
                            longest_line >> 20));
  }
  unparsed_.erase(0, outline_.body);
  next_line_ = outline_.body_line;
}

bool Table::take(Block& block) {
  std::size_t end = 0;
  for (std::size_t wanted = block_bytes; end == 0;
       wanted = std::min(2 * wanted, longest_line + 1)) {
    while (has_more_ && unparsed_.size() < wanted)
      has_more_ = input_.append_to(unparsed_, wanted - unparsed_.size());
    const bool is_last = !has_more_ && unparsed_.size() < wanted;
    end = is_last
              ? unparsed_.size()
              : end_of_whole_rows(std::string_view(unparsed_).substr(0, wanted), outline_.dialect);
    block.is_too_long = end == 0 && !is_last && wanted > longest_line;
    if (is_last || block.is_too_long) break;
  }
  block.text.assign(unparsed_, 0, end);
  unparsed_.erase(0, end);
  return end > 0 || block.is_too_long;
}

std::string Table::label_of(std::size_t column) const {
  const std::vector<std::string>& names = outline_.names;
  return names.empty() || names[column].empty()
             ? fmt::format("column {}", column)
             : fmt::format("the column '{}'", excerpt_of(names[column]));
}

void Table::parse_cells(const Row& row, Block& block) const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Seen& seen = block.seen[i];
    const std::string_view cell = row.cells[columns_[i]];
    const Number number = seen.faulty_line == 0 ? number_in(cell) : Number{Number::Kind::whole};
    if (number.kind == Number::Kind::text || number.kind == Number::Kind::inexact_whole) {
      seen.faulty_line = block.line;
      seen.fault = fmt::format(
          "has '{}' in {}, which {}", excerpt_of(cell), label_of(columns_[i]),
          number.kind == Number::Kind::text ? "is not a number" : "has no exact float64 value");
      if (!allows_text_) block.fault = seen.fault;
      if (!allows_text_) return;
    }
    const bool is_missing = number.kind == Number::Kind::missing;
    block.values.push_back(is_missing ? missing_mark<double> : number.value);
    seen.missing |= is_missing;
    seen.fractions |= number.kind == Number::Kind::real;
    static_assert(static_cast<int>(Number::Mark::doubtful_comma) - 1 == doubtful_comma);
    if (number.mark != Number::Mark::none)
      block.note(static_cast<Sign>(static_cast<int>(number.mark) - 1));
    if (number.is_beyond_range) block.note(beyond_range);
  }
}

// A name such as #7 may be meant as a first cell.
bool Table::is_like_a_row(std::string_view comment) const {
  if (comment.empty() || comment.starts_with(' ') || outline_.is_numeric[0]) return false;
  Row row;
  take_row(comment, outline_.dialect, row);
  return row.cells.size() == outline_.width && outline_.width > 1;
}

void Table::parse_block(Block& block) const {
  block.values.clear();
  block.seen.assign(columns_.size(), {});
  block.first_lines = {};
  block.rows = block.totals_line = 0;
  block.line = 1;
  block.has_rows_after_empty = false;
  block.fault = block.is_too_long ? over_the_limit() : "";
  const std::size_t width = outline_.width;
  Row row;
  std::string_view last_label;
  for (std::string_view rest = block.text; !rest.empty(); block.line += row.lines) {
    take_row(rest, outline_.dialect, row);
    if (row.kind == Row::Kind::comment && is_like_a_row(row.cells[0])) block.note(commented_row);
    if (row.kind == Row::Kind::blank || row.kind == Row::Kind::comment) continue;
    if (row.kind == Row::Kind::cells && row.is_empty()) {
      if (row.cells.size() == width) block.note(empty_row);
      continue;
    }
    while (row.cells.size() > width && row.cells.back().empty()) row.cells.pop_back();
    if (row.kind == Row::Kind::unclosed_quote) {
      block.fault = "has a quote that is never closed";
    } else if (row.kind == Row::Kind::too_wide) {
      block.fault = fmt::format("is over the limit of {} columns", most_columns);
    } else if (const std::size_t count = row.cells.size(); count != width) {
      block.fault = fmt::format("has {} cell{}, but the table has {} column{}", count,
                                count == 1 ? "" : "s", width, width == 1 ? "" : "s");
    } else {
      parse_cells(row, block);
    }
    if (!block.fault.empty()) return;
    ++block.rows;
    block.has_rows_after_empty = block.first_lines[empty_row] != 0;
    last_label = row.cells[0];
    block.totals_line = block.line;
  }
  if (!labels_totals(last_label)) block.totals_line = 0;
}

void Table::keep(const Block& block, std::int64_t memory_bytes) {
  const auto in_table = [this](std::int64_t own) { return own == 0 ? 0 : next_line_ + own - 1; };
  if (!block.fault.empty())
    throw Error(fmt::format("line {} {}", in_table(block.line), block.fault));
  has_skipped_within_ = has_skipped_within_ || block.has_rows_after_empty ||
                        (first_lines_[empty_row] != 0 && block.rows > 0);
  for (std::size_t sign = 0; sign < signs; ++sign) {
    if (first_lines_[sign] == 0) first_lines_[sign] = in_table(block.first_lines[sign]);
  }
  if (block.rows > 0) totals_line_ = in_table(block.totals_line);
  for (std::size_t i = 0; i < seen_.size(); ++i) {
    Seen& seen = seen_[i];
    seen.missing |= block.seen[i].missing;
    seen.fractions |= block.seen[i].fractions;
    if (seen.faulty_line != 0 || block.seen[i].faulty_line == 0) continue;
    seen.faulty_line = in_table(block.seen[i].faulty_line);
    seen.fault = fmt::format("line {} {}", seen.faulty_line, block.seen[i].fault);
  }
  next_line_ += block.line - 1;
  rows_ += block.rows;

  std::vector<double>& values = *in_memory_;
  if (!on_disk_ &&
      2 * (std::ssize(values) + std::ssize(block.values)) * std::int64_t{sizeof(double)} <=
          memory_bytes) {
    values.insert(values.end(), block.values.begin(), block.values.end());
    return;
  }
  with_context("the temporary copy of its numbers", [&] {
    if (!on_disk_) {
      on_disk_ = File::temporary();
      const std::vector<double> earlier = std::exchange(values, {});
      on_disk_->write(std::as_bytes(std::span(earlier)));
    }
    on_disk_->write(std::as_bytes(std::span(block.values)));
  });
}

void Table::require_one_decimal_mark() const {
  const FirstLines& first = first_lines_;
  std::int64_t comma_line = first[comma] != 0 ? first[comma] : first[doubtful_comma];
  // Other columns count only if every point could group thousands, since they may hold lists.
  if (comma_line == 0 && first[point] == 0) comma_line = outline_.decimal_comma_line;
  const std::int64_t point_line = first[point] != 0 ? first[point] : first[doubtful_point];
  if (comma_line != 0 && point_line != 0) {
    throw Error(
        fmt::format("a number has a comma in line {} and a point in line {}, so one of them may "
                    "group thousands; save the table without such groups",
                    comma_line, point_line));
  }
  if (first[doubtful_comma] != 0 && first[comma] == 0 && outline_.dialect.delimiter != ';') {
    throw Error(
        fmt::format("line {} can be read in two ways, with a decimal comma or with one between "
                    "thousands; save the table with points, and without such groups",
                    comma_line));
  }
}

void Table::parse(std::vector<std::size_t> columns, bool allows_text, const OpenOptions& options) {
  constexpr std::int64_t bytes_for_a_thread = 8 * block_bytes;
  constexpr std::int64_t most_in_memory = 16 << 20;
  columns_ = std::move(columns);
  allows_text_ = allows_text;
  seen_.resize(columns_.size());
  in_memory_ = std::make_shared<std::vector<double>>();
  const bool is_short = !has_more_ && unparsed_.size() <= block_bytes;
  const auto threads = std::clamp<std::int64_t>(options.cache_bytes / bytes_for_a_thread, 1,
                                                is_short ? 1 : options.threads);
  in_order<Block>(
      static_cast<int>(threads), [this](Block& block) { return take(block); },
      [this](Block& block) { parse_block(block); },
      [&](const Block& block) { keep(block, std::min(options.cache_bytes, most_in_memory)); });
  unparsed_ = {};
  require_one_decimal_mark();
  if (totals_line_ != 0 && !columns_.empty()) {
    throw Error(
        fmt::format("line {} looks like a row of totals; remove it or put '# ' before it, or else "
                    "change its label",
                    totals_line_));
  }
}

std::optional<std::string> Table::caveat() const {
  std::string text;
  const auto add = [&](std::int64_t line, std::string_view doubt) {
    if (line != 0) text += fmt::format("{}line {} {}", text.empty() ? "" : ". And ", line, doubt);
  };
  add(has_skipped_within_ ? first_lines_[empty_row] : 0,
      "is skipped, as all rows of empty cells are; write NA in a cell to keep its row");
  add(first_lines_[commented_row],
      "is skipped as a comment; if it is a row, put its first cell in quotes");
  add(first_lines_[beyond_range],
      "has a number beyond the range of float64, which is read as 0 or infinity");
  add(outline_.may_start_with_labels ? outline_.body_line : 0,
      "is read as numbers; if it holds the labels of the columns, put '# ' before it");
  return text.empty() ? std::nullopt : std::optional(text);
}

OpenArray Table::array(std::optional<std::size_t> column) {
  const RawArray all{DType::float64, {rows_, std::ssize(columns_)}};
  OpenArray array{on_disk_ ? raw_source(on_disk_, 0, all)
                           : memory_source(all.dtype,
                                           reinterpret_cast<const std::byte*>(in_memory_->data()),
                                           Layout::contiguous(all.shape), in_memory_)};
  std::span<const Seen> seen = seen_;
  if (column || columns_.size() == 1) {
    const std::int64_t position =
        column ? std::ranges::find(columns_, *column) - columns_.begin() : 0;
    array.source = sliced_source(array.source, {Slice{}, position});
    seen = seen.subspan(static_cast<std::size_t>(position), 1);
    if (seen[0].faulty_line != 0) throw Error(seen[0].fault);
  }
  PartlyNumeric::Faults faults;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen[i].faulty_line != 0) faults.emplace_back(i, seen[i].fault);
  }
  std::ranges::stable_sort(faults, {},
                           [&](const auto& fault) { return seen[fault.first].faulty_line; });
  if (!faults.empty()) array.source = std::make_shared<PartlyNumeric>(array.source, faults);
  array.has_missing = std::ranges::any_of(seen, &Seen::missing);
  array.holds_integers = std::ranges::none_of(seen, &Seen::fractions);
  if (!std::exchange(has_given_caveat_, true)) array.caveat = caveat();
  return array;
}

}  // namespace ndfn::io::text
