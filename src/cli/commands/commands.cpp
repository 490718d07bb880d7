#include "cli/commands/commands.hpp"

#include <array>

#include "cli/console.hpp"
#include "cli/help/usage.hpp"
#include "formula/reducers.hpp"
#include "formula/spelling.hpp"
#include "io/publish/recovery.hpp"
#include "ndfn/error.hpp"
#include "ndfn/version.hpp"

namespace ndfn::cli {

std::span<const Command* const> commands() {
  static constexpr std::array all{
      &function_command, &eval_command, &info_command,      &show_command, &stats_command,
      &diff_command,     &plot_command, &functions_command, &help_command, &completion_command};
  return all;
}

const Command& command_named(const std::string& name) {
  std::vector<std::string_view> others;
  for (const Command* command : commands().subspan(1)) {
    if (command->name == name) return *command;
    others.push_back(command->name);
  }
  if (math::find_function(name) != nullptr) return function_command;
  if (name.starts_with('-')) {
    const std::string hint = spelling_hint(name, {{"--help", "--version"}});
    if (!hint.empty()) throw Error("unknown option '" + name + "'" + hint);
    throw Error("the function or command must come before '" + name + "'; see 'ndfn --help'");
  }
  if (name.find_first_of("(*+/") != std::string::npos)
    throw Error("a formula goes after 'ndfn eval'");
  if (name == "deriv") throw Error("write ndfn eval 'deriv(f, x)', or give a function --deriv x");
  if (formula::find_reducer(name) != nullptr)
    throw Error("a reduction goes in a formula, as in ndfn eval '" + name + "(x)' x=OPERAND");
  throw Error(formula::unknown_function(name, others));
}

std::vector<OptionHelp> options_of(const Command& command) {
  const std::array<std::string, 1> arguments{"--help"};
  try {
    Parser parser(command.name, arguments);
    command.run(parser);
  } catch (const HelpWanted& help) {
    return help.options;
  }
  throw std::logic_error("a command did not parse its arguments");
}

int dispatch(Arguments arguments) {
  if (arguments.empty()) {
    print_aside(overview());
    return exit_error;
  }
  const std::string& name = arguments[0];
  if (name == "--help" || name == "-h") {
    print(overview());
    return exit_done;
  }
  if (name == "--version" || name == "-V") {
    print("ndfn " + std::string(version) + "\n");
    return exit_done;
  }
  const Command& command = command_named(name);
  io::repair_policy().tell = log_warning;
  try {
    Parser parser(name, arguments.subspan(1));
    return command.run(parser);
  } catch (const HelpWanted& help) {
    print(usage_of(command, name, help.options));
    return exit_done;
  }
}

}  // namespace ndfn::cli
