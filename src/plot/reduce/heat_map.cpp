#include "plot/reduce/heat_map.hpp"

#include <bit>
#include <mutex>

#include "tensor/sources.hpp"

namespace ndfn::plot {
namespace {

constexpr int position_steps = 1 << 16;

struct Cell {
  std::uint64_t sum = 0;  // of positions, in those steps
  std::uint64_t count = 0;
  unsigned kinds = 0;     // a bit for each kind of element that is set apart
  std::int64_t east = 0;  // for angles, the sums of their cosines and sines
  std::int64_t north = 0;

  void add(const Cell& other) {
    sum += other.sum;
    count += other.count;
    kinds |= other.kinds;
    east += other.east;
    north += other.north;
  }

  [[nodiscard]] Shade shade() const {
    if (count > 0 && kinds < 1U << minus_infinity) return sum / count / (position_steps / levels);
    return shade_of(static_cast<Apart>(std::bit_width(kinds) - 1));
  }
};

// Scale::position for many elements, in double unless they need more.
template <class T>
class Placer {
 public:
  Placer(const Scale& scale, bool log, bool are_angles)
      : only_positive_(log), log_(scale.log), are_angles_(are_angles) {
    const Real low = log_ ? std::log(scale.low) : scale.low;
    const Real span = log_ ? std::log(scale.high / scale.low) : scale.high - scale.low;
    // A power of two that brings huge and subnormal spans within a double's reach.
    unit_ = log_ ? 1 : std::ldexp(1.0, std::clamp(-std::ilogb(span), -1000, 1000));
    low_ = low * unit_;
    factor_ = position_steps / (span * unit_);
  }

  [[nodiscard]] Cell cell_of(std::span<const T> elements) const {
    Cell cell;
    for (const T element : elements) {
      const auto value = number_of(element);
      if (!has_place(value, only_positive_)) {
        cell.kinds |= 1U << why_apart(value);
        continue;
      }
      const Work scaled = log_ ? std::log(static_cast<double>(value)) : value * unit_;
      const auto steps = static_cast<double>((scaled - low_) * factor_);
      cell.sum += static_cast<int>(std::clamp(steps, 0.0, position_steps - 1.0));
      ++cell.count;
      if (!are_angles_) continue;
      cell.east += std::lround(std::cos(static_cast<double>(value)) * 0x1p24);
      cell.north += std::lround(std::sin(static_cast<double>(value)) * 0x1p24);
    }
    return cell;
  }

 private:
  using Work = std::conditional_t<std::is_integral_v<T> && sizeof(T) == 8, Real, double>;

  bool only_positive_;
  bool log_;
  bool are_angles_;
  Work unit_;
  Work low_;
  Work factor_;
};

// The cells of a map, with its axes in the order of storage.
class Cells {
 public:
  struct Side {
    std::size_t axis;
    const Bins& bins;
  };

  Cells(Side slow, Side fast)
      : slow_(slow), fast_(fast), cells_(slow.bins.size() * fast.bins.size()) {}

  template <class T>
  void add(const Box& box, const T* data, const Placer<T>& placer) {
    const std::int64_t origin = box.start[fast_.axis];
    const std::int64_t length = box.count[fast_.axis];
    const std::size_t first = fast_.bins.holding(origin);
    std::vector<Cell> strip(fast_.bins.holding(origin + length - 1) + 1 - first);
    const auto add_line = [&](std::size_t bin, std::int64_t start, std::int64_t count) {
      strip[bin - first].add(placer.cell_of({data + (start - origin), std::size_t(count)}));
    };
    const auto add_strip = [&](std::size_t bin, std::int64_t /*start*/, std::int64_t lines) {
      std::fill(strip.begin(), strip.end(), Cell{});
      for (; lines > 0; --lines, data += length) fast_.bins.split(origin, length, add_line);
      const std::lock_guard lock(mutex_);
      for (std::size_t i = 0; i < strip.size(); ++i) at(bin, first + i).add(strip[i]);
    };
    slow_.bins.split(box.start[slow_.axis], box.count[slow_.axis], add_strip);
  }

  Cell& at(std::size_t slow, std::size_t fast) { return cells_[slow * fast_.bins.size() + fast]; }

 private:
  Side slow_;
  Side fast_;
  std::vector<Cell> cells_;
  std::mutex mutex_;
};

}  // namespace

Tally tally_all(const job::Inspection& inspection, const job::Operand& operand, bool log) {
  Tally all;
  std::mutex mutex;
  inspection.scan({&operand, 1}, stored_order(*operand.source), [&](const auto& tile) {
    const Tally tally = with_type(operand.source->dtype(), [&]<class T>(T /*type*/) {
      const auto* data = reinterpret_cast<const T*>(tile.data[0]);
      return Tally::of(std::span(data, element_count(tile.box.count)), log);
    });
    const std::lock_guard lock(mutex);
    all.add(tally);
  });
  return all;
}

Grid<Shade> HeatMap::reduce(const Axis& columns, const Scale& scale, int width, int height) const {
  const Bins across = columns.bins(width);
  const Bins upwards = rows.bins(height);
  const Cells::Side x_side{columns.number(), across};
  const Cells::Side y_side{rows.number(), upwards};
  const Order order = stored_order(*operand.source);
  const bool are_rows_slow = (order == Order::c) == (rows.number() < columns.number());
  Cells cells = are_rows_slow ? Cells(y_side, x_side) : Cells(x_side, y_side);
  inspection.scan({&operand, 1}, order, [&](const engine::ScannedTile& tile) {
    with_type(operand.source->dtype(), [&]<class T>(T /*type*/) {
      cells.add(tile.box, reinterpret_cast<const T*>(tile.data[0]),
                Placer<T>(scale, log, are_angles));
    });
  });

  const std::vector<std::size_t> xs = across.of_pixels(width);
  const std::vector<std::size_t> ys = upwards.of_pixels(height);
  Grid<Shade> shades{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Cell cell = are_rows_slow ? cells.at(ys[y], xs[x]) : cells.at(xs[x], ys[y]);
      if (are_angles && cell.count > 1) {
        const double mean = std::atan2(cell.north, cell.east);
        cell = Placer<double>(scale, log, false).cell_of({&mean, 1});
      }
      shades.at(x, height - 1 - y) = cell.shade();
    }
  }
  return shades;
}

}  // namespace ndfn::plot
