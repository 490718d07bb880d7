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

}  // namespace

// Its lines are counted from 1.
struct Table::Block {
  std::string text;
  bool is_too_long = false;

  std::vector<double> values;
  std::vector<Seen> seen;
  Marks marks;
  std::int64_t rows = 0;
  std::int64_t line = 1;  // that is being parsed, and in the end the one after the last
  std::int64_t empty_line = 0;
  bool has_rows_after_empty = false;
  std::string fault;  // of `line`
};

Table::Table(const InputFile& input, const std::optional<std::string>& wanted) : input_(input) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  do {
    has_more_ =
        input_.append_to(unparsed_, std::clamp(unparsed_.size(), block_bytes, longest_line / 4));
    if (unparsed_.starts_with("\xff\xfe") || unparsed_.starts_with("\xfe\xff"))
      throw Error("it is UTF-16 text; save the table as UTF-8");
    if (unparsed_.substr(0, block_bytes).find('\0') != std::string::npos)
      throw Error("it has NUL bytes, and so is neither NPY nor a text table");
  } while (has_more_ && unparsed_.size() <= longest_line &&
           (unparsed_.size() < block_bytes || !shows_outline(unparsed_)));
  if (unparsed_.starts_with(byte_order_mark)) unparsed_.erase(0, byte_order_mark.size());
  const std::size_t end = has_more_ ? unparsed_.find_last_of("\r\n") + 1 : unparsed_.size();
  if (end == 0 && has_more_) throw Error("line 1 " + over_the_limit());
  outline_ = outline_of(std::string_view(unparsed_).substr(0, end), wanted);
  if (has_more_ && outline_.body == end)
    throw Error(fmt::format("it has no row of numbers within the limit of {} MiB for a header",
                            longest_line >> 20));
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
    const std::string_view cell = row.cells[columns_[i]];
    const Number number = number_in(cell);
    if (number.kind == Number::Kind::text || number.kind == Number::Kind::inexact_whole) {
      block.fault = fmt::format(
          "has '{}' in {}, which {}", excerpt_of(cell), label_of(columns_[i]),
          number.kind == Number::Kind::text ? "is not a number" : "has no exact float64 value");
      return;
    }
    const bool is_missing = number.kind == Number::Kind::missing;
    block.values.push_back(is_missing ? missing_mark<double> : number.value);
    block.seen[i].missing |= is_missing;
    block.seen[i].fractions |= number.kind == Number::Kind::real;
    if (number.mark == Number::Mark::none) continue;
    Marks& marks = block.marks;
    std::int64_t& first = number.mark == Number::Mark::point   ? marks.point
                          : number.mark == Number::Mark::comma ? marks.comma
                                                               : marks.doubtful_comma;
    if (first == 0) first = block.line;
  }
}

void Table::parse_block(Block& block) const {
  block.values.clear();
  block.seen.assign(columns_.size(), {});
  block.marks = {};
  block.rows = block.empty_line = 0;
  block.line = 1;
  block.has_rows_after_empty = false;
  block.fault = block.is_too_long ? over_the_limit() : "";
  const std::size_t width = outline_.width;
  Row row;
  for (std::string_view rest = block.text; !rest.empty(); block.line += row.lines) {
    take_row(rest, outline_.dialect, row);
    if (row.kind == Row::Kind::blank || row.kind == Row::Kind::comment) continue;
    if (row.kind == Row::Kind::cells && row.is_empty()) {
      if (block.empty_line == 0 && row.cells.size() == width) block.empty_line = block.line;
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
    block.has_rows_after_empty = block.empty_line != 0;
  }
}

void Table::keep(const Block& block, std::int64_t memory_bytes) {
  const auto note = [this](std::int64_t& first, std::int64_t own) {
    if (first == 0 && own != 0) first = next_line_ + own - 1;
  };
  if (!block.fault.empty())
    throw Error(fmt::format("line {} {}", next_line_ + block.line - 1, block.fault));
  has_skipped_within_ =
      has_skipped_within_ || block.has_rows_after_empty || (empty_line_ != 0 && block.rows > 0);
  note(empty_line_, block.empty_line);
  note(marks_.point, block.marks.point);
  note(marks_.comma, block.marks.comma);
  note(marks_.doubtful_comma, block.marks.doubtful_comma);
  for (std::size_t i = 0; i < seen_.size(); ++i) {
    seen_[i].missing |= block.seen[i].missing;
    seen_[i].fractions |= block.seen[i].fractions;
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
  const std::int64_t comma = marks_.comma != 0 ? marks_.comma : marks_.doubtful_comma;
  if (comma != 0 && marks_.point != 0) {
    throw Error(
        fmt::format("a number has a comma in line {} and a point in line {}, so one of them may "
                    "group thousands; save the table without such groups",
                    comma, marks_.point));
  }
  if (comma != 0 && marks_.comma == 0 && outline_.dialect.delimiter != ';') {
    throw Error(
        fmt::format("line {} can be read in two ways, with a decimal comma or with one between "
                    "thousands; save the table with points, and without such groups",
                    comma));
  }
}

void Table::parse(std::vector<std::size_t> columns, const OpenOptions& options) {
  constexpr std::int64_t bytes_for_a_thread = 8 * block_bytes;
  constexpr std::int64_t most_in_memory = 16 << 20;
  columns_ = std::move(columns);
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
}

OpenArray Table::array(std::optional<std::size_t> column) const {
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
  }
  array.has_missing = std::ranges::any_of(seen, &Seen::missing);
  array.holds_integers = std::ranges::none_of(seen, &Seen::fractions);
  if (has_skipped_within_)
    array.caveat = fmt::format(
        "rows of empty cells are skipped, as line {} is; write NA in a cell to keep its row",
        empty_line_);
  return array;
}

}  // namespace ndfn::io::text
