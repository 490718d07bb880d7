#include "plot/reduce/dots.hpp"

#include <atomic>

#include "tensor/convert.hpp"

namespace ndfn::plot {

Line dots_of(const job::Inspection& inspection, std::span<const job::Operand, 2> pair,
             const Scale& across, const Scale& values, int columns, std::int64_t& unplaced) {
  const int side = std::min(columns, 800);
  // The rows after the last are for the elements that are set apart.
  Grid<std::atomic<bool>> cells{side, side + apart_kinds};
  std::atomic<std::int64_t> left_out = 0;
  const auto visit = [&](const engine::ScannedTile& tile) {
    const auto count = static_cast<std::size_t>(element_count(tile.box.count));
    std::array<std::vector<double>, 2> read;
    for (std::size_t k = 0; k < 2; ++k) {
      read[k].resize(count);
      to_double(pair[k].source->dtype(), tile.data[k], count, read[k].data());
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!has_place(read[0][i], across.log)) {
        ++left_out;
        continue;
      }
      const bool is_apart = !has_place(read[1][i], values.log);
      const Real y = is_apart ? 0 : values.position(read[1][i]);
      if (y < 0 || y > 1) continue;
      cells
          .at(part_at(across.position(read[0][i]), side),
              is_apart ? side + why_apart(read[1][i]) : part_at(y, side))
          .store(true, std::memory_order_relaxed);
    }
  };
  inspection.scan(pair, Order::c, visit, false, 2 * sizeof(double));
  unplaced = left_out;
  Line line;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < side; ++x) {
      if (!cells.at(x, y)) continue;
      const Point centre{(x + 0.5) / side, (y + 0.5) / side};
      y < side ? line.dots.push_back(centre) : line.marks[y - side].push_back(centre.x);
    }
  }
  return line;
}

}  // namespace ndfn::plot
