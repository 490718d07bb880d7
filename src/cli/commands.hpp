// Each command takes the arguments after its name, and returns the exit status.
#pragma once

#include "cli/parser.hpp"
#include "math/function.hpp"

namespace ndfn::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_error = 2;

// Chooses the command by the first argument.
int dispatch(Arguments arguments);

int eval_command(Arguments arguments);
int compute_command(const math::Function& function, Arguments arguments);
int functions_command(Arguments arguments);
int help_command(Arguments arguments);
int info_command(Arguments arguments);

}  // namespace ndfn::cli
