#include "plot/terminal/screen.hpp"

namespace ndfn::plot {
namespace {

// What marks the frame where a line's elements are set apart.
constexpr std::array<std::string_view, apart_kinds> frame_marks{"x", "o", "v", "^"};
constexpr int bar_width = 2;

std::string blanks(int count) {
  std::string text(std::max(count, 0), ' ');
  return text;
}

// Adds the text so that it begins at that column, or as soon after it as it can.
void put(std::string& row, int column, const std::string& text) {
  row += blanks(std::max(column - columns_of(row), row.empty() ? 0 : 1)) + text;
}

// The label of each row.
Rows row_labels(const Ticks& ticks, int rows) {
  Rows labels(rows);
  for (const Tick& tick : ticks) {
    if (!tick.label.empty()) labels[part_at(1 - tick.position, rows)] = tick.label;
  }
  return labels;
}

class Screen {
 public:
  Screen(const Chart& chart, Size size, Palette palette)
      : chart_(chart), width_(size.width), palette_(palette), keys_(key_rows()) {
    const int others = 4 + (chart.title.empty() ? 0 : 1) + (has_captions() ? 1 : 0);
    const int tallest = std::max(size.height - others - static_cast<int>(keys_.size()), 2);
    frame_.height = tallest;
    for (int round = 0; round < 3; ++round) {
      choose_upright_ticks();
      const int bar = chart.map ? bar_width + 3 + widest_label(value_ticks_, columns_of) : 0;
      // A character is twice as tall as it is wide.
      const Size frame = chart.frame_within({std::max(width_ - left_ - 1 - bar, 4), 2 * tallest});
      frame_ = {frame.width, round < 2 ? std::max(frame.height / 2, 2) : frame_.height};
    }
    x_ticks_ = chart.across.ticks(
        {1.0 * frame_.width, 10, [](std::string_view text) { return columns_of(text) + 2; }});
  }

  [[nodiscard]] Rows draw() const {
    Rows rows;
    if (!chart_.title.empty()) rows.push_back(centred(chart_.title));
    if (has_captions()) rows.push_back(captions());
    rows.push_back(edge(false));
    for (std::string& row : body()) rows.push_back(std::move(row));
    rows.push_back(edge(true));
    rows.push_back(x_labels());
    rows.push_back(centred(chart_.across.label()));
    rows.insert(rows.end(), keys_.begin(), keys_.end());
    return rows;
  }

 private:
  [[nodiscard]] bool has_captions() const { return chart_.map || !chart_.quantity.empty(); }

  void choose_upright_ticks() {
    const Ruler ruler{1.0 * frame_.height, 2.5, [](std::string_view) { return 1.01; }};
    value_ticks_ = ticks_for(chart_.values, ruler);
    y_ticks_ = chart_.map ? chart_.map->rows.ticks(ruler) : value_ticks_;
    left_ = widest_label(y_ticks_, columns_of) + 2;
  }

  [[nodiscard]] Rows shaded(const Grid<Shade>& shades) const {
    return shaded_rows(shades, chart_.colours, palette_);
  }

  [[nodiscard]] std::string swatch(const Key& key) const {
    if (!key.shade) return blanks(chart_.map ? 3 : 1);
    const Shade shade = *key.shade;
    if (key.sign != 0) {
      return palette_ == Palette::none ? std::string{key.sign}
                                       : coloured("━", shade, chart_.colours, palette_);
    }
    if (!chart_.map) return std::string(frame_marks.at(shade - levels));
    if (palette_ != Palette::none) return shaded({3, 2, std::vector(6, shade)})[0];
    return "[" + shaded({1, 1, {shade}})[0] + "]";
  }

