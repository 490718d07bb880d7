#include "base/suggestions.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace ndfn {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const auto before_last = std::exchange(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::size_t> nearest_spelling(std::string_view typed,
                                            std::span<const std::string_view> known,
                                            std::size_t most_changes) {
  constexpr std::size_t longest_name = 256;
  std::size_t least = std::min(typed.size() / 4 + 1, most_changes) + 1;
  std::optional<std::size_t> nearest;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (std::max(typed.size(), known[i].size()) > longest_name) continue;
    if (const std::size_t distance = edit_distance(typed, known[i]); distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view name) {
  return "; did you mean '" + std::string(name) + "'?";
}

std::string spelling_hint(std::string_view typed, std::span<const std::string_view> known) {
  const auto nearest = nearest_spelling(typed, known);
  return nearest ? suggestion(known[*nearest]) : "";
}

}  // namespace ndfn
