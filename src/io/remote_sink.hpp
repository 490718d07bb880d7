// A sink of one process, as the others that compute for it have it.
#pragma once

#include "tensor/tile.hpp"

namespace ndfn::io {

void describe(const Sink& sink, Message& description);

// It writes to the same file itself if that is new, and on a file system where that is safe.
// Otherwise it only packs tiles. Its finish() must come before the file is published.
std::unique_ptr<Sink> remote_sink_for(MessageReader& description);

}  // namespace ndfn::io
