// The spelling of outputs, such as out.h5:/group/y.
#pragma once

#include "io/output.hpp"

namespace ndfn::job {

io::Destination parse_destination(std::string_view text);

}  // namespace ndfn::job
