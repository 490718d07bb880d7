// Prepares the process, and is the one place where errors end a run.
#pragma once

#include "cli/parser.hpp"
#include "engine/ranks/ranks.hpp"

namespace ndfn::cli {

// Returns the exit status. With several ranks only the root rank prints, and all return its status.
int run_process(Arguments arguments, engine::Ranks* ranks = nullptr);

// Null unless a launcher has started the command. It may have one rank.
engine::Ranks* ranks_of_process();

}  // namespace ndfn::cli
