#include "job/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/options.hpp"
#include "formula/spelling.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/number.hpp"
#include "formula/syntax/parse.hpp"
#include "io/format_names.hpp"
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

// The operand for an array or a field of that name. `from` is a file, or a group in one.
std::string operand_in(const std::string& from, std::string_view name) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(from, absent)) {
    const char* separator = from.ends_with('/') || from.ends_with(':') ? ""
                            : from.find(':') != std::string::npos      ? "/"
                                                                       : ":";
    return fmt::format("{}{}{}", from, separator, name);
  }
  const io::Format* format =
      with_context(from, [&] { return io::identify(io::InputFile::at(from)).format; });
  if (format != nullptr && format->has(io::Capability::fields) &&
      !format->has(io::Capability::names))
    return fmt::format("{}['{}']", from, name);
  return fmt::format("{}:{}", from, name);
}

class Resolver {
 public:
  explicit Resolver(const Request& request) : request_(request) {}

  Resolved resolve() {
    Recipe& recipe = resolved_.recipe;
    formula::Text text = declare_operands();
    scope_.set_supplier(supplier());
    const formula::Parsed parsed = formula::parse(std::move(text), recipe.graph, scope_);
    resolved_.spelling = parsed.spelling;
    choose_outputs(parsed.results);
    recipe.has_own_shapes = parsed.results.size() > 1 || recipe.reduces(recipe.graph.roots.values);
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
    for (const Operand& operand : resolved_.operands) {
      for (const std::string& axis : operand.axis_names) use_axis(axis, operand);
    }
    scope_.require_all_used();
    if (request_.deriv) differentiate(variable(*request_.deriv));
    // The columns of one table may be several.
    const auto is_piped = [](const Operand& operand) {
      return reads_standard_input(operand.text) && !operand.text.starts_with("-:");
    };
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
    function = &math::form_for(*function, request_.operands.size());
    if (request_.operands.size() != function->arguments.size()) {
      throw Error(formula::wrong_count(*function, "operand", request_.operands.size()));
    }
    for (std::size_t a = 0; a < function->arguments.size(); ++a) {
      declare(fmt::format("{}={}", function->arguments[a].name, request_.operands[a]));
    }
    return {.content = signature_of(*function), .typed = false};
  }

  void declare(const std::string& text) {
    const std::string_view left = name_in(text);
    const std::optional<Declaration> declaration = Declaration::parse(left);
    if (!declaration) {
      throw Error("'" + text + "' is not NAME=OPERAND, with a name of ASCII letters, digits and _" +
                  (left.find(':') != std::string_view::npos
                       ? "; axes are named as in n:=OPERAND or t:time,lat=OPERAND"
                       : ""));
    }
    const std::size_t index = add(declaration->name, text.substr(left.size() + 1));
    resolved_.operands[index].axis_names = declaration->axes;
    resolved_.operands[index].is_axis = declaration->is_axis;
    resolved_.operands[index].typed_as = declaration->spelling();
    formula::Place place = formula::Place::whole({text});
    place.length = declaration->name.size();
    scope_.declare(place, resolved_.recipe.graph.input(index), false);
  }

  // An operand on an axis of its own is of use as the coordinates of another that lies along it.
  void use_axis(const std::string& axis, const Operand& along) {
    const Scope::Entry* entry = scope_.find(axis);
    if (along.is_axis || entry == nullptr || entry->is_step) return;
    if (resolved_.operands[resolved_.recipe.graph[entry->node].input().value()].is_axis)
      scope_.use(axis);
  }

  Scope::Supplier supplier() {
    if (!request_.from) return {};
    return [this](std::string_view name) {
      const std::size_t index = add(name, operand_in(*request_.from, name));
      resolved_.operands[index].is_supplied = true;
      return resolved_.recipe.graph.input(index);
    };
  }

