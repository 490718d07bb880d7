#include "cli/parser.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/suggestions.hpp"
#include "formula/syntax/number.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

bool is_option(const std::string& argument) {
  const bool has_formula_sign = argument.find_first_of("(*+^<> ") < argument.find('=');
  const bool is_complex_number =
      argument.size() > 2 && (argument.back() | 0x20) == 'j' &&
      (std::string_view("0123456789.").find(argument[1]) != std::string_view::npos ||
       argument.starts_with("-inf") || argument.starts_with("-nan"));
  return argument.starts_with('-') && !has_formula_sign && !formula::is_number(argument) &&
         !is_complex_number && !job::reads_standard_input(argument);
}

bool is_only_options(const std::string& argument, const CLI::App& app) {
  return argument.starts_with("--") ||
         std::all_of(argument.begin() + 1, argument.end(), [&](char c) {
           return app.get_option_no_throw({'-', c}) != nullptr;
         });
}

// CLI11 takes "-inf" and "-[0]" for options, "[a,b]" for a list, and "++" for a separator. So a
// value is hidden behind a NUL, which no real argument can hold.
std::string hidden(const std::string& value) {
  return '\0' + value;
}

std::vector<std::string> revealed(std::vector<std::string> values) {
  for (std::string& value : values) std::erase(value, '\0');
  return values;
}

// Options that other programs have, and ours that do the same.
constexpr auto other_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"--grad", "--deriv"},
    {"--gradient", "--deriv"},
    {"--derivative", "--deriv"},
    {"--mask", "--where"},
    {"--force", "--overwrite"},
    {"--jobs", "--threads"},
    {"--gpu", "--device"},
    {"--input", "--from"},
});

// Two changes make most short options into others, as they make --grad into --raw.
std::string hint_for_option(const std::string& typed, std::span<const std::string_view> names) {
  for (const auto& [other, ours] : other_names) {
    if (typed == other && std::ranges::count(names, ours) > 0) return suggestion(ours);
  }
  if (typed == "--axis" || typed == "--sum" || typed == "--mean")
    return "; a reduction goes in a formula, as in ndfn eval 'sum(x, axis=0)' x=OPERAND";
  const auto nearest = nearest_spelling(typed, names, typed.size() < 9 ? 1 : 2);
  return nearest && typed.size() > 3 ? suggestion(names[*nearest]) : "";
}

}  // namespace

struct Parser::State {
  CLI::App app;
};

Parser::Parser(std::string_view command, Arguments arguments)
    : state_(new State{CLI::App()}), command_(command), arguments_(arguments) {
  state_->app.allow_extras();
}

Parser::~Parser() = default;

void Parser::flag(std::string_view names, bool& target, std::string_view help) {
  options_.push_back({names, "", help});
  state_->app.add_flag(std::string(names), target);
}

void Parser::add(const OptionHelp& option, const Store& store) {
  options_.push_back(option);
  const auto take = [store, option](const std::vector<std::string>& values) {
    // CLI11 gives a list its first value, whatever that looks like.
    if (option.value.ends_with("...") && values.at(0).starts_with('-')) {
      throw Error(
          fmt::format("{} needs {} before {}", option.long_name(), option.value, values[0]));
    }
    store(revealed(values));
    return true;
  };
  state_->app.add_option(std::string(option.names), CLI::callback_t(take))
      ->type_name(std::string(option.value))
      ->take_all()
      ->allow_extra_args(option.value.ends_with("..."));
}

void Parser::single(const OptionHelp& option,
                    const std::function<void(const std::string&)>& store) {
  add(option, [name = option.long_name(), store](const std::vector<std::string>& values) {
    if (values.size() > 1) throw Error(std::string(name) + " is given more than once");
    with_context(name, [&] { store(values.at(0)); });
  });
}

void Parser::option(const OptionHelp& option, std::optional<std::string>& target) {
  single(option, [&target](const std::string& value) { target = value; });
}

void Parser::repeated_option(const OptionHelp& option, std::vector<std::string>& target) {
  add(option, [&target](const std::vector<std::string>& values) { target = values; });
}

std::vector<std::string> Parser::parse(bool formula_first) {
  CLI::App& app = state_->app;
  std::vector<std::string> last_first;
  for (std::size_t i = arguments_.size(); i-- > 0;) {
    const std::string& argument = arguments_[i];
    const bool may_be_formula = i == 0 ? formula_first : arguments_[i - 1] == "--where";
    const bool option = is_option(argument) && (!may_be_formula || is_only_options(argument, app));
    last_first.push_back(option ? argument : hidden(argument));
  }
  std::vector<std::string> operands;
  app.add_option("operands", operands);
  try {
    app.parse(last_first);
  } catch (const CLI::CallForHelp&) {
    options_.push_back({"-h,--help", "", "Print this help"});
    throw HelpWanted{options_};
  } catch (const CLI::ParseError& error) {
    throw Error(error.what() + help_hint());
  }
  for (const std::string& extra : revealed(app.remaining())) {
    if (extra == "--") continue;
    if (extra.starts_with('-')) refuse_option(extra);
    throw Error("unexpected argument '" + extra + "'" + help_hint());
  }
  return revealed(operands);
}

std::vector<std::string> Parser::parse_operands(std::size_t count) {
  std::vector<std::string> operands = parse();
  if (operands.size() == count) return operands;
  throw Error(fmt::format("{} takes {} operand{}, not {}{}", command_, count, count == 1 ? "" : "s",
                          operands.size(), help_hint()));
}

std::string Parser::help_hint() const {
  return fmt::format("; see 'ndfn {} --help'", command_);
}

// The beginning of one name is as good as its nearest spelling.
void Parser::refuse_option(const std::string& argument) const {
  std::string typed = argument.substr(0, argument.find('='));
  if (!typed.starts_with("--")) typed.insert(0, "-");
  std::vector<std::string_view> names{"--help"};
  for (const OptionHelp& option : options_) names.push_back(option.long_name());
  std::string hint = hint_for_option(typed, names);
  std::erase_if(names, [&](std::string_view name) { return !name.starts_with(typed); });
  if (names.size() == 1) hint = suggestion(names[0]);
  throw Error("unknown option '" + argument + "'" + (hint.empty() ? help_hint() : hint));
}

}  // namespace ndfn::cli
