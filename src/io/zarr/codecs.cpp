#include "io/zarr/codecs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/zarr/types.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::size_t most_codecs = 16;

void refuse_codec(std::string_view name, Metadata& metadata, std::string_view where = "") {
  if (!metadata.unreadable) {
    metadata.unreadable =
        fmt::format("it has the codec '{}'{}, which ndfn does not read", name, where);
  }
}

void note_codec(const std::string& name, Metadata& metadata) {
  if (metadata.codec_names.size() == most_codecs)
    throw Error(fmt::format("it is over the limit of {} codecs", most_codecs));
  metadata.codec_names.push_back(name);
}

std::optional<Codec> codec_of_bytes(std::string_view id, const Json& configuration) {
  constexpr std::array<std::pair<std::string_view, Codec>, 10> codecs{
      {{"shuffle", Codec::shuffle},
       {"zlib", Codec::gzip},
       {"gzip", Codec::gzip_file},
       {"zstd", Codec::zstd},
       {"blosc", Codec::blosc},
       {"lz4", Codec::lz4},
       {"fletcher32", Codec::fletcher32},
       {"crc32c", Codec::crc32c},
       {"crc32", Codec::crc32},
       {"adler32", Codec::adler32}}};
  const Json& location = member(configuration, "location");
  if (!location.is_null() && location != (id == "crc32c" ? "end" : "start")) return std::nullopt;
  for (const auto& [name, codec] : codecs) {
    if (name == id) return codec;
  }
  return std::nullopt;
}

// Nothing unless it is a filter of real numbers that follows on from the last.
std::optional<ValueFilter> value_filter(std::string_view id, const Json& configuration,
                                        const Metadata& metadata) {
  using enum ValueFilter::Kind;
  const Pipeline& pipeline = metadata.pipeline;
  if (!metadata.type.number || !pipeline.stages.empty()) return std::nullopt;
  const StoredNumber given =
      pipeline.filters.empty() ? *metadata.type.number : pipeline.filters.back().encoded;
  const auto type_at = [&](const char* key, const std::optional<StoredNumber>& absent) {
    const Json& name = member(configuration, key);
    return name.is_null() ? absent : number_type(name);
  };
  const auto decoded = type_at(id == "astype" ? "decode_dtype" : "dtype", given);
  const auto encoded = type_at(id == "astype" ? "encode_dtype" : "astype", decoded);
  if (!decoded || !encoded || decoded->dtype != given.dtype || decoded->swapped != given.swapped ||
      is_complex(given.dtype) || is_complex(encoded->dtype))
    return std::nullopt;
  if (id == "delta") return ValueFilter{delta, *decoded, *encoded};
  if (id == "astype" || id == "quantize") return ValueFilter{conversion, *decoded, *encoded};
  const auto scale = number_of(member(configuration, "scale"));
  const auto offset = number_of(member(configuration, "offset"));
  if (id != "fixedscaleoffset" || !scale || !offset) return std::nullopt;
  return ValueFilter{scale_offset, *decoded, *encoded, *scale, *offset};
}

std::string name_of_codec(const Json& codec) {
  const Json& name = codec.is_object() ? member(codec, "name") : codec;
  if (!name.is_string()) throw Error("one of its codecs has no name");
  return name.get<std::string>();
}

void transpose(const Json& order, Dims& axes) {
  const Dims from = axes;
  if (order == "F") axes = from.reversed();
  if (order == "C" || order == "F") return;
  const Dims positions = lengths_in(order, "transpose order", 0);
  if (positions.size() != from.size()) throw Error("its transpose order is no order of its axes");
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (std::ranges::count(positions, static_cast<std::int64_t>(i)) != 1)
      throw Error("its transpose order is no order of its axes");
  }
  for (std::size_t i = 0; i < from.size(); ++i) axes[i] = from[positions[i]];
}

void set_byte_order(const Json& configuration, Metadata& metadata) {
  const bool is_big = member(configuration, "endian") == "big";
  std::vector<ValueFilter>& filters = metadata.pipeline.filters;
  if (is_big && metadata.text == TextForm::utf32) metadata.text = TextForm::utf32_swapped;
  if (!metadata.type.number) return;
  StoredNumber& last = filters.empty() ? *metadata.type.number : filters.back().encoded;
  last.swapped = is_big && last.size() > 1;
}

