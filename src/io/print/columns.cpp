#include "io/print/columns.hpp"

#include <algorithm>

#include "io/print/text_sink.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {

std::int64_t column_length(std::span<const SourcePtr> columns) {
  Dims shape{1};
  for (const SourcePtr& column : columns) shape = broadcast_shapes(shape, column->shape());
  return shape[0];
}

void append_lines(std::string& text, std::span<const SourcePtr> columns, std::int64_t first,
                  std::int64_t count, LineStyle style, std::int64_t row_length) {
  if (count == 0) return;
  const Dims shape{column_length(columns)};
  std::vector<Buffer> buffers(columns.size());
  std::vector<TileView> views;
  for (const SourcePtr& column : columns) {
    views.push_back(
        broadcast_source(column, shape)->read({{first}, {count}, {1}}, buffers[views.size()]));
  }
  for (std::int64_t line = 0; line < count; ++line) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const DType dtype = columns[i]->dtype();
      const auto size = static_cast<std::int64_t>(size_of(dtype));
      append_stored(text, dtype, views[i].data + line * views[i].strides[0] * size, style.digits);
      text += style.delimiter;
    }
    if (row_length == 1 || (first + line + 1) % row_length == 0) text.back() = '\n';
  }
}

void print_columns(File& out, std::span<const SourcePtr> columns, bool abbreviates, int digits) {
  constexpr std::int64_t lines_at_a_time = 4096;
  const std::int64_t length = column_length(columns);
  const auto print = [&](std::int64_t first, std::int64_t count, std::string text = "") {
    append_lines(text, columns, first, std::min(count, length - first), {' ', digits});
    with_context("standard output", [&] { out.write(bytes_of(text)); });
  };
  if (abbreviates && is_long({length})) {
    print(0, edge_items);
    return print(length - edge_items, edge_items, "...\n");
  }
  for (std::int64_t first = 0; first < length; first += lines_at_a_time)
    print(first, lines_at_a_time);
}

}  // namespace ndfn::io
