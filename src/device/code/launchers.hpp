#pragma once

#include "device/driver.hpp"

namespace ndfn::device {

// Of the code in this folder, as it was compiled.
const Launchers& compiled_launchers();

}  // namespace ndfn::device
