#include "plot/picture/font.hpp"

#include <freetype/freetype.h>

#include <cmath>
#include <string>

#include "base/on_demand.hpp"
#include "base/utf8.hpp"
#include "ndfn/error.hpp"

// The font is part of the program, so that a picture is the same wherever it is drawn.
__asm__(
    ".pushsection .rodata\n"
    "ndfn_font_begin: .incbin \"" NDFN_FONT
    "\"\n"
    "ndfn_font_end:\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const FT_Byte ndfn_font_begin[], ndfn_font_end[];

namespace ndfn::plot {
namespace {

#define NDFN_FREETYPE(function) NDFN_ON_DEMAND("libfreetype.so.6", function)

// FreeType counts lengths in 64ths of a pixel.
constexpr double units_per_pixel = 64;

void require_success(FT_Error error) {
  if (error != 0) throw Error("FreeType failed with error " + std::to_string(error));
}

FT_Face sans_face() {
  // The library owns the face, and lives as long as the process.
  static auto* const face = [] {
    FT_Library library = nullptr;
    require_success(NDFN_FREETYPE(FT_Init_FreeType)(&library));
    FT_Face opened = nullptr;
    require_success(NDFN_FREETYPE(FT_New_Memory_Face)(library, ndfn_font_begin,
                                                      ndfn_font_end - ndfn_font_begin, 0, &opened));
    return opened;
  }();
  return face;
}

const FT_GlyphSlotRec& load_glyph(char32_t character, FT_Int32 flags) {
  require_success(NDFN_FREETYPE(FT_Load_Char)(sans_face(), character, flags));
  return *sans_face()->glyph;
}

// In ems.
double advance_of(char32_t character) {
  const FT_Pos units = load_glyph(character, FT_LOAD_NO_SCALE).metrics.horiAdvance;
  return static_cast<double>(units) / sans_face()->units_per_EM;
}

}  // namespace

double text_width(std::string_view text) {
  double width = 0;
  while (!text.empty()) width += advance_of(take_character(text));
  return width;
}

// Light hinting moves outlines only vertically, so the text is as wide as text_width says.
void draw_text(std::string_view text, double size, double left, const PutPixel& put) {
  require_success(
      NDFN_FREETYPE(FT_Set_Char_Size)(sans_face(), 0, std::lround(size * units_per_pixel), 0, 0));
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const int column = static_cast<int>(std::floor(left));
    FT_Vector within_pixel{std::lround((left - column) * units_per_pixel), 0};
    NDFN_FREETYPE(FT_Set_Transform)(sans_face(), nullptr, &within_pixel);
    const auto& glyph = load_glyph(character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT);
    const FT_Bitmap& bitmap = glyph.bitmap;
    for (int y = 0; y < static_cast<int>(bitmap.rows); ++y) {
      for (int x = 0; x < static_cast<int>(bitmap.width); ++x) {
        put(column + glyph.bitmap_left + x, y - glyph.bitmap_top,
            bitmap.buffer[y * bitmap.pitch + x]);
      }
    }
    left += advance_of(character) * size;
  }
}

}  // namespace ndfn::plot
