// A figure as SVG, in which labels stay text.
#include <fmt/core.h>

#include "plot/picture/figure.hpp"

namespace ndfn::plot {
namespace {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char& sign : text) {
    escaped += sign == '&'   ? "&amp;"
               : sign == '<' ? "&lt;"
               : sign == '>' ? "&gt;"
                             : std::string_view(&sign, 1);
  }
  return escaped;
}

// RFC 4648.
std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<unsigned char>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string hex_of(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string element_of(const Strokes& strokes) {
  std::string steps;
  for (const Path& path : strokes.paths) {
    for (const Point& point : path)
      steps += fmt::format("{}{:.2f},{:.2f}", &point == path.data() ? 'M' : ' ', point.x, point.y);
    if (path.size() == 1) steps += "h0.01";  // some viewers draw no ends on a path without length
  }
  if (steps.empty()) return "";
  return fmt::format(R"(<path fill="none" stroke="{}" stroke-width="{:.2f}" d="{}"/>)",
                     hex_of(strokes.colour), strokes.width, steps);
}

std::string element_of(const Patch& patch) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", patch.left,
                     patch.top, patch.width, patch.height, hex_of(patch.colour));
}

std::string element_of(const Image& image) {
  return fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" )"
                     R"(image-rendering="optimizeSpeed" style="image-rendering:pixelated" )"
                     R"(xlink:href="data:image/png;base64,{}"/>)",
                     image.left, image.top, image.colours.width, image.colours.height,
                     base64(png_of(image.colours)));
}

std::string element_of(const Label& label) {
  constexpr std::array anchors{"start", "middle", "end"};
  if (label.text.empty()) return "";
  const auto [x, y] = label.at;
  const std::string turn =
      label.upwards ? fmt::format(R"svg( transform="rotate(-90 {:.1f} {:.1f})")svg", x, y) : "";
  return fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" text-anchor="{}" fill="{}"{}>{}</text>)", x,
      y, label.size, anchors[label.anchor], hex_of(label.colour), turn, xml_text(label.text));
}

}  // namespace

std::string svg_of(const Figure& figure) {
  std::string svg = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 width="{0}" height="{1}" viewBox="0 0 {0} {1}" stroke-linecap="round" stroke-linejoin="round"
 font-family="Helvetica Neue, Segoe UI, Liberation Sans, sans-serif">
<title>{2}</title>
)",
      figure.width, figure.height, xml_text(figure.title));
  for (const auto& shape : figure.shapes) {
    const std::string element = std::visit([](const auto& s) { return element_of(s); }, shape);
    if (!element.empty()) svg += element + '\n';
  }
  return svg + "</svg>\n";
}

}  // namespace ndfn::plot
