// The text of pictures, in DejaVu Sans. A character that the font lacks is a box.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace ndfn::plot {

// In ems.
inline constexpr double capital_height = 0.73;
double text_width(std::string_view text);

// Takes a pixel, and how much of it the ink covers out of 255.
using PutPixel = std::function<void(int x, int y, std::uint8_t cover)>;

// Draws a text whose em is `size` pixels, rightwards from x = `left`. Its baseline is the top edge
// of the row y = 0, and y grows downwards.
void draw_text(std::string_view text, double size, double left, const PutPixel& put);

}  // namespace ndfn::plot
