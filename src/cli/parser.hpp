// Command-line parsing. CLI11 does the work, behind this interface because it is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ndfn::cli {

using Arguments = std::span<const std::string>;

// What help, completion and the man page say of an option.
struct OptionHelp {
  std::string_view names;  // "--json", or "-o,--output"
  std::string_view value;  // what it takes; empty for a flag
  std::string_view help;
  std::string_view choices{};  // with spaces between; a value without any may name a file

  [[nodiscard]] std::string_view long_name() const { return names.substr(names.find("--")); }
  [[nodiscard]] std::string_view short_name() const {
    return names.starts_with("--") ? "" : names.substr(0, 2);
  }
};

// Thrown in place of parsing if the arguments ask for help.
struct HelpWanted {
  std::vector<OptionHelp> options;
};

class Parser {
 public:
  Parser(std::string_view command, Arguments arguments);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  [[nodiscard]] std::string_view command() const { return command_; }

  void flag(std::string_view names, bool& target, std::string_view help);
  void option(const OptionHelp& option, std::optional<std::string>& target);
  template <class T, class Convert>
  void option(const OptionHelp& option, T& target, Convert convert) {
    single(option, [&target, convert](const std::string& text) { target = convert(text); });
  }
  // Each time that it is given it takes one value, or if that ends in "...", all that follow.
  void repeated_option(const OptionHelp& option, std::vector<std::string>& target);

  // Returns the arguments that are no options. A negative number is never one, nor is a formula
  // such as -log(p). With `formula_first`, nor is a first argument such as -h/2.
  std::vector<std::string> parse(bool formula_first = false);
  // The same, for a command that takes just so many operands.
  std::vector<std::string> parse_operands(std::size_t count);

 private:
  using Store = std::function<void(const std::vector<std::string>&)>;
  void add(const OptionHelp& option, const Store& store);
  void single(const OptionHelp& option, const std::function<void(const std::string&)>& store);
  [[nodiscard]] std::string help_hint() const;
  [[noreturn]] void refuse_option(const std::string& argument) const;

  struct State;
  std::unique_ptr<State> state_;
  std::string_view command_;
  Arguments arguments_;
  std::vector<OptionHelp> options_;
};

}  // namespace ndfn::cli
