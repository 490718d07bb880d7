#include "job/syntax/selector.hpp"

#include <fmt/core.h>

#include "base/options.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

std::string unquoted(std::string_view text) {
  text = trimmed(text);
  const bool is_quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '\'' || text[0] == '"');
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace

Selector Selector::parse(std::string_view text) {
  text = trimmed(text);
  const std::size_t sign = text.find('=');
  const std::string_view name = trimmed(text.substr(0, sign));
  const std::string_view value =
      sign == std::string_view::npos ? "" : trimmed(text.substr(sign + 1));
  if (name.empty() || value.empty() || value.starts_with('=') || name.ends_with('<') ||
      name.ends_with('>')) {
    throw Error(fmt::format(
        "'{}' is not NAME=VALUE or NAME=FROM..TO; either end of a range may be left out", text));
  }
  const std::size_t dots = value.find("..");
  Selector selector{std::string(text), std::string(name), unquoted(value.substr(0, dots))};
  if (dots != std::string_view::npos) selector.to = unquoted(value.substr(dots + 2));
  return selector;
}

std::vector<Selector> Selector::parse_all(const std::vector<std::string>& texts) {
  std::vector<Selector> selectors;
  for (const std::string& text : texts) {
    for (const std::string_view part : split(text, ','))
      selectors.push_back(with_context(spelling_of(Option::sel), [&] { return parse(part); }));
  }
  return selectors;
}

}  // namespace ndfn::job
