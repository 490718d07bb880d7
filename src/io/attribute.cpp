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

bool is_structural(std::string_view name) {
  return name == "CLASS" || name == "NAME" || name == "DIMENSION_LIST" ||
         name == "REFERENCE_LIST" || name == "_NCProperties" || name.starts_with("_Netcdf4");
}

}  // namespace ndfn::io
