#include "formula/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ndfn/error.hpp"

namespace ndfn::formula {
namespace {

constexpr std::size_t shown_each_side = 60;
constexpr std::string_view line_ends = "\r\n";

// Only ASCII can precede a mistake on its line, so bytes count columns.
std::string excerpt_of(std::string_view content, std::size_t offset, std::size_t length) {
  std::string_view before = content.substr(0, offset);
  before.remove_prefix(before.find_last_of(line_ends) + 1);
  std::string_view after = content.substr(offset);
  after = after.substr(0, after.find_first_of(line_ends));

  std::string line(before.substr(before.size() - std::min(before.size(), shown_each_side)));
  if (before.size() > shown_each_side) line.insert(0, "...");
  const std::size_t column = line.size();
  line.append(after.substr(0, shown_each_side)).append(after.size() > shown_each_side ? "..." : "");
  std::replace(line.begin(), line.end(), '\t', ' ');
  const std::size_t marked = std::min({length, after.size(), shown_each_side});
  return fmt::format("\n    {}\n    {:{}}{:~<{}}", line, "", column, '^', marked);
}

}  // namespace

Place Place::whole(Text text) {
  const std::size_t length = text.content.size();
  return {std::make_shared<const Text>(std::move(text)), 0, length};
}

void Place::fail(std::string_view message) const {
  if (!text) throw Error(std::string(message));
  const std::string_view content = text->content;
  std::string where = text->origin.empty() ? "" : text->origin + ": ";
  if (content.find('\n') != std::string_view::npos) {
    where +=
        fmt::format("line {}: ", 1 + std::count(content.data(), content.data() + offset, '\n'));
  }
  throw Error(where.append(message), text->typed ? excerpt_of(content, offset, length) : "");
}

}  // namespace ndfn::formula
