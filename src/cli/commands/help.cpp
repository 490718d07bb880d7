// ndfn help [FUNCTION|COMMAND]
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/help/description.hpp"
#include "cli/help/man_page.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

int print_help(Parser& parser) {
  bool man = false;
  parser.flag("--man", man, "Print the source of the man page");
  std::vector<std::string> topics = parser.parse();
  if (topics.size() > (man ? 0 : 1)) throw Error("help takes one name, or --man");
  const math::Function* function = topics.empty() ? nullptr : math::find_function(topics[0]);
  if (man || function != nullptr) {
    print(man ? man_page() : description_of(*function));
    return exit_done;
  }
  if (const auto* reducer = topics.empty() ? nullptr : formula::find_reducer(topics[0])) {
    print(description_of(*reducer));
    return exit_done;
  }
  if (!topics.empty() && topics[0] == "deriv") topics[0] = "eval";
  topics.emplace_back("--help");
  return dispatch(topics);
}

}  // namespace

const Command help_command{
    "help",
    "[NAME]",
    "Describe a function or a command",
    "Gives a function's definition, domain, special values, derivatives and accuracy, or a "
    "command's options.",
    "ndfn help gammainc\nndfn help --man | man -l -",
    print_help};

}  // namespace ndfn::cli
