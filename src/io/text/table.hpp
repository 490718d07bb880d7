// Parses a table once, on all threads, and keeps the numbers of the columns that are used.
#pragma once

#include "io/open_array.hpp"
#include "io/text/outline.hpp"
#include "io/text/text_input.hpp"

namespace ndfn::io::text {

class Table {
 public:
  // It reads as much as shows the outline.
  Table(const InputFile& input, const std::optional<std::string>& wanted);

  [[nodiscard]] const Outline& outline() const { return outline_; }

  // Reads the rest. The columns are rising. Their numbers stay in memory up to the options'
  // `cache_bytes`, and otherwise go to a temporary file. With `allows_text`, text in one of them is
  // an error only when that column is read.
  void parse(std::vector<std::size_t> columns, bool allows_text, const OpenOptions& options);

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  // One of those columns, or all of them as a matrix. Only the first has any caveat.
  [[nodiscard]] OpenArray array(std::optional<std::size_t> column);

 private:
  struct Block;
  // What a column's cells have been.
  struct Seen {
    bool missing = false;
    bool fractions = false;
    std::int64_t faulty_line = 0;
    std::string fault{};
  };
  // What the first line that shows it is kept for.
  enum Sign : std::uint8_t {
    point,
    doubtful_point,
    comma,
    doubtful_comma,
    beyond_range,
    empty_row,
    commented_row,
    signs
  };
  using FirstLines = std::array<std::int64_t, signs>;  // or 0

  bool take(Block& block);
  void parse_block(Block& block) const;
  void parse_cells(const Row& row, Block& block) const;
  void keep(const Block& block, std::int64_t memory_bytes);
  [[nodiscard]] bool is_like_a_row(std::string_view comment) const;
  void require_one_decimal_mark() const;
  [[nodiscard]] std::optional<std::string> caveat() const;
  [[nodiscard]] std::string label_of(std::size_t column) const;

  TextInput input_;
  std::string unparsed_;
  bool has_more_ = true;
  Outline outline_;

  std::vector<std::size_t> columns_;
  std::vector<Seen> seen_;
  bool allows_text_ = false;
  FirstLines first_lines_{};
  std::int64_t rows_ = 0;
  std::int64_t next_line_ = 1;
  std::int64_t totals_line_ = 0;  // if the last row so far is labelled so
  bool has_given_caveat_ = false;
  bool has_skipped_within_ = false;
  std::shared_ptr<std::vector<double>> in_memory_;
  FilePtr on_disk_;
};

}  // namespace ndfn::io::text
