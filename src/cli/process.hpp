// Prepares the process, and is the one place where errors end a run.
#pragma once

#include "cli/parser.hpp"
#include "engine/ranks/ranks.hpp"

namespace ndfn::cli {

// Returns the exit status. In a team only the leader prints, and all return its status.
int run_process(Arguments arguments, engine::Team* team = nullptr);

// Null unless a launcher has started the command. It may have one member.
engine::Team* team_of_process();

}  // namespace ndfn::cli
