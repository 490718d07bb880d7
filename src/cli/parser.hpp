// Command-line parsing. CLI11 does the work, behind this interface because it is slow to compile.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ndfn::cli {

using Arguments = std::span<const std::string>;

class Parser {
 public:
  Parser(const std::string& command, const std::string& description);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  void flag(const std::string& names, bool& target, const std::string& help);
  void option(const std::string& names, const std::string& value_name,
              std::optional<std::string>& target, const std::string& help);
  void repeated_option(const std::string& names, const std::string& value_name,
                       std::vector<std::string>& target, const std::string& help);
  void positionals(const std::string& name, std::vector<std::string>& target,
                   const std::string& help);

  // Returns false if it printed help instead. A negative number is never an option, nor is
  // a formula such as -log(p). With `formula_first`, nor is a first argument such as -h/2.
  bool parse(Arguments arguments, bool formula_first = false);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ndfn::cli