  std::size_t add(std::string_view name, const std::string& text) {
    resolved_.operands.push_back(
        {.name = std::string(name), .text = text, .typed_as = std::string(name)});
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

  using Results = std::vector<formula::Parsed::Result>;

  void add_output(NodeId value, const std::string& name, bool is_step,
                  io::Destination destination) {
    scope_.use(name);
    resolved_.recipe.graph.roots.values.push_back(value);
    resolved_.steps.push_back(is_step ? name : "");
    resolved_.names.push_back(name);
    resolved_.destinations.push_back(std::move(destination));
  }

  // Whether it is an operand on an axis of its own, which another of the results is sure to have.
  [[nodiscard]] bool is_stored_as_coordinates(NodeId value, const Results& list) const {
    const formula::Graph& graph = resolved_.recipe.graph;
    const std::optional<std::size_t> input = graph[value].input();
    if (!input || !resolved_.operands[*input].is_axis) return false;
    const std::string& name = resolved_.operands[*input].name;
    const auto is_another = [&](const formula::WrittenReduce::Axis& axis) {
      return !axis.number && axis.place.spelling() != name;
    };
    std::vector<bool> has_axis(graph.size());
    for (NodeId id = 0; id < graph.size(); ++id) {
      const auto* written = graph[id].as<formula::WrittenReduce>();
      const bool keeps = written == nullptr || written->reducer == formula::Reducer::cumsum ||
                         (written->axes && written->reducer != formula::Reducer::trapezoid &&
                          std::ranges::all_of(*written->axes, is_another));
      const auto index = graph[id].input();
      has_axis[id] = index ? std::ranges::count(resolved_.operands[*index].axis_names, name) > 0
                           : keeps && std::ranges::any_of(graph[id].arguments(),
                                                          [&](NodeId a) { return has_axis[a]; });
    }
    return std::ranges::any_of(list, [&](const auto& other) {
      return !graph[other.value].input() && has_axis[other.value];
    });
  }

  // Each result of a list goes under its own name, in the group that the destination names, if any.
  void add_last(const Results& last, const io::Destination& destination, bool has_name) {
    if (last.size() == 1) {
      io::Destination own = destination;
      if (own.has(io::Capability::columns) && !has_name && !last[0].name.empty())
        own.name = last[0].name;
      return add_output(last[0].value, last[0].name, false, own);
    }
    for (const auto& [value, name, place] : last) {
      scope_.use(name);
      if (destination.has(io::Capability::metadata) && is_stored_as_coordinates(value, last))
        continue;
      io::Destination own = destination;
      if (!destination.is_printed()) {
        if (!destination.has(io::Capability::names)) {
          throw Error(
              fmt::format("{}: it holds one array, and the formula gives {}; write to {} file",
                          destination.label(), last.size(),
                          io::FormatNames::written_with(io::Capability::names).any()));
        }
        if (name.empty() && !destination.has(io::Capability::columns))
          place.fail("this result needs a name to be stored under; write NAME = ...");
        const std::string leaf = name.empty() ? std::string(place.spelling()) : name;
        own.name =
            destination.format->stored_name(has_name ? *destination.name + "/" + leaf : leaf);
      }
      resolved_.places.push_back(place);
      add_output(value, name, true, std::move(own));
    }
  }

  void choose_outputs(const Results& last) {
    if (request_.outputs.empty()) add_last(last, {}, false);
    bool has_unnamed = false;
    for (const std::string& text : request_.outputs) {
      const auto destination_from = [&](std::size_t start) {
        return with_context(text, [&] { return parse_destination(text.substr(start)); });
      };
      const std::string_view name = name_in(text);
      const bool is_listed =
          last.size() > 1 && std::ranges::count(last, name, &formula::Parsed::Result::name) > 0;
      if (const Scope::Entry* entry = scope_.find(name);
          entry != nullptr && (entry->is_step || is_listed)) {
        io::Destination own = destination_from(name.size() + 1);
        if (own.has(io::Capability::columns) && text.ends_with(own.path)) own.name = name;
        add_output(entry->node, std::string(name), true, own);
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
      const io::Destination destination = destination_from(0);
      add_last(last, destination, text.find(':', destination.path.size()) != std::string::npos);
    }
  }

  // A formula if it is one, and otherwise an operand.
  NodeId condition(const std::string& text) {
    formula::Graph& graph = resolved_.recipe.graph;
    const auto as_operand = [&] { return graph.input(add(Option::where, text)); };
    if (formula::is_number(text)) return as_operand();
    Scope trial = scope_;
    if (is_array_operand(text)) trial.set_supplier({});
    try {
      const formula::Parsed parsed =
          formula::parse({text, spelling_of(Option::where)}, graph, trial);
      scope_ = std::move(trial);
      scope_.use(parsed.results[0].name);
      return parsed.value();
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

  void differentiate(std::size_t variable) {
    resolved_.variable = variable;
    formula::Graph& graph = resolved_.recipe.graph;
    for (NodeId& value : graph.roots.values) {
      if (!resolved_.upstream) value = graph.add({formula::Derive{variable, {value}}});
    }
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
