// Finding and opening the datasets of an HDF5 file.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/cf/conventions.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/checks/global_heap.hpp"
#include "io/hdf5/element_types.hpp"
#include "io/hdf5/format.hpp"
#include "io/hdf5/links.hpp"
#include "io/hdf5/open_file.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/read/linked_storage.hpp"
#include "io/hdf5/read/matlab.hpp"
#include "io/hdf5/read/model.hpp"
#include "io/hdf5/read/variable.hpp"
#include "io/listing.hpp"
#include "ndfn/error.hpp"
#include "tensor/part_source.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Straight after an object has failed to open.
std::string why_unopened() {
  std::string cause = "cannot open it: " + last_cause();
  if (cause.ends_with("bad version number for datatype message")) {
    cause +=
        "; its type is newer than this HDF5 library, as HDF5 2's complex numbers are, and needs an "
        "ndfn that is built with HDF5 2";
  }
  return cause;
}

// A soft or external link may lead nowhere, but a hard link that does is listed with the cause.
template <class Describe>
std::vector<ArrayInfo> describe_links(hid_t file, const std::vector<Link>& links,
                                      Describe describe_dataset) {
  std::vector<ArrayInfo> arrays;
  for (const Link& link : links) {
    try {
      require_sound_mappings(file, link.name);
      const Handle object(H5Oopen(file, link.name.c_str(), H5P_DEFAULT));
      if (object < 0 && link.hard) throw Error(why_unopened());
      if (object < 0 || H5Iget_type(object) != H5I_DATASET) continue;
      arrays.push_back(describe_dataset(object));
    } catch (const Error& error) {
      arrays.push_back(ArrayInfo::unopened(error.what()));
    }
    arrays.back().name = link.name;
  }
  return arrays;
}

// Soft and external links count only if the file has no numbers of its own.
std::vector<ArrayInfo> own_datasets(hid_t file) {
  const std::vector<Link> links = links_of(file);
  std::vector<Link> hard = links;
  std::erase_if(hard, [](const Link& link) { return !link.hard; });
  std::vector<ArrayInfo> arrays = describe_links(file, hard, describe);
  const bool has_numbers = std::any_of(arrays.begin(), arrays.end(), [](const ArrayInfo& array) {
    return !array.unreadable || !array.fields.empty();
  });
  if (has_numbers) return arrays;
  return describe_links(file, links, describe);
}

// Coordinates count only if the file has nothing else.
std::string only_dataset(hid_t file, FieldPath fields) {
  const std::vector<ArrayInfo> arrays = own_datasets(file);
  constexpr std::size_t most_searched = 256;  // HDF5 looks through the file to name each scale.
  std::set<std::string> describers;
  for (const ArrayInfo& array : arrays) {
    if (!array.opened || arrays.size() == 1 || arrays.size() > most_searched) continue;
    const Handle dataset = own(H5Oopen(file, array.name.value().c_str(), H5P_DEFAULT));
    for (const Handle& describer : describers_of(dataset)) {
      if (path_name(describer) != array.name) describers.insert(path_name(describer));
    }
  }
  std::vector<ArrayInfo> data = arrays;
  std::erase_if(data,
                [&](const ArrayInfo& array) { return describers.contains(array.name.value()); });
  const auto is_numeric = [](const ArrayInfo& array) { return !array.unreadable; };
  return only_array(std::any_of(data.begin(), data.end(), is_numeric) ? data : arrays, fields);
}

ArrayInfo describe_fully(hid_t dataset) {
  ArrayInfo info = describe(dataset);
  info.dimensions = dimension_names(dataset);
  info.attributes = read_attributes(dataset);
  try {
    open_linked_storage(dataset);
  } catch (const Error& error) {
    info.unreadable = error.what();
  }
  return info;
}

std::optional<std::string> broken_link(hid_t file, const std::string& name) {
  H5L_info_t link{};
  check(H5Lget_info(file, name.c_str(), &link, H5P_DEFAULT));
  if (link.type != H5L_TYPE_SOFT && link.type != H5L_TYPE_EXTERNAL) return std::nullopt;
  std::string target(link.u.val_size, '\0');
  check(H5Lget_val(file, name.c_str(), target.data(), target.size(), H5P_DEFAULT));
  // An external link is a byte of flags, then a file and a path, each ended by a NUL.
  if (link.type == H5L_TYPE_EXTERNAL) target.erase(0, 1);
  if (target.ends_with('\0')) target.pop_back();
  std::replace(target.begin(), target.end(), '\0', ':');
  return "it is a link to " + target + ", which cannot be opened";
}

