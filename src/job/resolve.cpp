#include "job/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "formula/spelling.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/number.hpp"
#include "formula/syntax/parse.hpp"
#include "job/syntax/destination.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

using formula::NodeId;
using formula::Scope;

// What comes before the first '=', if there is one.
std::string_view name_in(std::string_view text) {
  const std::size_t sign = text.find('=');
  return sign == std::string_view::npos ? "" : text.substr(0, sign);
}

class Resolver {
 public:
  explicit Resolver(const Request& request) : request_(request) {}

  Resolved resolve() {
    Recipe& recipe = resolved_.recipe;
    const formula::Parsed parsed = formula::parse(declare_operands(), recipe.graph, scope_);
    resolved_.spelling = parsed.spelling;
    choose_outputs(parsed);
    if (request_.where) {
      const NodeId mask = condition(*request_.where);
      recipe.graph.roots.mask = mask;
      recipe.companions = recipe.graph.inputs_of({&mask, 1});
    }
    if (request_.upstream) resolved_.upstream = companion(Option::upstream, *request_.upstream);
    if (request_.fill || (request_.where && !request_.upstream)) {
      recipe.fill = companion(Option::fill, request_.fill.value_or("nan"));
    }
    for (const auto& operand : {recipe.fill, resolved_.upstream}) {
      if (operand) recipe.companions.push_back(*operand);
    }
    scope_.require_all_used();
    if (request_.deriv) recipe.variable = variable(*request_.deriv);
    const auto is_piped = [](const Operand& operand) { return reads_standard_input(operand.text); };
    if (std::count_if(resolved_.operands.begin(), resolved_.operands.end(), is_piped) > 1) {
      throw Error("standard input ('-') can be only one of the operands");
    }
    return std::move(resolved_);
  }

 private:
  // Returns the formula over them.
  formula::Text declare_operands() {
    const math::Function* function = request_.function;
    if (function == nullptr) {
      for (const std::string& text : request_.operands) declare(text);
      return request_.formula;
    }
    if (request_.operands.size() != function->arguments.size()) {
      throw Error(formula::wrong_count(*function, "operand", request_.operands.size()));
    }
    for (std::size_t a = 0; a < function->arguments.size(); ++a) {
      declare(fmt::format("{}={}", function->arguments[a].name, request_.operands[a]));
    }
    return {.content = signature_of(*function), .typed = false};
  }

  void declare(const std::string& text) {
    const std::string_view name = name_in(text);
    if (!formula::is_name(name)) {
      throw Error("'" + text + "' is not NAME=OPERAND, with a name of ASCII letters, digits and _");
    }
    formula::Place place = formula::Place::whole({text});
    place.length = name.size();
    scope_.declare(place, resolved_.recipe.graph.input(add(name, text.substr(name.size() + 1))),
                   false);
  }

  std::size_t add(std::string_view name, const std::string& text) {
    resolved_.operands.push_back({std::string(name), text});
    return resolved_.operands.size() - 1;
  }

  std::size_t add(Option option, const std::string& text) {
    const std::size_t index = add(spelling_of(option), text);
    resolved_.operands[index].is_of_option = true;
    return index;
  }

  // The index of the operand that is declared under this name.
  std::optional<std::size_t> declared(std::string_view name) {
    const Scope::Entry* entry = scope_.find(name);
    if (entry == nullptr || entry->is_step) return std::nullopt;
    return resolved_.recipe.graph[scope_.use(name)->node].input();
  }

  std::size_t companion(Option option, const std::string& text) {
    const std::optional<std::size_t> index = declared(text);
    return index ? *index : add(option, text);
  }

  void choose_outputs(const formula::Parsed& last) {
    const auto add_output = [&](NodeId value, std::string_view step, io::Destination destination) {
      scope_.use(step.empty() ? last.name : step);
      resolved_.recipe.graph.roots.values.push_back(value);
      resolved_.steps.emplace_back(step);
      resolved_.destinations.push_back(std::move(destination));
    };
    if (request_.outputs.empty()) add_output(last.value, "", {});
    bool has_unnamed = false;
    for (const std::string& text : request_.outputs) {
      const auto destination_from = [&](std::size_t start) {
        return with_context(text, [&] { return parse_destination(text.substr(start)); });
      };
      const std::string_view name = name_in(text);
      if (const Scope::Entry* entry = scope_.find(name); entry != nullptr && entry->is_step) {
        add_output(entry->node, name, destination_from(name.size() + 1));
        continue;
      }
      // An operand's name may well begin a file's, as in k=2.npy.
      const bool has_steps = scope_.names().size() > resolved_.operands.size();
      if (has_steps && formula::is_name(name) && scope_.find(name) == nullptr) {
        throw Error(fmt::format("{} {}: there is no step '{}' (./ forces a file name){}",
                                Option::output, text, name, hint_for(name)));
      }
      if (std::exchange(has_unnamed, true)) {
        throw Error(fmt::format(
            "{} is given more than once; each further output is STEP=SPEC, for a named step",
            Option::output));
      }
      add_output(last.value, "", destination_from(0));
    }
  }

  // A formula if it is one, and otherwise an operand.
  NodeId condition(const std::string& text) {
    formula::Graph& graph = resolved_.recipe.graph;
    const auto as_operand = [&] { return graph.input(add(Option::where, text)); };
    if (formula::is_number(text)) return as_operand();
    Scope trial = scope_;
    try {
      const formula::Parsed parsed =
          formula::parse({text, spelling_of(Option::where)}, graph, trial);
      scope_ = std::move(trial);
      scope_.use(parsed.name);
      return parsed.value;
    } catch (const Error&) {
      // A mistyped file name is better reported as that.
      const bool file_like = text.find_first_of(".:") != std::string::npos &&
                             text.find_first_of("<>=(&|~*+ ") == std::string::npos;
      if (!file_like && !is_array_operand(text)) throw;
    }
    return as_operand();
  }

  std::size_t variable(const std::string& name) {
    const std::optional<std::size_t> index = declared(name);
    if (!index) {
      throw Error(fmt::format("{}: '{}' is not the name of an operand{}", Option::deriv, name,
                              scope_.find(name) != nullptr ? ", but of a step" : hint_for(name)));
    }
    const std::vector<std::size_t> arguments = resolved_.recipe.arguments();
    if (!std::binary_search(arguments.begin(), arguments.end(), *index)) {
      throw Error(fmt::format("{}: the result is not computed from '{}'", Option::deriv, name));
    }
    return *index;
  }

  [[nodiscard]] std::string hint_for(std::string_view name) const {
    return spelling_hint(name, scope_.names());
  }

  const Request& request_;
  Resolved resolved_;
  Scope scope_;
};

}  // namespace

Resolved resolve(const Request& request, const Log& log) {
  if (request.upstream && !request.deriv)
    throw Error(fmt::format("{} needs {} NAME", Option::upstream, Option::deriv));
  if (request.upstream && request.fill)
    log.warn(fmt::format("{} is ignored: masked elements add nothing to a gradient", Option::fill));
  return Resolver(request).resolve();
}

}  // namespace ndfn::job
