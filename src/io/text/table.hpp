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
  // `cache_bytes`, and otherwise go to a temporary file.
  void parse(std::vector<std::size_t> columns, const OpenOptions& options);

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  // One of those columns, or all of them as a matrix.
  [[nodiscard]] OpenArray array(std::optional<std::size_t> column) const;

 private:
  struct Block;
  // What a column's cells have been.
  struct Seen {
    bool missing = false;
    bool fractions = false;
  };
  // The first line that has each, or 0.
  struct Marks {
    std::int64_t point = 0;
    std::int64_t comma = 0;
    std::int64_t doubtful_comma = 0;
  };

  bool take(Block& block);
  void parse_block(Block& block) const;
  void parse_cells(const Row& row, Block& block) const;
  void keep(const Block& block, std::int64_t memory_bytes);
  void require_one_decimal_mark() const;
  [[nodiscard]] std::string label_of(std::size_t column) const;

  TextInput input_;
  std::string unparsed_;
  bool has_more_ = true;
  Outline outline_;

  std::vector<std::size_t> columns_;
  std::vector<Seen> seen_;
  Marks marks_;
  std::int64_t rows_ = 0;
  std::int64_t next_line_ = 1;
  std::int64_t empty_line_ = 0;  // the first row of empty cells
  bool has_skipped_within_ = false;
  std::shared_ptr<std::vector<double>> in_memory_;
  FilePtr on_disk_;
};

}  // namespace ndfn::io::text