Handle open_named(hid_t file, const std::string& name) {
  if (H5Lexists(file, name.c_str(), H5P_DEFAULT) <= 0 && name != "/") {
    const std::vector<ArrayInfo> arrays = own_datasets(file);
    throw Error("there is no such dataset; the file holds " + holdings(arrays) +
                nearest_array(name, arrays));
  }
  require_sound_mappings(file, name);
  // netCDF renames a variable that has a dimension's name without being its coordinates.
  const std::string renamed = std::string(name).insert(name.rfind('/') + 1, "_nc4_non_coord_");
  const bool is_renamed = H5Lexists(file, renamed.c_str(), H5P_DEFAULT) > 0;
  Handle object(H5Oopen(file, (is_renamed ? renamed : name).c_str(), H5P_DEFAULT));
  if (object < 0) {
    const std::string cause = why_unopened();
    const auto link = broken_link(file, name);
    throw Error(link ? *link + ": " + cause : cause);
  }
  if (H5Iget_type(object) != H5I_DATASET) {
    if (const auto cause = matlab_refusal(object)) throw Error(*cause);
    throw Error("it is not a dataset; the file holds " + holdings(own_datasets(file)));
  }
  return object;
}

}  // namespace

// The signature is at the start, or after a user block of 512, 1024, 2048, ... bytes.
bool recognises(const InputFile& input) {
  constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";
  const std::int64_t size = input.file ? input.file->size() : 0;
  for (std::int64_t offset = 0; offset < size; offset = offset == 0 ? 512 : 2 * offset) {
    if (input.file->read_text_at(offset, signature.size()) == signature) return true;
  }
  return false;
}

// A part of a complex number is a field, but the conventions apply to the whole number.
std::optional<ComplexPart> decoded_part(hid_t dataset, FieldPath fields) {
  const ElementType type = element_type(own(H5Dget_type(dataset)));
  const auto has = [&](const char* name) { return H5Aexists(dataset, name) > 0; };
  if (fields.size() != 1 || !type.number || !is_complex(type.number->dtype) ||
      !type.shape.empty() ||
      !std::ranges::any_of(std::array{"_FillValue", "missing_value", "scale_factor", "add_offset"},
                           has))
    return std::nullopt;
  return type.field(fields[0]).offset == 0 ? ComplexPart::real : ComplexPart::imag;
}

OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields) {
  const Lock lock(input.path.c_str());
  const Handle file = open_file(input.path);
  const Handle dataset = open_named(file, name ? *name : only_dataset(file, fields));
  guard_linked_file(dataset, file);
  OpenArray array = dataset_array(reopened(dataset), options, fields);
  const std::optional<ComplexPart> part =
      options.raw ? std::nullopt : decoded_part(dataset, fields);
  if (part) array.source = dataset_array(reopened(dataset), options, {}).source;
  const DatasetVariable variable(dataset);
  Model model = model_of(dataset, variable.scales());
  // In an old netCDF file, a scalar or a coordinate variable may have no mark of its own.
  if (model == Model::plain && (array.source->shape().empty() || !variable.scales().empty()))
    model = model_of_file(own(H5Gopen2(dataset, "/", H5P_DEFAULT)));
  const bool raw = options.raw || (!fields.empty() && !part);
  Dims shape = array.source->shape();
  if (model != Model::plain && !raw) shape = shape_in_netcdf(variable.scales(), shape);
  apply_conventions(variable, model, shape, raw, array);
  if (part) array.source = part_source(array.source, *part);
  return array;
}

std::optional<std::vector<Attribute>> global_attributes(const InputFile& input) {
  const Lock lock(input.path.c_str());
  const Handle root = own(H5Gopen2(open_file(input.path), "/", H5P_DEFAULT));
  const Extension* extension = find_format("HDF5")->extension_of(input.path);
  const bool is_named_as_netcdf = extension != nullptr && extension->model != Model::plain;
  if (!is_named_as_netcdf && model_of_file(root) == Model::plain) return std::nullopt;
  std::vector<Attribute> attributes = read_attributes(root);
  std::erase_if(attributes, [](const Attribute& one) {
    return reserves_attribute(one.name) || one.name == "_nc3_strict";
  });
  return attributes;
}

SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name) {
  const Lock lock(input.path.c_str());
  const Handle file = open_file(input.path);
  const Handle owner(H5Oopen(file, object.c_str(), H5P_DEFAULT));
  if (owner < 0)
    throw Error("there is no group or dataset " + object + "; write \\@ for an @ in a name");
  guard_linked_file(owner, file);
  if (check(H5Aexists(owner, name.c_str())) > 0) return attribute_source(owner, name);
  const std::vector<std::string> names = attribute_names(owner);
  throw Error("there is no such attribute; " + object + " has " +
              (names.empty() ? "none" : listing(names)) + nearest_name(name, names));
}

std::vector<ArrayInfo> list(const InputFile& input) {
  const Lock lock(input.path.c_str());
  const Handle file = open_file(input.path);
  return describe_links(file, links_of(file), describe_fully);
}

}  // namespace ndfn::io::hdf5