void add_sharding(const Json& configuration, Metadata& metadata) {
  const Pipeline& pipeline = metadata.pipeline;
  if (metadata.sharding || !pipeline.filters.empty())
    return refuse_codec("sharding_indexed", metadata, " within another or after a filter");
  Sharding sharding{metadata.chunks, pipeline.axes,
                    member(configuration, "index_location") == "start"};
  const Dims inner = lengths_in(member(configuration, "chunk_shape"), "inner chunk_shape", 1);
  if (inner.size() != sharding.shape.size())
    throw Error("its inner chunks have another rank than it has");
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const auto axis = static_cast<std::size_t>(pipeline.axes[i]);
    if (sharding.shape[axis] % inner[i] != 0)
      throw Error("its inner chunks do not divide its shards");
    metadata.chunks[axis] = inner[i];
  }
  for (const Json& codec : member(configuration, "index_codecs")) {
    const std::string name = name_of_codec(codec);
    if (name == "bytes") {
      sharding.is_index_swapped = member(member(codec, "configuration"), "endian") == "big";
    } else if (name != "crc32c" || std::exchange(sharding.has_checksum, true)) {
      refuse_codec(name, metadata, " for the index of a shard");
    }
  }
  metadata.sharding = sharding;
  add_codecs_of_version_3(member(configuration, "codecs"), metadata);
}

}  // namespace

Dims lengths_in(const Json& list, std::string_view what, std::int64_t least) {
  const auto is_length = [least](const Json& item) {
    return item.is_number_integer() && item.get<std::int64_t>() >= least;
  };
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), is_length))
    throw Error(fmt::format("its {} is no list of whole numbers from {} up", what, least));
  Dims lengths;
  for (const Json& item : list) lengths.push_back(item.get<std::int64_t>());
  return lengths;
}

void add_numcodec(const std::string& id, const Json& configuration, Metadata& metadata) {
  note_codec(id, metadata);
  if (id == "bitround") return;  // which only drops bits in writing
  if (id == "vlen-utf8" && !metadata.type.number) {
    metadata.text = TextForm::counted_utf8;
    metadata.type = ElementType::other("string", 0, "it holds text, not numbers");
  } else if (const auto codec = codec_of_bytes(id, configuration)) {
    const double size = number_of(member(configuration, "elementsize")).value_or(4);
    if (*codec != Codec::shuffle) {
      metadata.pipeline.stages.push_back({*codec});
    } else if (size > 1) {
      metadata.pipeline.stages.push_back({*codec, static_cast<int>(std::min(size, 1e9))});
    }
  } else if (const auto filter = value_filter(id, configuration, metadata)) {
    metadata.pipeline.filters.push_back(*filter);
  } else {
    refuse_codec(id, metadata);
  }
}

void add_codecs_of_version_3(const Json& codecs, Metadata& metadata) {
  constexpr std::string_view prefix = "numcodecs.";
  if (!codecs.is_array() || codecs.empty()) throw Error("it has no list of codecs");
  bool has_shards = false;
  for (const Json& codec : codecs) {
    const std::string name = name_of_codec(codec);
    const Json& configuration = member(codec, "configuration");
    Pipeline& pipeline = metadata.pipeline;
    if (has_shards) {
      refuse_codec(name, metadata, " around its shards");
    } else if (name == "bytes" || name == "endian") {
      set_byte_order(configuration, metadata);
    } else if (name == "sharding_indexed") {
      note_codec("sharding", metadata);
      add_sharding(configuration, metadata);
      has_shards = true;
    } else if (name == "transpose") {
      note_codec(name, metadata);
      if (!pipeline.filters.empty() || !pipeline.stages.empty())
        refuse_codec(name, metadata, " after a filter");
      transpose(member(configuration, "order"), pipeline.axes);
    } else {
      add_numcodec(name.substr(name.starts_with(prefix) ? prefix.size() : 0), configuration,
                   metadata);
    }
  }
}

}  // namespace ndfn::io::zarr
