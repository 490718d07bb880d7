// Tells whether the process that left a file is still at work. A lock cannot: some file systems
// have none, and on others it holds only within one node.
#pragma once

#include <string>

#include "io/os/file.hpp"

namespace ndfn::io {

// Names this process among all on any machine, in hexadecimal digits and hyphens.
std::string this_owner();

enum class Life { running, ended, unknown };

// The caller has the lock that the owner held on `locked`.
Life life_of(const std::string& owner, const File& locked);

}  // namespace ndfn::io
