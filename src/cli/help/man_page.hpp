#pragma once

#include <string>

namespace ndfn::cli {

// ndfn(1) in roff, from the tables of commands and functions.
std::string man_page();

}  // namespace ndfn::cli
