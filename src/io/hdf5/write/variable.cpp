#include "io/hdf5/write/variable.hpp"

#include <algorithm>

#include "io/cf/write_grid.hpp"
#include "io/chunks/shape.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/write/new_array.hpp"
#include "io/hdf5/write/spent.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io::hdf5 {
namespace {

Handle write_text(const OverlaidFile& file, const Variable& variable, std::vector<bool> grows) {
  const Labels& form = *variable.labels;
  Dims shape = variable.values->shape();
  if (!form.dimension.empty()) shape.push_back(form.width);
  grows.resize(shape.size());
  const Handle properties = dataset_properties();
  if (std::count(grows.begin(), grows.end(), true) > 0) {
    check(H5Pset_chunk(properties, static_cast<int>(shape.size()),
                       sizes_of(default_chunks(shape, {})).data()));
  }
  const Handle type = form.width > 0 ? own(H5Tcopy(H5T_C_S1)) : variable_string_type(H5T_CSET_UTF8);
  Handle dataset =
      own(H5Dcreate_anon(file.id(), type, growing_space(shape, grows), properties, H5P_DEFAULT),
          writing);
  const std::vector<std::string> labels = labels_of(variable);
  std::vector<const char*> strings;
  std::string characters;
  for (const std::string& label : labels) {
    strings.push_back(label.c_str());
    if (form.width > 0) characters.append(label).append(form.width - label.size(), '\0');
  }
  const void* data = form.width > 0 ? characters.data() : static_cast<const void*>(strings.data());
  if (!labels.empty()) check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data), writing);
  return dataset;
}

// gzip, whatever the result's codec, so that every reader can find where the result lies.
Handle write_numbers(const OverlaidFile& file, const Variable& variable, std::vector<bool> grows,
                     const Result& result) {
  constexpr std::int64_t least_compressed_bytes = 16 << 10;
  const Source& values = *variable.values;
  Result copy{result.destination,
              {type_in(result.destination.model, values.dtype()), values.shape()}};
  copy.attributes = variable.attributes;
  // Those of the variable's own type, such as its _FillValue, follow it into another.
  for (Attribute& attribute : copy.attributes) {
    if (attribute.dtype == values.dtype()) attribute.dtype = copy.array.dtype;
  }
  if (result.compression && copy.array.bytes() >= least_compressed_bytes)
    copy.compression = {Codec::gzip, 1};
  grows.resize(values.shape().size());
  if (copy.compression || std::count(grows.begin(), grows.end(), true) > 0)
    copy.chunks = default_chunks(values.shape(), values.storage().chunks);
  Handle dataset = create_array(file, copy, grows);
  copy_numbers(values, *array_sink(file, dataset, copy));
  return dataset;
}

}  // namespace

Variable as_stored_text(Variable variable, Model model, bool as_characters) {
  Labels form = *variable.labels;
  if (!as_characters && model != Model::classic) {
    form = {std::move(form.texts)};
  } else if (form.width == 0 || (form.dimension.empty() && !variable.axes.empty())) {
    form.width = 1;
    for (const std::string& text : form.texts) form.width = std::max(form.width, std::ssize(text));
    form.dimension = "string" + std::to_string(form.width);
    if (find_attribute(variable.attributes, "_Encoding") == nullptr)
      variable.attributes.push_back({"_Encoding", {"utf-8"}, true, {}, true});
  }
  // xarray would apply an encoding to strings that are decoded already.
  std::erase_if(variable.attributes, [&](const Attribute& attribute) {
    return attribute.name == "_FillValue" || (attribute.name == "_Encoding" && form.width == 0);
  });
  variable.labels = std::make_shared<const Labels>(std::move(form));
  return variable;
}

void write_variable(const OverlaidFile& file, const std::string& path, const Variable& variable,
                    std::vector<bool> grows, const Result& result) {
  with_context("its coordinates '" + variable.name + "'", [&] {
    const Handle dataset = variable.labels
                               ? write_text(file, variable, std::move(grows))
                               : write_numbers(file, variable, std::move(grows), result);
    if (variable.labels)
      write_attributes_in(result.destination.model, dataset, variable.attributes);
    mark_as_copy(dataset);
    check(H5Olink(dataset, file.id(), path.c_str(), link_properties(), H5P_DEFAULT), writing);
  });
  file.require_written();
}

}  // namespace ndfn::io::hdf5
