#include "io/cf/write_grid.hpp"

#include <algorithm>

#include "io/cf/disagreement.hpp"
#include "io/chunks/shape.hpp"
#include "io/records/boxes.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {

// The parts that both have count too, since equal model levels over another surface pressure are
// other heights.
bool holds_the_same(const Variable& stored, const Variable& wanted) {
  if (!stored.values || disagreement(stored, wanted)) return false;
  const auto text = [](const Variable& variable, std::string_view name) {
    return lower_case(text_attribute(variable.attributes, name).value_or(""));
  };
  const std::string meaning = text(wanted, "standard_name");
  if ((text(stored, "units").empty() && !text(wanted, "units").empty()) ||
      (!meaning.empty() && !text(stored, "standard_name").empty() &&
       text(stored, "standard_name") != meaning))
    return false;
  for (const Variable& part : wanted.parts) {
    for (const Variable& own : stored.parts) {
      if (own.link == part.link && own.key == part.key && !holds_the_same(own, part)) return false;
    }
  }
  return true;
}

// A grid mapping says all that it has to say in its attributes.
bool has_the_same_attributes(const Variable& stored, const Variable& wanted, Model model) {
  const auto is_stored = [&](const Attribute& attribute) {
    const Attribute* found = find_attribute(stored.attributes, attribute.name);
    return attribute.name == "_FillValue" ||
           (found != nullptr && (found->values == attribute.values ||
                                 found->values == attribute_in(model, attribute).values));
  };
  return stored.values && stored.attributes.size() <= wanted.attributes.size() &&
         std::all_of(wanted.attributes.begin(), wanted.attributes.end(), is_stored);
}

// A grid mapping's long form names coordinates too.
std::vector<Attribute> link_attributes(std::span<const Variable> variables,
                                       std::span<const std::string> names,
                                       const std::map<std::string, std::string>& renamed) {
  std::map<std::string_view, std::string> texts;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Variable& variable = variables[i];
    std::string entry = names[i];
    if (variable.link == cf::grid_mapping && !variable.key.empty()) {
      entry += ':';
      for (const std::string& name : words_of(variable.key)) {
        if (renamed.contains(name)) entry.append(" ").append(renamed.at(name));
      }
      if (entry.ends_with(':')) continue;
    } else if (!variable.key.empty()) {
      entry.insert(0, variable.key + ": ");
    }
    std::string& text = texts[variable.link];
    text.append(text.empty() ? "" : " ").append(entry);
  }
  std::vector<Attribute> links;
  links.reserve(texts.size());
  for (const auto& [name, text] : texts)
    links.push_back({std::string(name), {text}, true, {}, true});
  return links;
}

void copy_numbers(const Source& from, Sink& to) {
  const Storage& storage = to.storage();
  Buffer read;
  Buffer lined_up;
  Buffer converted;
  std::vector<double> doubles;
  const auto copy_part = [&](const Box& box, const Dims& /*at*/) {
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* data = lined_up.reserve(count * size_of(from.dtype()));
    pack_elements(from.read(box, read), box.count, size_of(from.dtype()), Order::c, data);
    if (storage.dtype != from.dtype()) {
      doubles.resize(count);
      to_double(from.dtype(), data, count, doubles.data());
      data = converted.reserve(count * size_of(storage.dtype));
      store_as(doubles.data(), count, storage.dtype, data);
    }
    to.write(box, data);
  };
  const Dims& shape = from.shape();
  if (shape.empty()) return copy_part(Box::whole(shape), {});
  if (element_count(shape) == 0) return;
  for_parts(Box::whole(shape),
            storage.chunks.empty() ? default_chunks(shape, from.storage().chunks) : storage.chunks,
            1, copy_part);
}

}  // namespace ndfn::io
