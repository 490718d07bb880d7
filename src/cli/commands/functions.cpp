// ndfn functions [WORD...]
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/help/description.hpp"
#include "cli/json.hpp"
#include "formula/foreign_names.hpp"

namespace ndfn::cli {
namespace {

// With the best instruction set that this CPU runs.
bool has_f32_region(const math::Function& function) {
  const auto compiled = function.kernel[static_cast<std::size_t>(math::supported_isas().back())];
  return compiled != nullptr && compiled().f32 != nullptr;
}

Json function_json(const math::Function& function) {
  Json arguments = Json::array();
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    const math::Argument& argument = function.arguments[a];
    arguments.push_back({{"name", argument.name},
                         {"whole", argument.whole},
                         {"parameter", argument.is_parameter},
                         {"differentiable", !function.derivatives.at(a).empty()},
                         {"range", {argument.low, argument.high}}});
  }
  Json facts = Json::object();
  for (const Fact& fact : facts_of(function)) facts[std::string(fact.topic)] = fact.text;
  return {
      {"name", function.name},
      {"aliases", function.aliases},
      {"family", function.family},
      {"arguments", arguments},
      {"definition", function.definition},
      {"domain", function.domain},
      {"special_values", function.special_values},
      {"complex_result", function.yields == math::Yields::complex},
      {"takes_complex", takes_complex(function)},
      {"relative_bound", function.bound != 0 ? Json(function.bound) : Json()},
      {"kernel", function.kernel[0] != nullptr},
      {"f32_region", has_f32_region(function)},
      {"help", facts},
  };
}

// A lone letter, as in "t test", counts only as a word of its own.
bool has_word(const std::string& text, const std::string& word) {
  const auto is_part = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
  for (const char* at = text.c_str(); (at = strcasestr(at, word.c_str())) != nullptr; ++at) {
    if (word.size() != 1 || !(is_part(at[1]) || (at > text.c_str() && is_part(at[-1]))))
      return true;
  }
  return false;
}

// Without hyphens, so that "non-central" finds "noncentral".
bool has_words(std::string text, const std::vector<std::string>& words) {
  std::erase(text, '-');
  return std::all_of(words.begin(), words.end(), [&](std::string word) {
    std::erase(word, '-');
    return has_word(text, word);
  });
}

bool matches(const math::Function& function, const std::vector<std::string>& words) {
  return has_words(fmt::format("{} {} {} {}", function.name, fmt::join(function.aliases, " "),
                               function.family, function.definition),
                   words);
}

int list_functions(Parser& parser) {
  bool json = false;
  parser.flag("--json", json, "Print one object for programs");
  const std::vector<std::string> words = parser.parse();

  Json entries = Json::array();
  std::string text;
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions) {
      if (!matches(function, words)) continue;
      entries.push_back(function_json(function));
      text += fmt::format("{:<31} {}\n", signature_of(function), function.definition);
    }
  }
  for (const formula::ReducerEntry& reducer : formula::reducers()) {
    if (has_words(fmt::format("{} reductions {}", reducer.name, reducer.definition), words)) {
      text +=
          fmt::format("{:<31} {}\n", fmt::format("{}(f, axis)", reducer.name), reducer.definition);
    }
  }
  if (text.empty() && !json) {
    const std::string advice = words.size() == 1 ? formula::advice_for_foreign(words[0]) : "";
    print_aside(fmt::format("No function matches{}{}.\n", advice.empty() ? "" : "; ", advice));
  }
  Json isas = Json::array();
  for (const math::Isa isa : math::supported_isas()) isas.push_back(name_of(isa));
  print(json ? line_of({{"functions", entries}, {"simd", isas}}) : text);
  return exit_done;
}

}  // namespace

const Command functions_command{
    "functions",
    "[WORD...]",
    "List the functions, or search them",
    "Lists the functions, or those with all these words in a name, family or definition.",
    "ndfn functions bessel second",
    list_functions};

}  // namespace ndfn::cli
