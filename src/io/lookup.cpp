#include "io/lookup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/cf/links.hpp"
#include "io/listing.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io {
namespace {

std::vector<std::string> describers_of(const StoredVariable& variable) {
  std::vector<std::string> paths;
  for (const StoredVariable::Axis& axis : variable.axes()) {
    if (axis.coordinates) paths.push_back(axis.coordinates->path());
  }
  for (const auto& links : {array_links, part_links}) {
    for (const std::string_view link : links) {
      for (const Linked& linked : linked_by(variable, link)) paths.push_back(linked.path);
    }
  }
  std::erase(paths, variable.path());
  return paths;
}

template <class T>
SourcePtr source_of_values(const Attribute& attribute) {
  using Stored = std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>;
  const auto values = std::make_shared<std::vector<Stored>>();
  for (const Scalar& value : attribute.values) values->push_back(std::get<T>(value));
  const Dims shape = attribute.is_scalar ? Dims{} : Dims{std::ssize(*values)};
  return memory_source(dtype_of<T>, reinterpret_cast<const std::byte*>(values->data()),
                       Layout::contiguous(shape), values);
}

}  // namespace

void throw_no_such(std::string_view kind, const std::string& name,
                   const std::vector<ArrayInfo>& arrays) {
  throw Error(fmt::format("there is no such {}; the file holds {}{}", kind, holdings(arrays),
                          nearest_array(name, arrays)));
}

std::string only_variable(const std::vector<ArrayInfo>& arrays,
                          const std::function<StoredVariable::Ptr(const std::string& path)>& at,
                          FieldPath fields) {
  std::set<std::string> describers;
  for (const ArrayInfo& array : arrays) {
    if (!array.opened) continue;
    for (std::string& path : describers_of(*at(array.name.value())))
      describers.insert(std::move(path));
  }
  std::vector<ArrayInfo> data = arrays;
  std::erase_if(data,
                [&](const ArrayInfo& array) { return describers.contains(array.name.value()); });
  const auto is_numeric = [](const ArrayInfo& array) { return !array.unreadable; };
  return only_array(std::ranges::any_of(data, is_numeric) ? data : arrays, fields);
}

SourcePtr attribute_operand(std::span<const Attribute> attributes, const std::string& object,
                            const std::string& name) {
  const Attribute* found = find_attribute(attributes, name);
  if (found == nullptr) {
    std::vector<std::string> names;
    for (const Attribute& attribute : attributes) names.push_back(attribute.name);
    throw Error("there is no such attribute; " + object + " has " +
                (names.empty() ? "none" : listing(names)) + nearest_name(name, names));
  }
  if (found->values.empty()) throw Error("the attribute has no value");
  const auto of_kind = [&]<class T>(const T& /*first*/) -> SourcePtr {
    if constexpr (Element<T>) {
      return source_of_values<T>(*found);
    } else {
      throw Error("it holds text, not numbers");
    }
  };
  return std::visit(of_kind, found->values[0]);
}

}  // namespace ndfn::io
