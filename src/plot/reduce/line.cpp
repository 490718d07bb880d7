#include "plot/reduce/line.hpp"

#include <mutex>
#include <optional>

#include "tensor/sources.hpp"

namespace ndfn::plot {
namespace {

// Draws the part of a line that lies between the bottom and the top.
class Pen {
 public:
  explicit Pen(Line& line) : line_(line) {}

  void move_to(double x, Real y) {
    const bool inside = y >= 0 && y <= 1;
    if (from_ && std::max(from_->y, y) >= 0 && std::min(from_->y, y) <= 1) {
      if (from_->y < 0 || from_->y > 1) line_.paths.push_back({crossing(x, y, from_->y)});
      const Point end = inside ? Point{x, static_cast<double>(y)} : crossing(x, y, y);
      if (end != line_.paths.back().back()) line_.paths.back().push_back(end);
    } else if (inside) {
      line_.paths.push_back({{x, static_cast<double>(y)}});
    }
    from_ = {x, y};
  }

  void lift() { from_.reset(); }

 private:
  struct Place {
    double x;
    Real y;
  };

  // Where the stretch that ends at (x, y) meets the edge nearest to `outside`.
  [[nodiscard]] Point crossing(double x, Real y, Real outside) const {
    const double edge = outside < 0 ? 0 : 1;
    const Place from = from_.value();
    return {std::lerp(from.x, x, static_cast<double>((edge - from.y) / (y - from.y))), edge};
  }

  Line& line_;
  std::optional<Place> from_;
};

}  // namespace

std::vector<Column> reduce_to_columns(const job::Inspection& inspection,
                                      const job::Operand& operand, std::size_t axis,
                                      const Bins& bins, bool log) {
  std::vector<Column> columns(bins.size());
  std::mutex mutex;
  const auto visit = [&](const engine::ScannedTile& tile) {
    with_type(operand.source->dtype(), [&]<class T>(T /*type*/) {
      const auto placed = [&](T element) {
        return has_place(number_of(element), log) ? Real(number_of(element)) : NAN;
      };
      const std::int64_t origin = tile.box.start[axis];
      bins.split(origin, tile.box.count[axis], [&](auto bin, auto start, auto count) {
        const std::span run(reinterpret_cast<const T*>(tile.data[0]) + (start - origin), count);
        const Tally tally = Tally::of(run, log);
        const std::lock_guard lock(mutex);
        columns[bin].tally.add(tally);
        if (start == bins.starts[bin]) columns[bin].first = placed(run.front());
        if (start + count == bins.starts[bin + 1]) columns[bin].last = placed(run.back());
      });
    });
  };
  inspection.scan({&operand, 1}, stored_order(*operand.source), visit);
  return columns;
}

Line line_through(const std::vector<Column>& columns, const Bins& bins, const Scale& scale) {
  constexpr std::int64_t most_dotted = 40;
  Line line;
  Pen pen(line);
  for (std::size_t bin = 0; bin < columns.size(); ++bin) {
    const auto& [tally, first, last] = columns[bin];
    const double left = bins.firsts[bin];
    const double right = bins.lasts[bin];
    for (std::size_t kind = 0; kind < apart_kinds; ++kind) {
      if (tally.apart[kind] > 0) line.marks[kind].push_back((left + right) / 2);
    }
    const auto pass = [&](double x, Real value) {
      std::isnan(value) ? pen.lift() : pen.move_to(x, scale.position(value));
    };
    pass(left, first);
    if (!tally.has_values()) continue;
    const bool falls = first > last;
    pass(left, falls ? tally.high : tally.low);
    pass(right, falls ? tally.low : tally.high);
    pass(right, last);
    if (const Real y = scale.position(first); bins.starts.back() <= most_dotted && y >= 0 && y <= 1)
      line.dots.push_back({left, static_cast<double>(y)});
  }
  for (const Path& path : line.paths) {
    if (path.size() == 1 && bins.starts.back() > most_dotted) line.dots.push_back(path[0]);
  }
  return line;
}

}  // namespace ndfn::plot
