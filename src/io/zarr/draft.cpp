#include "io/zarr/draft.hpp"

#include <algorithm>

#include "io/chunks/shape.hpp"
#include "io/os/folder.hpp"
#include "io/zarr/format.hpp"
#include "io/zarr/store.hpp"
#include "io/zarr/texts.hpp"
#include "io/zarr/types.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

ChunkKeys usual_keys(int version) {
  return version == 3 ? ChunkKeys{true, '/'} : ChunkKeys{false, '.'};
}

Json list_of(const Dims& dims) {
  return std::vector<std::int64_t>(dims.begin(), dims.end());
}

Json named(std::string_view name, const Json& configuration) {
  return {{"name", name}, {"configuration", configuration}};
}

// One that the type cannot hold matches no element, and so is left out.
std::optional<ElementBytes> take_fill(std::vector<Attribute>& attributes, DType dtype) {
  const auto found = std::ranges::find(attributes, "_FillValue", &Attribute::name);
  if (found == attributes.end()) return std::nullopt;
  const std::vector<Scalar> values = std::move(found->values);
  attributes.erase(found);
  try {
    return values.size() == 1 ? std::optional(element_of(values[0], dtype)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Attribute fill_as_in_xarray(const ElementBytes& fill, DType dtype) {
  const Scalar value = scalar_of(fill, dtype);
  if (const auto* z = std::get_if<std::complex<double>>(&value))
    return {"_FillValue", {base64_of(z->real()), base64_of(z->imag())}};
  return {"_FillValue", {is_floating(dtype) ? base64_of(std::get<double>(value)) : value}, true};
}

// A checksum of version 2 is a filter, and so comes before the compressor.
ChunkEncoder encoder_for(const Result& form, int version) {
  const Dims& shape = form.array.shape;
  ChunkEncoder encoder{form.array.dtype, form.chunks.size() == shape.size()
                                             ? form.chunks
                                             : default_chunks(shape, {})};
  const auto add = [&](const Stage& stage) { encoder.stages.at(encoder.stage_count++) = stage; };
  if (form.checksum && version == 2) add({Codec::fletcher32});
  if (const auto& stage = form.compression)
    add({stage->codec == Codec::gzip ? Codec::gzip_file : stage->codec, stage->parameter});
  if (form.checksum && version == 3) add({Codec::crc32c});
  return encoder;
}

Json codecs_of_version_3(const Result& form) {
  Json codecs = Json::array({named("bytes", {{"endian", "little"}})});
  if (const auto& stage = form.compression) {
    Json configuration = {{"level", stage->parameter}};
    if (stage->codec == Codec::zstd) configuration["checksum"] = false;
    codecs.push_back(named(codec_name(stage->codec), configuration));
  }
  if (form.checksum) codecs.push_back({{"name", "crc32c"}});
  return codecs;
}

}  // namespace

void Draft::write(const std::string& key, std::string_view content) const {
  write_file_in(folder_, key, bytes_of(content), must_sync_);
}

void Draft::add_group(const std::string& key) {
  Json json = {{"zarr_format", version_}};
  if (version_ == 3) json.update({{"node_type", "group"}, {"attributes", Json::object()}});
  write(joined_key(key, version_ == 3 ? "zarr.json" : ".zgroup"), text_of(json));
  entries_.push_back({key, json, Json(), true});
}

// `own` has the members that depend on the type.
void Draft::add_array(const Array& array, const Dims& chunks, const Json& own) {
  Json attributes = Json::object();
  for (const Attribute& attribute : array.attributes) {
    if (attribute.name != dimensions_attribute) attributes[attribute.name] = json_of(attribute);
  }
  Json json = {{"zarr_format", version_}, {"shape", list_of(array.shape)}};
  json.update(own);
  if (version_ == 3) {
    json.update({{"node_type", "array"},
                 {"chunk_grid", named("regular", {{"chunk_shape", list_of(chunks)}})},
                 {"chunk_key_encoding", named("default", {{"separator", "/"}})},
                 {"dimension_names", array.dimensions},
                 {"attributes", attributes}});
  } else {
    json.update({{"chunks", list_of(chunks)}, {"order", "C"}, {"dimension_separator", "."}});
    attributes[dimensions_attribute] = array.dimensions;
    write(joined_key(array.key, ".zattrs"), text_of(attributes));
  }
  write(joined_key(array.key, version_ == 3 ? "zarr.json" : ".zarray"), text_of(json));
  entries_.push_back({array.key, json, attributes});
}

std::unique_ptr<Sink> Draft::add_numbers(Array array, const Result& form) {
  const DType dtype = form.array.dtype;
  const std::optional<ElementBytes> fill = take_fill(array.attributes, dtype);
  ChunkEncoder encoder = encoder_for(form, version_);
  encoder.fill = fill.value_or(ElementBytes{});
  const Json fill_value = json_of_fill(encoder.fill, dtype);
  if (version_ == 3) {
    if (fill) array.attributes.push_back(fill_as_in_xarray(*fill, dtype));
    add_array(array, encoder.chunks,
              {{"data_type", name_of(dtype)},
               {"fill_value", fill_value},
               {"codecs", codecs_of_version_3(form)}});
  } else {
    const auto& stage = form.compression;
    add_array(
        array, encoder.chunks,
        {{"dtype", type_code(dtype)},
         {"fill_value", fill ? fill_value : Json()},
         {"filters", form.checksum ? Json::array({Json{{"id", "fletcher32"}}}) : Json()},
         {"compressor",
          stage ? Json{{"id", codec_name(stage->codec)}, {"level", stage->parameter}} : Json()}});
  }
  return std::make_unique<ChunkFileSink>(folder_ + "/" + array.key, array.shape, encoder,
                                         ChunkFileOptions{usual_keys(version_), must_sync_});
}

void Draft::add_texts(Array array, std::span<const std::string> texts) {
  std::erase_if(array.attributes, [](const Attribute& one) {
    return one.name == "_FillValue" || one.name == "_Encoding";
  });
  Dims chunks = array.shape;
  for (std::int64_t& length : chunks) length = std::max<std::int64_t>(length, 1);
  add_array(array, chunks,
            version_ == 3 ? Json{{"data_type", "string"},
                                 {"fill_value", ""},
                                 {"codecs", Json::array({named("vlen-utf8", Json::object())})}}
                          : Json{{"dtype", "|O"},
                                 {"fill_value", nullptr},
                                 {"filters", Json::array({Json{{"id", "vlen-utf8"}}})},
                                 {"compressor", nullptr}});
  if (!texts.empty()) {
    write(joined_key(array.key, usual_keys(version_).of(Dims::filled(chunks.size(), 0))),
          counted_utf8(texts));
  }
}

}  // namespace ndfn::io::zarr
