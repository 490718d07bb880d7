#include "job/syntax/declaration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formula/syntax/lexer.hpp"
#include "job/syntax/names.hpp"

namespace ndfn::job {

std::optional<Declaration> Declaration::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  Declaration declaration{std::string(text.substr(0, colon))};
  if (!formula::is_name(declaration.name)) return std::nullopt;
  if (colon == std::string_view::npos) return declaration;
  declaration.is_axis = colon + 1 == text.size();
  for (const std::string_view axis :
       split(declaration.is_axis ? text.substr(0, colon) : text.substr(colon + 1), ',')) {
    if (!formula::is_name(trimmed(axis))) return std::nullopt;
    declaration.axes.emplace_back(trimmed(axis));
  }
  return declaration;
}

std::string Declaration::spelling() const {
  if (axes.empty()) return name;
  return is_axis ? name + ":" : fmt::format("{}:{}", name, fmt::join(axes, ","));
}

}  // namespace ndfn::job
