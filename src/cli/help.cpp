// ndfn help [FUNCTION|COMMAND]
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/description.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {

int help_command(Arguments arguments) {
  std::vector<std::string> topics;
  Parser parser("help", "Describes a function or a command.\n");
  parser.positionals("NAME", topics, "A function, an alias of one, or a command");
  if (!parser.parse(arguments)) return exit_done;
  if (topics.size() > 1) throw Error("help takes one name");
  if (const math::Function* function = topics.empty() ? nullptr : math::find_function(topics[0])) {
    print(description_of(*function));
    return exit_done;
  }
  topics.emplace_back("--help");
  return dispatch(topics);
}

}  // namespace ndfn::cli
