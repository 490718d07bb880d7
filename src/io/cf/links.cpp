#include "io/cf/links.hpp"

#include <filesystem>

namespace ndfn::io {
namespace {

std::string text_of_link(const StoredVariable& holder, const std::string& link) {
  if (!holder.has_attribute(link)) return "";
  const std::vector<Attribute> attributes = holder.attributes();
  const Attribute* found = find_attribute(attributes, link);
  const auto* text = found == nullptr || found->values.empty()
                         ? nullptr
                         : std::get_if<std::string>(found->values.data());
  return text != nullptr ? *text : "";
}

struct Named {
  std::string name;
  std::string key{};
};

// From "lat lon", from "area: cell_area", or from a grid mapping's long form, "crs: x y".
std::vector<Named> names_in(std::string text, std::string_view link) {
  const bool has_keys = link == cf::cell_measures || link == cf::formula_terms ||
                        (link == cf::grid_mapping && text.find(':') != std::string::npos);
  for (std::size_t at = 0; has_keys && (at = text.find(':', at)) != std::string::npos;)
    text.insert(++at, " ");
  std::vector<Named> names;
  std::string key;
  for (std::string& word : words_of(text)) {
    if (has_keys && word.ends_with(':')) {
      key = word.substr(0, word.size() - 1);
      if (link == cf::grid_mapping) names.push_back({key});
    } else if (has_keys && link == cf::grid_mapping) {
      if (!names.empty()) names.back().key.append(" ").append(word);
    } else {
      names.push_back({std::move(word), key});
    }
  }
  return names;
}

}  // namespace

// As section 2.7 of the CF conventions searches: by a path, or else in the groups above.
std::vector<Linked> linked_by(const StoredVariable& holder, std::string_view link) {
  const auto exists = [&](const std::string& path) { return holder.file_has(path); };
  std::vector<Linked> linked;
  for (const auto& [name, key] : names_in(text_of_link(holder, std::string(link)), link)) {
    const std::string group = group_of(holder.path());
    const std::optional<std::string> path =
        name.find('/') != std::string::npos
            ? (std::filesystem::path(group) / name).lexically_normal().string()
            : nearest_above(group, name, exists);
    if (path) linked.push_back({*path, key});
  }
  return linked;
}

std::optional<std::string> nearest_above(
    std::string group, const std::string& name,
    const std::function<bool(const std::string& path)>& exists) {
  for (;; group.resize(group.rfind('/', group.size() - 2) + 1)) {
    if (exists(group + name)) return group + name;
    if (group == "/") return std::nullopt;
  }
}

std::string group_of(const std::string& path) {
  return path.empty() ? "/" : path.substr(0, path.rfind('/') + 1);
}

}  // namespace ndfn::io
