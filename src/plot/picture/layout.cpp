#include "plot/picture/layout.hpp"

#include "plot/picture/font.hpp"

namespace ndfn::plot {
namespace {

constexpr Colour paper{255, 255, 255};
constexpr Colour ink{38, 38, 44};
constexpr Colour grid_grey{232, 232, 236};
constexpr double title_size = 1.2;

// Lengths are in ems, but for members and where a name says pixels.
class Layouter {
 public:
  Layouter(const Chart& chart, Size size, bool trims)
      : chart_(chart),
        em_(std::max(std::min(size.width / 56.0, size.height / 36.0), 11.0)),
        rule_(std::max(pixels(0.06), 1)),
        figure_{size.width, size.height, chart.title} {
    place_keys();
    place_frame(trims);
  }

  Figure draw() && {
    add(Patch{0, 0, figure_.width, figure_.height, paper});
    draw_axes();
    if (chart_.map) draw_map(*chart_.map);
    for (const Line& line : chart_.lines) draw_line(line);
    const double half = width_of(chart_.title) * title_size / 2 + em_ / 2;
    const double centre = std::min(std::max(x_at(0.5), half), figure_.width - half);
    add(Label{fitted(chart_.title, (figure_.width - em_) / title_size),
              {2 * half > figure_.width ? figure_.width / 2.0 : centre, top_ - 0.95 * em_},
              title_size * em_,
              Label::middle,
              ink});
    const int indent = std::min(left_, (figure_.width - keys_.width) / 2);
    for (std::size_t i = 0; i < key_places_.size(); ++i) {
      const int x = indent + key_places_[i].width;
      const int y = top_ + frame_.height + pixels(4.1) + key_places_[i].height;
      const Key& key = chart_.keys[i];
      const int inset = key.sign != 0 ? pixels(0.3) : 0;
      if (key.shade)
        add(Patch{x, y + inset, pixels(0.9), pixels(0.9) - 2 * inset, colour_of(*key.shade)});
      write(text_of(key), x + 1.25 * em_, y + 0.45 * em_, Label::start);
    }
    return std::move(figure_);
  }

 private:
  [[nodiscard]] int pixels(double ems) const { return static_cast<int>(std::lround(ems * em_)); }
  // DejaVu Sans is broad, so the fonts that show an SVG file fit too.
  [[nodiscard]] double width_of(std::string_view text) const { return em_ * text_width(text); }
  [[nodiscard]] Measure measure() const {
    return [this](std::string_view text) { return width_of(text); };
  }
  [[nodiscard]] std::string fitted(std::string_view text, double room) const {
    return shortened(text, room, measure());
  }
  [[nodiscard]] std::string text_of(const Key& key) const {
    return fitted(key.text, figure_.width - 3.3 * em_);
  }
  [[nodiscard]] Colour colour_of(Shade shade) const { return chart_.colours.colour_of(shade); }
  [[nodiscard]] double x_at(double position) const { return left_ + position * frame_.width; }
  [[nodiscard]] double y_at(double position) const { return top_ + (1 - position) * frame_.height; }
  // Where a rule that is centred there begins.
  [[nodiscard]] int snapped(double at) const { return static_cast<int>(at - (rule_ - 1) / 2.0); }

  template <class Shape>
  void add(Shape shape) {
    figure_.shapes.emplace_back(std::move(shape));
  }

  // Both of these take the middle of the capitals' height.
  void write(const std::string& text, double x, double y, Label::Anchor anchor) {
    add(Label{text, {x, y + capital_height / 2 * em_}, em_, anchor, ink});
  }
  void write_upwards(const std::string& text, double x) {
    add(Label{fitted(text, frame_.height + em_),
              {x + capital_height / 2 * em_, y_at(0.5)},
              em_,
              Label::middle,
              ink,
              true});
  }

  void place_keys() {
    int x = 0;
    for (const Key& key : chart_.keys) {
      const int width = pixels(1.25) + static_cast<int>(width_of(text_of(key)));
      if (x == 0 || x + width > figure_.width - 2 * em_) {
        x = 0;
        keys_.height += pixels(1.5);
      }
      key_places_.push_back({x, keys_.height - pixels(1.5)});
      keys_.width = std::max(keys_.width, x + width);
      x += width + pixels(1.3);
    }
  }

  void choose_ticks() {
    const Ruler along{1.0 * frame_.width, 4.5 * em_,
                      [&](std::string_view text) { return width_of(text) + em_; }, true};
    const Ruler upright{1.0 * frame_.height, 2.8 * em_, [&](auto) { return 1.3 * em_; }, true};
    x_ticks_ = chart_.across.ticks(along);
    value_ticks_ = ticks_for(chart_.values, upright);
    y_ticks_ = chart_.map ? chart_.map->rows.ticks(upright) : value_ticks_;
  }

