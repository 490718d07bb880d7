#include "io/attribute.hpp"

#include <algorithm>

namespace ndfn::io {

const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name) {
  const auto found =
      std::find_if(attributes.begin(), attributes.end(),
                   [&](const Attribute& attribute) { return attribute.name == name; });
  return found != attributes.end() ? &*found : nullptr;
}

std::optional<std::string> text_attribute(std::span<const Attribute> attributes,
                                          std::string_view name) {
  const Attribute* attribute = find_attribute(attributes, name);
  if (attribute == nullptr || attribute->values.size() != 1) return std::nullopt;
  const auto* text = std::get_if<std::string>(attribute->values.data());
  return text != nullptr ? std::optional(*text) : std::nullopt;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view separators = " \t\r\n,";
  std::vector<std::string> words;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    words.emplace_back(text.substr(start, text.find_first_of(separators, start) - start));
    start += words.back().size();
  }
  return words;
}

bool is_structural(std::string_view name) {
  return name == "CLASS" || name == "NAME" || name == "DIMENSION_LIST" ||
         name == "REFERENCE_LIST" || name == "_NCProperties" || name.starts_with("_Netcdf4");
}

}  // namespace ndfn::io
