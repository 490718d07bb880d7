#include "cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "cli/console.hpp"
#include "formula/number.hpp"
#include "job/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

bool is_option(const std::string& argument) {
  const bool has_formula_sign = argument.find_first_of("(*+^<> ") < argument.find('=');
  return argument.starts_with('-') && !has_formula_sign && !formula::is_number(argument) &&
         !job::reads_standard_input(argument);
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

std::string revealed(std::string text) {
  std::erase(text, '\0');
  return text;
}

}  // namespace

struct Parser::State {
  CLI::App app;
};

Parser::Parser(const std::string& command, const std::string& description)
    : state_(new State{CLI::App(description, "ndfn " + command)}) {
  state_->app.allow_extras();
}

Parser::~Parser() = default;

void Parser::flag(const std::string& names, bool& target, const std::string& help) {
  state_->app.add_flag(names, target, help);
}

void Parser::option(const std::string& names, const std::string& value_name,
                    std::optional<std::string>& target, const std::string& help) {
  const auto store = [&target, names](const std::vector<std::string>& values) {
    if (values.size() > 1)
      throw Error(names.substr(names.rfind(',') + 1) + " is given more than once");
    target = revealed(values.at(0));
    return true;
  };
  state_->app.add_option(names, CLI::callback_t(store), help)->type_name(value_name)->take_all();
}

void Parser::repeated_option(const std::string& names, const std::string& value_name,
                             std::vector<std::string>& target, const std::string& help) {
  const auto store = [&target](const std::vector<std::string>& values) {
    for (const std::string& value : values) target.push_back(revealed(value));
    return true;
  };
  state_->app.add_option(names, CLI::callback_t(store), help)->type_name(value_name)->take_all();
}

void Parser::positionals(const std::string& name, std::vector<std::string>& target,
                         const std::string& help) {
  const auto store = [&target](const std::vector<std::string>& values) {
    for (const std::string& value : values) target.push_back(revealed(value));
  };
  state_->app.add_option_function<std::vector<std::string>>(name, store, help)->type_name("");
}

bool Parser::parse(Arguments arguments, bool formula_first) {
  CLI::App& app = state_->app;
  const std::string hint = "; see '" + app.get_name() + " --help'";
  std::vector<std::string> last_first;
  for (std::size_t i = arguments.size(); i-- > 0;) {
    const std::string& argument = arguments[i];
    const bool may_be_formula = i == 0 ? formula_first : arguments[i - 1] == "--where";
    const bool option = is_option(argument) && (!may_be_formula || is_only_options(argument, app));
    last_first.push_back(option ? argument : hidden(argument));
  }
  try {
    app.parse(last_first);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error(error.what() + hint);
  }
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    const char* what = extra.starts_with('-') ? "unknown option '" : "unexpected argument '";
    throw Error(what + revealed(extra) + "'" + hint);
  }
  return true;
}

}  // namespace ndfn::cli
