#include "plot/chart/text.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace ndfn::plot {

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
