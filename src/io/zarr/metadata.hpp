// What the metadata of an array says, in one form for versions 2 and 3.
#pragma once

#include "io/chunks/chunk_files.hpp"
#include "io/chunks/codec.hpp"
#include "io/records/element_type.hpp"
#include "io/zarr/json.hpp"

namespace ndfn::io::zarr {

inline constexpr std::int64_t largest_chunk_bytes = std::int64_t{2} << 30;

// One of numcodecs' filters that changes values, and perhaps their type.
struct ValueFilter {
  enum class Kind { delta, scale_offset, conversion };

  Kind kind;
  StoredNumber decoded;
  StoredNumber encoded;
  double scale = 1;
  double offset = 0;
};

// From a chunk's elements to its stored bytes, in the order of writing.
struct Pipeline {
  Dims axes;  // the array's, slowest first, as a chunk stores them
  std::vector<ValueFilter> filters{};
  std::vector<Stage> stages{};
};

// A file that holds several chunks, and an index of where they are.
struct Sharding {
  Dims shape;
  Dims axes;  // as the index has them
  bool index_leads = false;
  bool is_index_swapped = false;
  bool has_checksum = false;
};

enum class TextForm { none, bytes, utf32, utf32_swapped, counted_utf8 };

struct Metadata {
  int version = 3;
  Dims shape;
  Dims chunks;  // the inner ones, if there are shards
  ElementType type;
  TextForm text = TextForm::none;
  ElementBytes fill{};  // in native byte order
  ChunkKeys keys;
  Pipeline pipeline;
  std::optional<Sharding> sharding;
  std::vector<std::string> codec_names;
  std::optional<std::string> unreadable;  // for a cause other than its type

  std::vector<std::string> dimensions;  // empty, or a name or "" for each axis
  bool is_positional = false;           // whether those names are only there for xarray
  std::vector<Attribute> attributes;    // with any _FillValue as xarray takes it
};

inline constexpr const char* positional_attribute = "ndfn_positional";
// Marks coordinates that ndfn wrote. It holds their name, since xarray hands attributes on to the
// arrays that are computed from them.
inline constexpr const char* copy_attribute = "ndfn_copy";
inline constexpr const char* dimensions_attribute = "_ARRAY_DIMENSIONS";

// From .zarray and .zattrs, or from zarr.json. They throw for what breaks the format. An unknown
// type or codec only makes the array unreadable.
Metadata metadata_of_version_2(const Json& array, const Json& attributes);
Metadata metadata_of_version_3(const Json& array);

}  // namespace ndfn::io::zarr
