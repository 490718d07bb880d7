// ndfn functions
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace ndfn::cli {
namespace {

Json function_json(const math::Family& family, const math::Function& function) {
  Json arguments = Json::array();
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    const math::Argument& argument = function.arguments[a];
    arguments.push_back({{"name", argument.name},
                         {"whole", argument.whole},
                         {"parameter", argument.is_parameter},
                         {"differentiable", !function.derivatives.at(a).empty()},
                         {"range", {argument.low, argument.high}}});
  }
  return {
      {"name", function.name},
      {"aliases", function.aliases},
      {"family", family.name},
      {"arguments", arguments},
      {"definition", function.definition},
      {"domain", function.domain},
      {"unsolved", function.unsolved},
      {"special_values", function.special_values},
      {"amplitude", function.amplitude},
      {"note", function.note},
      {"kernel", function.kernel[0] != nullptr},
  };
}

}  // namespace

int functions_command(Arguments arguments) {
  bool json = false;
  Parser parser("functions", "Lists the functions. 'ndfn FUNCTION --help' describes one.\n");
  parser.flag("--json", json, "Print one object for programs");
  if (!parser.parse(arguments)) return exit_done;

  Json entries = Json::array();
  std::string text;
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions) {
      entries.push_back(function_json(family, function));
      text += fmt::format("{:<24} {}\n", signature_of(function), function.definition);
    }
  }
  Json targets = Json::array();
  for (const math::Target target : math::supported_targets()) targets.push_back(name_of(target));
  print(json ? line_of({{"functions", entries}, {"simd", targets}}) : text);
  return exit_done;
}

}  // namespace ndfn::cli
