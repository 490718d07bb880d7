#include "plot/chart/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace ndfn::plot {

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const int ones = std::countl_one(lead);
  const std::string_view bytes = text.substr(0, std::max(ones, 1));
  char32_t character = lead & (0x7f >> ones);
  for (const char byte : bytes.substr(1)) character = character << 6 | (byte & 0x3f);
  text.remove_prefix(bytes.size());
  return character;
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    // Accents join the letter before them. East Asian scripts and emoji are twice as wide.
    if (character < 0x300 || character >= 0x370) columns += character >= 0x2e80 ? 2 : 1;
  }
  return columns;
}

std::string shortened(std::string_view text, double room, const Measure& measure) {
  constexpr std::size_t most_characters = 200;
  std::vector<std::size_t> starts{0};
  for (std::string_view rest = text; !rest.empty(); starts.push_back(text.size() - rest.size())) {
    take_character(rest);
  }
  const std::size_t count = starts.size() - 1;
  if (count == 0 || (count <= most_characters && measure(text) <= room)) return std::string(text);
  for (std::size_t kept = std::min(count - 1, most_characters);; --kept) {
    std::string ends(text.substr(0, starts[kept - kept / 2]));
    ends.append("…").append(text.substr(starts[count - kept / 2]));
    if (kept == 0 || measure(ends) <= room) return ends;
  }
}

std::string typeset(std::string_view number) {
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = number.starts_with('-') ? "−" : "";
  if (!text.empty()) number.remove_prefix(1);
  const std::size_t e = number.find('e');
  if (e == std::string_view::npos) return text.append(number);
  if (number.substr(0, e) != "1") text.append(number.substr(0, e)).append("×");
  text += "10";
  for (const char sign : number.substr(e + 1)) text += sign == '-' ? "⁻" : raised.at(sign - '0');
  return text;
}

}  // namespace ndfn::plot
