// The codecs that an array's metadata lists.
#pragma once

#include "io/zarr/metadata.hpp"

namespace ndfn::io::zarr {

// A list of whole numbers, each of which is at least `least`. `what` names it in messages.
Dims lengths_in(const Json& list, std::string_view what, std::int64_t least);

// Each adds one to the metadata's pipeline, after those that come before it in writing. One that is
// not known makes the array unreadable.
void add_numcodec(const std::string& id, const Json& configuration, Metadata& metadata);
void add_codecs_of_version_3(const Json& codecs, Metadata& metadata);

}  // namespace ndfn::io::zarr
