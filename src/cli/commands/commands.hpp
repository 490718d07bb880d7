// The commands. Dispatch, help, completion and the man page all read this table.
#pragma once

#include "cli/parser.hpp"

namespace ndfn::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_error = 2;

struct Command {
  std::string_view name;
  std::string_view operands;  // as a usage line has them
  std::string_view summary;   // a phrase
  std::string_view details;   // a paragraph
  std::string_view examples;  // whole lines
  // Declares its options, and parses before it does anything else. Returns the exit status.
  int (*run)(Parser& parser);
};

// The first stands for every function, which the parser names.
extern const Command function_command, eval_command, info_command, show_command, stats_command,
    diff_command, plot_command, functions_command, help_command, completion_command;

// In the order of the help. The first is function_command.
std::span<const Command* const> commands();

// Throws, with the nearest spelling, unless the name is a command's or a function's.
const Command& command_named(const std::string& name);

std::vector<OptionHelp> options_of(const Command& command);

// Chooses the command by the first argument.
int dispatch(Arguments arguments);

}  // namespace ndfn::cli
