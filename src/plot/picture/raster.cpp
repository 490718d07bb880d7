// A figure as pixels, and those as PNG.
#include <png.h>

#include <utility>

#include "ndfn/error.hpp"
#include "plot/picture/figure.hpp"
#include "plot/picture/font.hpp"

namespace ndfn::plot {
namespace {

class Canvas {
 public:
  Canvas(int width, int height) : image_{width, height}, cover_{width, height} {}

  Grid<Colour> finish() && { return std::move(image_); }

  void operator()(const Patch& patch) {
    within(patch.left, patch.top, patch.left + patch.width, patch.top + patch.height,
           [&](int x, int y) { image_.at(x, y) = patch.colour; });
  }

  void operator()(const Image& image) {
    const Grid<Colour>& colours = image.colours;
    within(image.left, image.top, image.left + colours.width, image.top + colours.height,
           [&](int x, int y) { image_.at(x, y) = colours.at(x - image.left, y - image.top); });
  }

  // All segments are traced before any is inked, so that joins get no darker than the rest.
  void operator()(const Strokes& strokes) {
    for (const Path& path : strokes.paths) {
      for (std::size_t i = 0; i < path.size(); ++i)
        trace(path[i == 0 ? 0 : i - 1], path[i], strokes.width / 2);
    }
    for (const auto& [x, y] : covered_)
      blend(x, y, strokes.colour, std::exchange(cover_.at(x, y), 0));
    covered_.clear();
  }

  void operator()(const Label& label) {
    const double before_anchor = text_width(label.text) * label.size * int{label.anchor} / 2;
    const int baseline = static_cast<int>(std::lround(label.upwards ? label.at.x : label.at.y));
    const double start = (label.upwards ? -label.at.y : label.at.x) - before_anchor;
    draw_text(label.text, label.size, start, [&](int along, int across, std::uint8_t cover) {
      const int x = label.upwards ? baseline + across : along;
      const int y = label.upwards ? -1 - along : baseline + across;
      if (x >= 0 && x < image_.width && y >= 0 && y < image_.height)
        blend(x, y, label.colour, cover);
    });
  }

 private:
  void blend(int x, int y, Colour colour, int cover) {
    for (const auto channel : {&Colour::red, &Colour::green, &Colour::blue}) {
      std::uint8_t& value = image_.at(x, y).*channel;
      value = (value * (255 - cover) + colour.*channel * cover + 127) / 255;
    }
  }

  template <class Action>
  void within(double left, double top, double right, double bottom, Action action) {
    for (int y = std::max<int>(top, 0); y < std::min<double>(bottom, image_.height); ++y) {
      for (int x = std::max<int>(left, 0); x < std::min<double>(right, image_.width); ++x)
        action(x, y);
    }
  }

  // A pixel is covered as far as its centre's distance from the segment suggests.
  void trace(Point a, Point b, double radius) {
    const double reach = radius + 0.5;
    const Point along{b.x - a.x, b.y - a.y};
    const double square = std::max(along.x * along.x + along.y * along.y, 1e-12);
    const auto cover_pixel = [&](int x, int y) {
      const Point to{x + 0.5 - a.x, y + 0.5 - a.y};
      const double t = std::clamp((to.x * along.x + to.y * along.y) / square, 0.0, 1.0);
      const Point off{to.x - t * along.x, to.y - t * along.y};
      const double share = std::clamp(reach - std::sqrt(off.x * off.x + off.y * off.y), 0.0, 1.0);
      const auto cover = static_cast<std::uint8_t>(255 * share);
      if (cover > 0 && cover_.at(x, y) == 0) covered_.emplace_back(x, y);
      cover_.at(x, y) = std::max(cover_.at(x, y), cover);
    };
    within(std::min(a.x, b.x) - reach, std::min(a.y, b.y) - reach, std::max(a.x, b.x) + reach,
           std::max(a.y, b.y) + reach, cover_pixel);
  }

  Grid<Colour> image_;
  Grid<std::uint8_t> cover_;
  std::vector<std::pair<int, int>> covered_;
};

}  // namespace

Grid<Colour> rasterized(const Figure& figure) {
  Canvas canvas(figure.width, figure.height);
  for (const auto& shape : figure.shapes) std::visit(canvas, shape);
  return std::move(canvas).finish();
}

std::string png_of(const Grid<Colour>& image) {
  static_assert(sizeof(Colour) == 3);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
    throw Error(std::string("cannot encode the picture: ") + png.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace ndfn::plot
