// Zarr's JSON, which as Python writes it may have a bare NaN, Infinity or -Infinity.
#pragma once

#include <nlohmann/json.hpp>

#include "io/attribute.hpp"

namespace ndfn::io::zarr {

using Json = nlohmann::ordered_json;

inline constexpr std::int64_t largest_metadata_bytes = 16 << 20;
inline constexpr std::size_t deepest_nesting = 64;
inline constexpr std::size_t most_members = 1 << 15;  // of one object, which is searched linearly

// Throws unless it is an object, and within those limits.
Json parse_object(std::string_view text);
std::string text_of(const Json& json);

// Null if it is absent, or the JSON is no object.
const Json& member(const Json& json, const char* key);

// Any number, including those that are not finite.
Json json_of_number(double number);
std::optional<double> number_of(const Json& json);

// Those members of an object that are text, numbers or flat lists of either.
std::vector<Attribute> attributes_in(const Json& object);
Json json_of(const Attribute& attribute);

// xarray stores a floating _FillValue of version 3 as the base64 of a little-endian double.
std::string base64_of(double number);
std::optional<double> number_in_base64(const Json& json);

}  // namespace ndfn::io::zarr
