#include "io/zarr/metadata.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "io/zarr/codecs.hpp"
#include "io/zarr/format.hpp"
#include "io/zarr/types.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

Metadata with_geometry(int version, const Json& array, const Json& chunks, const Json& type) {
  if (member(array, "zarr_format") != version)
    throw Error(fmt::format("its zarr_format is not {}", version));
  Metadata metadata;
  metadata.version = version;
  metadata.shape = lengths_in(member(array, "shape"), "shape", 0);
  // zarr-python gives an empty axis chunks of no length.
  const bool is_empty = element_count(metadata.shape) == 0;
  metadata.chunks = lengths_in(chunks, "chunk shape", is_empty ? 0 : 1);
  for (std::int64_t& length : metadata.chunks) length = std::max<std::int64_t>(length, 1);
  if (metadata.chunks.size() != metadata.shape.size())
    throw Error("its chunks have another rank than it has");
  metadata.pipeline.axes = metadata.shape;
  std::iota(metadata.pipeline.axes.begin(), metadata.pipeline.axes.end(), 0);
  set_type(type, metadata);
  if (const auto& number = metadata.type.number)
    metadata.fill = fill_of(member(array, "fill_value"), number->dtype);
  return metadata;
}

char separator_in(const Json& value, char usual) {
  if (value.is_null()) return usual;
  if (value != "." && value != "/")
    throw Error("the separator of its chunks' keys is neither '.' nor '/'");
  return value == "." ? '.' : '/';
}

void set_attributes(const Json& attributes, const Json& names, Metadata& metadata) {
  metadata.attributes = attributes_in(attributes);
  std::erase_if(metadata.attributes,
                [](const Attribute& one) { return reserves_attribute(one.name); });
  if (!names.is_array() || names.size() != metadata.shape.size()) return;
  for (const Json& name : names)
    metadata.dimensions.push_back(name.is_string() ? name.get<std::string>() : "");
  // xarray keeps the attribute when the axes are given real names.
  metadata.is_positional = member(attributes, positional_attribute) == true &&
                           std::ranges::all_of(metadata.dimensions, [](const auto& name) {
                             return name.starts_with("dim_");
                           });
}

void set_fill_attribute(const Scalar& value, Metadata& metadata) {
  std::erase_if(metadata.attributes, [](const Attribute& one) { return one.name == "_FillValue"; });
  metadata.attributes.push_back({"_FillValue", {value}, true, metadata.type.number.value().dtype});
}

void limit_chunks(Metadata& metadata) {
  std::size_t size = std::max<std::size_t>(metadata.type.cell_size, 1);
  for (const ValueFilter& filter : metadata.pipeline.filters)
    size = std::max(size, filter.encoded.size());
  if (element_count(metadata.chunks) > largest_chunk_bytes / static_cast<std::int64_t>(size)) {
    metadata.unreadable =
        fmt::format("its chunks are over the limit of {} GiB", largest_chunk_bytes >> 30);
  }
}

void require_understood(const Json& array, Metadata& metadata) {
  constexpr std::array<std::string_view, 11> known{
      "zarr_format",         "node_type",  "shape",  "data_type",  "chunk_grid",
      "chunk_key_encoding",  "fill_value", "codecs", "attributes", "dimension_names",
      "storage_transformers"};
  for (const auto& item : array.items()) {
    const bool is_known = std::ranges::count(known, item.key()) > 0 &&
                          (item.key() != "storage_transformers" || item.value().empty());
    if (!is_known && member(item.value(), "must_understand") != false) {
      metadata.unreadable =
          fmt::format("it has the extension '{}', which ndfn does not read", item.key());
    }
  }
}

}  // namespace

// xarray takes the fill value for missing, but without its names a fill of 0 is only a default.
Metadata metadata_of_version_2(const Json& array, const Json& attributes) {
  Metadata metadata = with_geometry(2, array, member(array, "chunks"), member(array, "dtype"));
  metadata.keys = {false, separator_in(member(array, "dimension_separator"), '.')};
  const Json& order = member(array, "order");
  if (order != "C" && order != "F") throw Error("its order is neither C nor F");
  if (order == "F") metadata.pipeline.axes = metadata.pipeline.axes.reversed();
  const auto add = [&](const Json& codec) {
    const Json& id = member(codec, "id");
    if (!id.is_string()) throw Error("one of its codecs has no id");
    add_numcodec(id.get<std::string>(), codec, metadata);
  };
  for (const Json& filter : member(array, "filters")) add(filter);
  if (const Json& compressor = member(array, "compressor"); !compressor.is_null()) add(compressor);
  limit_chunks(metadata);

  const Json& names = member(attributes, dimensions_attribute);
  set_attributes(attributes, names, metadata);
  const std::optional<StoredNumber>& number = metadata.type.number;
  if (number && number->dtype != DType::boolean && names.is_array() &&
      !member(array, "fill_value").is_null())
    set_fill_attribute(scalar_of(metadata.fill, number->dtype), metadata);
  return metadata;
}

Metadata metadata_of_version_3(const Json& array) {
  const Json& grid = member(array, "chunk_grid");
  if (const Json& name = member(grid, "name"); name != "regular") {
    throw Error(fmt::format("it has the chunk grid {}, which ndfn does not read",
                            name.dump(-1, ' ', true)));
  }
  Metadata metadata = with_geometry(3, array, member(member(grid, "configuration"), "chunk_shape"),
                                    member(array, "data_type"));
  const Json& keys = member(array, "chunk_key_encoding");
  const Json& encoding = keys.is_object() ? member(keys, "name") : keys;
  if (encoding != "default" && encoding != "v2") {
    throw Error(fmt::format("it has the chunk key encoding {}, which ndfn does not read",
                            encoding.dump(-1, ' ', true)));
  }
  const bool is_default = encoding == "default";
  metadata.keys = {is_default, separator_in(member(member(keys, "configuration"), "separator"),
                                            is_default ? '/' : '.')};
  add_codecs_of_version_3(member(array, "codecs"), metadata);
  limit_chunks(metadata);
  require_understood(array, metadata);

  const Json& attributes = member(array, "attributes");
  set_attributes(attributes, member(array, "dimension_names"), metadata);
  const Json& missing = member(attributes, "_FillValue");
  if (!metadata.type.number) return metadata;
  if (const auto real = number_in_base64(missing)) set_fill_attribute(*real, metadata);
  if (missing.is_array() && missing.size() == 2) {
    const auto real = number_in_base64(missing[0]);
    const auto imaginary = number_in_base64(missing[1]);
    if (real && imaginary) set_fill_attribute(std::complex(*real, *imaginary), metadata);
  }
  return metadata;
}

bool reserves_attribute(std::string_view name) {
  return name == dimensions_attribute || name == positional_attribute || name == copy_attribute ||
         lower_case(std::string(name)).starts_with("_nczarr");
}

}  // namespace ndfn::io::zarr
