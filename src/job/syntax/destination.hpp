// The spelling of outputs: PATH, PATH:NAME, or - for standard output.
#pragma once

#include "io/output.hpp"

namespace ndfn::job {

io::Destination parse_destination(std::string_view text);

// Whether a new output's path would end inside this part of it.
bool ends_a_path(std::string_view part);

}  // namespace ndfn::job
