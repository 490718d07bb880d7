// Opening the arrays and attributes of a Zarr store.
#include <filesystem>

#include "io/cf/conventions.hpp"
#include "io/listing.hpp"
#include "io/lookup.hpp"
#include "io/zarr/format.hpp"
#include "io/zarr/node.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

StorePtr opened_store(const InputFile& input) {
  StorePtr store = store_at(input);
  if (!store) throw Error("it changed while it was being read");
  return store;
}

std::vector<ArrayInfo> arrays_of(const StorePtr& store) {
  std::vector<ArrayInfo> arrays;
  for (const std::string& key : arrays_under(*store, "")) {
    try {
      arrays.push_back(StoredArray(store, key, Node(*store, key)).describe());
    } catch (const Error& error) {
      arrays.push_back(ArrayInfo::unopened(error.what()));
      arrays.back().name = "/" + key;
    }
  }
  return arrays;
}

// An array that is named as a folder, as in store.zarr/t, has its coordinates beside it.
std::unique_ptr<StoredArray> within_its_group(const InputFile& input) {
  std::error_code absent;
  const std::filesystem::path folder = std::filesystem::canonical(input.path, absent);
  if (input.file || absent || !folder.has_filename()) return nullptr;
  const StorePtr group = store_at({folder.parent_path()});
  return group ? StoredArray::at(group, folder.filename()) : nullptr;
}

std::unique_ptr<StoredArray> array_named(const InputFile& input,
                                         const std::optional<std::string>& name, FieldPath fields) {
  const StorePtr store = opened_store(input);
  const auto at = [&](const std::string& path) -> StoredVariable::Ptr {
    return StoredArray::at(store, key_of(path));
  };
  const std::string key = key_of(name ? *name : only_variable(arrays_of(store), at, fields));
  std::unique_ptr<StoredArray> array = key.empty() ? within_its_group(input) : nullptr;
  if (!array) array = StoredArray::at(store, key);
  if (!array) throw_no_such("array", name.value_or(""), arrays_of(store));
  return array;
}

}  // namespace

bool recognises(const InputFile& input) {
  return store_at(input) != nullptr;
}

std::vector<ArrayInfo> list(const InputFile& input) {
  return arrays_of(opened_store(input));
}

std::optional<std::vector<Attribute>> global_attributes(const InputFile& input) {
  const Node root(*opened_store(input), "");
  return root.kind == Node::Kind::group ? attributes_in(root.attributes) : std::vector<Attribute>{};
}

OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields) {
  const std::unique_ptr<StoredArray> stored = array_named(input, name, fields);
  OpenArray array{stored->source(options.cache_bytes, fields)};
  apply_conventions(*stored, Model::plain, array.source->shape(), options.raw, array);
  return array;
}

SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name) {
  const StorePtr store = opened_store(input);
  const Node node(*store, key_of(object));
  if (node.kind == Node::Kind::absent)
    throw Error("there is no group or array " + object + "; write \\@ for an @ in a name");
  return attribute_operand(node.kind == Node::Kind::group
                               ? attributes_in(node.attributes)
                               : StoredArray(store, key_of(object), node).attributes(),
                           object, name);
}

}  // namespace ndfn::io::zarr
