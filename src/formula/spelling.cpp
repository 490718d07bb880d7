#include "formula/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/options.hpp"
#include "formula/foreign_names.hpp"
#include "formula/reducers.hpp"

namespace ndfn::formula {

namespace {

// In lower case, and without underscores or doubled letters.
std::string skeleton_of(std::string_view name) {
  std::string skeleton;
  for (const char c : name) {
    const auto lower = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (c != '_' && !skeleton.ends_with(lower)) skeleton += lower;
  }
  return skeleton;
}

// Special functions' names differ by a letter, as jv and jvp do, so a near name is likely another
// function. Only what such names never differ by counts as a slip: letter case, underscores,
// doubled letters, swapped neighbours, and a letter left out within a long name.
bool is_slip_for(std::string_view typed, std::string_view name) {
  const std::string a = skeleton_of(typed);
  const std::string b = skeleton_of(name);
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (a == b) return true;
  if (at + 1 < a.size() && a.size() == b.size() && a.size() > 2) {
    std::string swapped = a;
    std::swap(swapped[at], swapped[at + 1]);
    return swapped == b;
  }
  if (a.size() + 1 != b.size()) return false;
  return b.size() > 6 && at > 0 && at < a.size() && a == b.substr(0, at) + b.substr(at + 1);
}

}  // namespace

std::string unknown_function(std::string_view typed, std::span<const std::string_view> commands) {
  std::vector<std::string_view> names = math::function_names();
  for (const ReducerEntry& reducer : reducers()) names.push_back(reducer.name);
  names.emplace_back("deriv");
  std::erase_if(names, [&](std::string_view name) { return !is_slip_for(typed, name); });
  std::string hint = advice_for_foreign(typed);
  if (!hint.empty()) {
    hint.insert(0, commands.empty() ? "; " : "; after 'ndfn eval', ");
  } else if (!names.empty()) {
    hint = suggestion(names[nearest_spelling(typed, names).value_or(0)]);
  } else if (typed.size() > 3) {
    hint = spelling_hint(typed, commands);
  }
  return fmt::format("unknown function '{}'{}", typed,
                     hint.empty() ? where_offered("; 'ndfn functions' lists them") : hint);
}

std::string wrong_count(const math::Function& function, std::string_view noun, std::size_t given) {
  const std::size_t arity = function.arguments.size();
  const bool can_reduce = function.name == "min" || function.name == "max";
  return fmt::format("{} takes {} {}{}, not {}{}", signature_of(function), arity, noun,
                     arity == 1 ? "" : "s", given,
                     can_reduce ? fmt::format("; a{} reduces along axes", function.name) : "");
}

std::string real_order_hint(const math::Function& function) {
  if (function.real_order.empty()) return "";
  return fmt::format("; the function of real order is {}", function.real_order);
}

}  // namespace ndfn::formula
