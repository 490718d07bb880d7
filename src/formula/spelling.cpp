#include "formula/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace ndfn::formula {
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

std::string spelling_hint(std::string_view typed, std::span<const std::string_view> known) {
  constexpr std::size_t longest_name = 256;
  std::size_t least = std::min<std::size_t>(typed.size() / 4 + 2, 4);
  std::string_view nearest;
  for (const std::string_view name : known) {
    if (std::max(typed.size(), name.size()) > longest_name) continue;
    if (const std::size_t distance = edit_distance(typed, name); distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest.empty() ? "" : "; did you mean '" + std::string(nearest) + "'?";
}

std::string unknown_function(std::string_view typed, std::vector<std::string_view> others) {
  for (const std::string_view name : math::function_names()) others.push_back(name);
  const std::string hint = spelling_hint(typed, others);
  return fmt::format("unknown function '{}'{}", typed,
                     hint.empty() ? "; 'ndfn functions' lists them" : hint);
}

std::string wrong_count(const math::Function& function, std::string_view noun, std::size_t given) {
  const std::size_t arity = function.arguments.size();
  return fmt::format("{} takes {} {}{}, not {}", signature_of(function), arity, noun,
                     arity == 1 ? "" : "s", given);
}

std::string real_order_hint(const math::Function& function) {
  if (function.real_order.empty()) return "";
  return fmt::format("; the function of real order is {}", function.real_order);
}

}  // namespace ndfn::formula
