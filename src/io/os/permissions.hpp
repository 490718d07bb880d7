#pragma once

#include "io/os/file.hpp"

namespace ndfn::io {

// Gives a file the owner, mode, access control list and user's extended attributes of the one that
// it will replace, if that is there. Throws if it would be open to anyone who was kept out.
void inherit_permissions(const File& file, const std::string& old_path);

}  // namespace ndfn::io
