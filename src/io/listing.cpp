#include "io/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "base/suggestions.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

// One that cannot be opened always counts, so that damage never changes which array is meant.
std::vector<std::string> candidate_names(const std::vector<ArrayInfo>& arrays, bool numeric,
                                         bool with_fields) {
  std::vector<std::string> names;
  for (const ArrayInfo& array : arrays) {
    if (!array.opened || (numeric && !array.unreadable) || (with_fields && !array.fields.empty())) {
      names.push_back(array.name.value());
    }
  }
  return names;
}

}  // namespace

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string shell_quoted(std::string_view text) {
  std::string result = "'";
  for (const char c : text) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result + "'";
}

std::string short_list(const std::vector<std::string>& entries) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) {
    text += (i > 0 ? ", " : "") + entries[i];
  }
  if (entries.size() > most) {
    text += fmt::format(" and {} more{}", entries.size() - most,
                        where_offered(" ('ndfn info' lists all)"));
  }
  return text;
}

std::string listing(std::vector<std::string> names) {
  for (std::string& name : names) name = escaped(name, "@[");
  return short_list(names);
}

std::string holdings(const std::vector<ArrayInfo>& arrays) {
  const auto names = candidate_names(arrays, true, true);
  return names.empty() ? "no numeric array" : listing(names);
}

std::string nearest_name(std::string_view typed, const std::vector<std::string>& names) {
  const auto leaf_of = [](std::string_view name) { return name.substr(name.rfind('/') + 1); };
  std::vector<std::string_view> whole(names.begin(), names.end());
  std::vector<std::string_view> leaves(whole.size());
  std::transform(whole.begin(), whole.end(), leaves.begin(), leaf_of);
  auto nearest = nearest_spelling(typed, whole);
  if (!nearest) nearest = nearest_spelling(leaf_of(typed), leaves);
  if (!nearest) return "";
  return suggestion(escaped(names[*nearest], "@["));
}

std::string nearest_array(std::string_view typed, const std::vector<ArrayInfo>& arrays) {
  return nearest_name(typed, candidate_names(arrays, true, true));
}

std::string only_array(const std::vector<ArrayInfo>& arrays, FieldPath fields) {
  const auto names = candidate_names(arrays, fields.empty(), !fields.empty());
  if (names.size() == 1) return names[0];
  if (names.size() > 1) {
    throw Error("the file holds several arrays; name one as FILE:NAME: " + listing(names));
  }
  if (!fields.empty()) throw Error("the file holds no array with fields");
  if (arrays.empty()) throw Error("the file holds no numeric array");
  throw Error(fmt::format("the file holds no numeric array; {} is not one, since {}",
                          listing({arrays[0].name.value()}), arrays[0].unreadable.value()));
}

}  // namespace ndfn::io
