// The options by which a command is given many files.
#pragma once

#include "cli/parser.hpp"

namespace ndfn::cli {

class FileListOptions {
 public:
  void declare(Parser& parser);

  // Once they are parsed: nothing unless a list was given, which may be empty. Call it only once,
  // since it may read a pipe.
  [[nodiscard]] std::optional<std::vector<std::string>> files() const;
  [[nodiscard]] bool keeps_going() const { return keeps_going_; }

 private:
  std::vector<std::string> files_;
  std::optional<std::string> list_;
  bool keeps_going_ = false;
};

}  // namespace ndfn::cli