  // Margins depend on the labels, and those on the frame, so it takes a few rounds.
  void place_frame(bool trims) {
    top_ = pixels(chart_.title.empty() ? 1.3 : 2.8);
    const int below = pixels(4.2) + keys_.height;
    const double caption = chart_.quantity.empty() ? 0 : 1.7;
    int right = 0;
    frame_ = {figure_.width, std::max(figure_.height - top_ - below, pixels(2))};
    const int tallest = frame_.height;
    choose_ticks();
    for (int round = 0; round < 2; ++round) {
      const double overhang = widest_label(x_ticks_, measure()) / 2 / em_ + 0.3;
      const double y_labels = widest_label(y_ticks_, measure()) / em_;
      const double bar_labels = widest_label(value_ticks_, measure()) / em_;
      left_ = pixels(std::max(1.3 + y_labels + (chart_.map ? 1.7 : caption), overhang));
      right = pixels(std::max(chart_.map ? 3.4 + bar_labels + caption : 1.5, overhang));
      frame_ = chart_.frame_within({std::max(figure_.width - left_ - right, pixels(2)), tallest});
      choose_ticks();
    }
    const Size used{left_ + frame_.width + right, top_ + frame_.height + below};
    if (trims) {
      const int text = std::max<int>(keys_.width, width_of(chart_.title) * title_size) + pixels(2);
      figure_.width = std::min(figure_.width, std::max(used.width, text));
      figure_.height = used.height;
    }
    left_ += std::max(figure_.width - used.width, 0) / 2;
    top_ += std::max(figure_.height - used.height, 0) / 2;
  }

  void draw_box(int left, int width) {
    for (const int y : {top_ - rule_, top_ + frame_.height})
      add(Patch{left - rule_, y, width + 2 * rule_, rule_, ink});
    for (const int x : {left - rule_, left + width}) add(Patch{x, top_, rule_, frame_.height, ink});
  }

  // To the left of `edge` if `side` is -1, and to the right if it is 1.
  void draw_upright_axis(const Ticks& ticks, const std::string& caption, int edge, int side) {
    for (const Tick& tick : ticks) {
      const int length = rule_ + pixels(tick.label.empty() ? 0.16 : 0.32);
      const double y = y_at(tick.position);
      add(Patch{side < 0 ? edge - length : edge, snapped(y), length, rule_, ink});
      write(tick.label, edge + side * 0.62 * em_, y, side < 0 ? Label::end : Label::start);
    }
    write_upwards(caption, edge + side * (1.6 * em_ + widest_label(ticks, measure())));
  }

  void draw_axes() {
    const int bottom = top_ + frame_.height;
    for (const Tick& tick : x_ticks_) {
      const double x = x_at(tick.position);
      if (!chart_.map && !tick.label.empty())
        add(Patch{snapped(x), top_, rule_, frame_.height, grid_grey});
      add(Patch{snapped(x), bottom, rule_, rule_ + pixels(tick.label.empty() ? 0.16 : 0.32), ink});
      write(tick.label, x, bottom + 1.15 * em_, Label::middle);
    }
    for (const Tick& tick : y_ticks_) {
      if (!chart_.map && !tick.label.empty())
        add(Patch{left_, snapped(y_at(tick.position)), frame_.width, rule_, grid_grey});
    }
    write(fitted(chart_.across.label(), frame_.width + 2 * em_), x_at(0.5), bottom + 2.8 * em_,
          Label::middle);
    draw_upright_axis(y_ticks_, chart_.map ? chart_.map->rows.label() : chart_.quantity, left_, -1);
    draw_box(left_, frame_.width);
  }

  void draw_image(int left, const Grid<Shade>& shades) {
    Image image{left, top_, {shades.width, shades.height}};
    std::ranges::transform(shades.pixels, image.colours.pixels.begin(),
                           [this](Shade shade) { return colour_of(shade); });
    add(std::move(image));
  }

  void draw_map(const HeatMap& map) {
    draw_image(left_, map.reduce(chart_.across, chart_.values, frame_.width, frame_.height));
    const int bar = left_ + frame_.width + pixels(1);
    draw_image(bar, colour_bar(pixels(1.1), frame_.height));
    draw_box(bar, pixels(1.1));
    draw_upright_axis(value_ticks_, chart_.quantity, bar + pixels(1.1), 1);
  }

  void draw_line(const Line& drawn) {
    for (const Apart kind : {missing, not_positive, minus_infinity, plus_infinity}) {
      const int y = top_ + (kind == plus_infinity ? 0 : frame_.height - pixels(0.5));
      for (const double x : drawn.marks[kind])
        add(Patch{snapped(x_at(x)) - rule_, y, 3 * rule_, pixels(0.5), colour_of(shade_of(kind))});
    }
    Strokes line{drawn.paths, 0.11 * em_, colour_of(drawn.shade)};
    Strokes dots{{}, (drawn.dots.size() > 1000 ? 0.18 : 0.36) * em_, line.colour};
    for (const Point dot : drawn.dots) dots.paths.push_back({dot});
    for (Strokes* strokes : {&line, &dots}) {
      for (Path& path : strokes->paths) {
        for (Point& point : path) point = {x_at(point.x), y_at(point.y)};
      }
      add(std::move(*strokes));
    }
  }

  const Chart& chart_;
  double em_;
  int rule_;  // the width of thin lines
  Figure figure_;
  int left_ = 0;
  int top_ = 0;
  Size frame_{};
  Size keys_{};
  std::vector<Size> key_places_;
  Ticks x_ticks_, y_ticks_, value_ticks_;
};

}  // namespace

Figure figure_of(const Chart& chart, Size size, bool trims) {
  return Layouter(chart, size, trims).draw();
}

}  // namespace ndfn::plot
