// Numbers and arrays of one dimension as text, side by side.
#pragma once

#include "io/os/file.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

struct LineStyle {
  char delimiter = ' ';
  int digits = 0;  // significant ones, or 0 for the fewest that read back exactly
};

// A number is repeated on every line.
std::int64_t column_length(std::span<const SourcePtr> columns);

// `count` positions from `first`. With a `row_length`, so many positions share each line.
void append_lines(std::string& text, std::span<const SourcePtr> columns, std::int64_t first,
                  std::int64_t count, LineStyle style, std::int64_t row_length = 1);

void print_columns(File& out, std::span<const SourcePtr> columns, bool abbreviates, int digits);

}  // namespace ndfn::io
