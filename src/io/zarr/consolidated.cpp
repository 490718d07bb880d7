#include "io/zarr/consolidated.hpp"

#include <set>

#include "io/zarr/node.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr const char* copy_in_group = "consolidated_metadata";

Json empty_copy() {
  return {{"kind", "inline"}, {"must_understand", false}, {"metadata", Json::object()}};
}

std::string file_of_copy(const std::string& group, int version) {
  return joined_key(group, version == 3 ? "zarr.json" : ".zmetadata");
}

Consolidated with_entries(const std::string& group, Json file, const Draft& draft) {
  Consolidated result{file_of_copy(group, draft.version()), ""};
  if (draft.version() == 3) {
    Json bare = file;
    bare.erase(copy_in_group);
    result.without = text_of(bare);
  }
  Json& copy = draft.version() == 3 ? file[copy_in_group]["metadata"] : file["metadata"];
  const std::string prefix = group.empty() ? "" : group + "/";
  for (const Draft::Entry& entry : draft.entries()) {
    if (!entry.key.starts_with(prefix)) continue;
    const std::string key = entry.key.substr(prefix.size());
    if (draft.version() == 2) {
      copy[joined_key(key, entry.is_group ? ".zgroup" : ".zarray")] = entry.json;
      if (!entry.is_group) copy[joined_key(key, ".zattrs")] = entry.attributes;
    } else if (!key.empty()) {
      copy[key] = entry.json;
      if (entry.is_group) copy[key][copy_in_group] = empty_copy();
    }
  }
  result.text = text_of(file);
  return result;
}

}  // namespace

Consolidated consolidated_root(const Draft& draft) {
  if (draft.version() == 2)
    return with_entries("", {{"zarr_consolidated_format", 1}, {"metadata", Json::object()}}, draft);
  Json root = draft.entries().at(0).json;
  root[copy_in_group] = empty_copy();
  return with_entries("", root, draft);
}

std::vector<Consolidated> consolidated_updates(const Store& store, const Draft& draft) {
  std::set<std::string> groups{""};
  for (const Draft::Entry& entry : draft.entries()) {
    for (std::size_t end = 0; (end = entry.key.find('/', end + 1)) != std::string::npos;)
      groups.insert(entry.key.substr(0, end));
  }
  std::vector<Consolidated> updates;
  for (const std::string& group : groups) {
    const std::string key = file_of_copy(group, draft.version());
    const Json file = read_json(store, key).value_or(Json());
    if (!member(draft.version() == 3 ? member(file, copy_in_group) : file, "metadata").is_object())
      continue;
    updates.push_back(with_entries(group, file, draft));
    updates.back().old = read_text(store, key).value_or("");
  }
  return updates;
}

}  // namespace ndfn::io::zarr