  [[nodiscard]] Rows key_rows() const {
    Rows rows;
    int used = width_;
    for (const Key& key : chart_.keys) {
      const int mark = chart_.map ? 4 : 2;
      const std::string text = shortened(key.text, width_ - mark, columns_of);
      const int width = mark + columns_of(text);
      const bool fits = used + 3 + width <= width_;
      (fits ? rows.back() += "   " : rows.emplace_back()) += swatch(key) + " " + text;
      used = fits ? used + 3 + width : width;
    }
    return rows;
  }

  // Where a text begins that is centred on a position, as far as the screen's edges allow.
  [[nodiscard]] int start_of(const std::string& text, double position) const {
    const int width = columns_of(text);
    return std::min(left_ + part_at(position, frame_.width) - width / 2, width_ - width);
  }

  [[nodiscard]] std::string centred(const std::string& whole) const {
    const std::string text = shortened(whole, width_, columns_of);
    return blanks(start_of(text, 0.5)) + text;
  }

  [[nodiscard]] std::string captions() const {
    if (!chart_.map) return shortened(chart_.quantity, width_, columns_of);
    std::string row = shortened(chart_.map->rows.label(), width_ / 2.0 - 1, columns_of);
    const std::string quantity = shortened(chart_.quantity, width_ / 2.0, columns_of);
    put(row, std::min(left_ + frame_.width + 2, width_ - columns_of(quantity)), quantity);
    return row;
  }

  [[nodiscard]] std::string edge(bool is_bottom) const {
    std::vector<std::string_view> signs(frame_.width, "─");
    for (const Tick& tick : x_ticks_) {
      if (is_bottom && !tick.label.empty()) signs[part_at(tick.position, frame_.width)] = "┬";
    }
    for (std::size_t kind = 0; kind < apart_kinds; ++kind) {
      if (is_bottom == (kind == plus_infinity)) continue;
      for (const Line& line : chart_.lines) {
        for (const double x : line.marks[kind]) signs[part_at(x, frame_.width)] = frame_marks[kind];
      }
    }
    std::string row = blanks(left_ - 1) + (is_bottom ? "└" : "┌");
    for (const std::string_view sign : signs) row += sign;
    return row + (is_bottom ? "┘" : "┐");
  }

  [[nodiscard]] Rows body() const {
    const int height = frame_.height * pixels_per_row(palette_);
    const auto& map = chart_.map;
    Rows rows =
        map ? shaded(map->reduce(chart_.across, chart_.values, frame_.width, height))
            : braille_rows(chart_.lines, frame_.width, frame_.height, chart_.colours, palette_);
    const Rows bar = shaded(colour_bar(bar_width, height));
    const Rows labels = row_labels(y_ticks_, frame_.height);
    const Rows values = row_labels(value_ticks_, frame_.height);
    for (int y = 0; y < frame_.height; ++y) {
      rows[y] = blanks(left_ - 2 - columns_of(labels[y])) + labels[y] +
                (labels[y].empty() ? " │" : " ┤") + rows[y] + "│";
      if (map) rows[y] += " " + bar[y] + (values[y].empty() ? "│" : "├ " + values[y]);
    }
    return rows;
  }

  [[nodiscard]] std::string x_labels() const {
    std::string row;
    Ticks ticks = x_ticks_;
    std::ranges::sort(ticks, {}, &Tick::position);
    for (const Tick& tick : ticks) {
      const int start = std::max(start_of(tick.label, tick.position), 0);
      if (!tick.label.empty() && (row.empty() || start > columns_of(row)))
        put(row, start, tick.label);
    }
    return row;
  }

  const Chart& chart_;
  int width_;
  Palette palette_;
  Rows keys_;
  int left_ = 0;  // the first column inside the frame
  Size frame_{};
  Ticks x_ticks_, y_ticks_, value_ticks_;
};

}  // namespace

std::string screen_text(const Chart& chart, Size size, Palette palette) {
  std::string text;
  for (const std::string& row : Screen(chart, size, palette).draw())
    text.append(row, 0, row.find_last_not_of(' ') + 1) += '\n';
  return text;
}

}  // namespace ndfn::plot
