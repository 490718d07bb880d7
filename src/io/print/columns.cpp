#include "io/print/columns.hpp"

#include <algorithm>

#include "io/print/text_sink.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {
namespace {

constexpr std::int64_t lines_at_a_time = 4096;

std::string lines_of(std::span<const SourcePtr> columns, const Dims& shape, const Box& lines) {
  std::vector<Buffer> buffers(columns.size());
  std::vector<TileView> views;
  for (const SourcePtr& column : columns)
    views.push_back(broadcast_source(column, shape)->read(lines, buffers[views.size()]));
  std::string text;
  for (std::int64_t line = 0; line < lines.count[0]; ++line) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const DType dtype = columns[i]->dtype();
      const auto size = static_cast<std::int64_t>(size_of(dtype));
      append_stored(text, dtype, views[i].data + line * views[i].strides[0] * size);
      text += i + 1 < columns.size() ? ' ' : '\n';
    }
  }
  return text;
}

}  // namespace

void print_columns(File& out, std::span<const SourcePtr> columns, bool abbreviates) {
  Dims shape{1};
  for (const SourcePtr& column : columns) shape = broadcast_shapes(shape, column->shape());
  const auto lines = [&](std::int64_t first, std::int64_t count) {
    return lines_of(columns, shape, {{first}, {std::min(count, shape[0] - first)}, {1}});
  };
  const auto print = [&](const std::string& text) {
    with_context("standard output", [&] { out.write(bytes_of(text)); });
  };
  if (abbreviates && is_long(shape))
    return print(lines(0, edge_items) + "...\n" + lines(shape[0] - edge_items, edge_items));
  for (std::int64_t first = 0; first < shape[0]; first += lines_at_a_time)
    print(lines(first, lines_at_a_time));
}

}  // namespace ndfn::io
