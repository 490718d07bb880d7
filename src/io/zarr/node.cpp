#include "io/zarr/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "io/cf/links.hpp"
#include "io/zarr/chunks.hpp"
#include "io/zarr/texts.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

// Links can make a folder its own descendant.
void add_arrays(const Store& store, const std::string& key, std::size_t depth,
                std::vector<std::string>& keys) {
  constexpr std::size_t deepest_group = 32;
  if (depth > deepest_group)
    throw Error(fmt::format("its groups are nested beyond the limit of {} levels", deepest_group));
  Node::Kind kind = Node::Kind::array;
  try {
    kind = Node(store, key).kind;
  } catch (const Error&) {
    if (store.find(joined_key(key, ".zgroup")) || key.empty()) throw;
  }
  if (kind == Node::Kind::array) keys.push_back(key);
  if (kind != Node::Kind::group) return;
  for (const std::string& name : store.children(key))
    add_arrays(store, joined_key(key, name), depth + 1, keys);
}

bool can_be_key(const std::string& path) {
  return path.find('\0') == std::string::npos && (path + "/").find("/../") == std::string::npos;
}

}  // namespace

std::string key_of(const std::string& name) {
  std::string key;
  for (const std::filesystem::path& part : std::filesystem::path(name).relative_path()) {
    if (part == "..") throw Error("a name in a Zarr store cannot have '..' in it");
    if (part != ".") key = joined_key(key, part);
  }
  return key;
}

std::optional<std::string> read_text(const Store& store, const std::string& key) {
  const std::unique_ptr<Store::Value> value = store.find(key);
  if (!value) return std::nullopt;
  return with_context(key, [&] {
    if (value->size() > largest_metadata_bytes)
      throw Error(fmt::format("it is over the limit of {} MiB", largest_metadata_bytes >> 20));
    std::string text(static_cast<std::size_t>(value->size()), '\0');
    value->read_at(0, std::as_writable_bytes(std::span(text)));
    return text;
  });
}

std::optional<Json> read_json(const Store& store, const std::string& key) {
  const std::optional<std::string> text = read_text(store, key);
  if (!text) return std::nullopt;
  return with_context(key, [&] { return parse_object(*text); });
}

Node::Node(const Store& store, const std::string& key) {
  for (const std::string name : {"zarr.json", ".zarray", ".zgroup"}) {
    metadata_key = joined_key(key, name);
    std::optional<Json> found = read_json(store, metadata_key);
    if (!found) continue;
    json = std::move(*found);
    version = name == "zarr.json" ? 3 : 2;
    kind = (version == 3 ? member(json, "node_type") == "group" : name == ".zgroup") ? Kind::group
                                                                                     : Kind::array;
    attributes = version == 3 ? member(json, "attributes")
                              : read_json(store, joined_key(key, ".zattrs")).value_or(Json());
    return;
  }
}

std::vector<std::string> arrays_under(const Store& store, const std::string& key) {
  std::vector<std::string> keys;
  add_arrays(store, key, 0, keys);
  return keys;
}

std::unique_ptr<StoredArray> StoredArray::at(const StorePtr& store, const std::string& key) {
  const Node node(*store, key);
  return node.kind == Node::Kind::array ? std::make_unique<StoredArray>(store, key, node) : nullptr;
}

StoredArray::StoredArray(StorePtr store, std::string key, const Node& node)
    : store_(std::move(store)),
      key_(std::move(key)),
      metadata_key_(node.metadata_key),
      metadata_(std::make_shared<Metadata>(with_context(node.metadata_key, [&] {
        return node.version == 3 ? metadata_of_version_3(node.json)
                                 : metadata_of_version_2(node.json, node.attributes);
      }))) {}

ArrayInfo StoredArray::describe() const {
  const Metadata& own = *metadata_;
  ArrayInfo info = describe_array(own.type, own.shape, Order::c);
  info.name = path();
  info.chunks = own.chunks;
  info.filters = own.codec_names;
  info.dimensions = own.dimensions;
  info.attributes = own.attributes;
  if (!info.unreadable) info.unreadable = own.unreadable;
  return info;
}

SourcePtr StoredArray::source(std::int64_t cache_bytes, FieldPath fields) const {
  select_field(metadata_->type, fields);
  if (metadata_->unreadable) throw Error(*metadata_->unreadable);
  store_->watch(metadata_key_);
  store_->watch(key_);
  return array_source({store_, key_, metadata_key_, metadata_}, cache_bytes);
}

// As in xarray, a dimension's coordinates are the array of its name, if that lies along it.
std::vector<StoredVariable::Axis> StoredArray::axes() const {
  std::vector<Axis> all;
  if (metadata_->is_positional) return all;
  for (const std::string& name : metadata_->dimensions) {
    Axis& axis = all.emplace_back(Axis{name});
    if (name.empty() || name.find('/') != std::string::npos) continue;
    const auto place = nearest_above(group_of(path()), name,
                                     [this](const std::string& tried) { return file_has(tried); });
    std::unique_ptr<StoredArray> found = place ? at(store_, key_of(*place)) : nullptr;
    if (found && found->metadata().dimensions == std::vector{name} &&
        found->metadata().shape[0] == metadata_->shape[all.size() - 1])
      axis.coordinates = std::move(found);
  }
  return all;
}

StoredVariable::Values StoredArray::values() const {
  const Metadata& own = *metadata_;
  if (own.unreadable) return {};
  if (own.text != TextForm::none)
    return {.texts = read_texts({store_, key_, metadata_key_, metadata_}), .shape = own.shape};
  if (!own.type.number || is_complex(own.type.number->dtype)) return {};
  return {source(1 << 20)};
}

bool StoredArray::has_attribute(const std::string& name) const {
  return find_attribute(metadata_->attributes, name) != nullptr;
}

bool StoredArray::file_has(const std::string& path) const {
  return can_be_key(path) && Node(*store_, key_of(path)).kind != Node::Kind::absent;
}

StoredVariable::Ptr StoredArray::variable_at(const std::string& path) const {
  return can_be_key(path) ? at(store_, key_of(path)) : nullptr;
}

}  // namespace ndfn::io::zarr
